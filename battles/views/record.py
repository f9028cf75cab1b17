"""A battle's past: the whole log, each entry with the battle as it then stood, and the exports."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles import history
from battles.access import battle_to_play, battle_to_watch
from battles.forms.powers import ForumLinkForm
from battles.presenters import exports, posts
from battles.presenters.chart import hp_chart
from battles.presenters.visible_entries import visible
from battles.services import forum
from battles.views.room import fragments
from pbpsite.posts import DIALECTS
from pbpsite.web.downloads import long_download
from pbpsite.web.refusals import posted

PAGE = 50


@require_safe
@never_cache
def log(request: HttpRequest, battle_id: str, page: int = 1) -> HttpResponse:
    viewer = battle_to_watch(request, battle_id, started=True)
    first = (page - 1) * PAGE
    if not 0 <= first <= viewer.battle.head:
        raise Http404
    entries = history.to_read(viewer.battle, first, first + PAGE - 1)
    context = {
        "battle": viewer.battle,
        "log": visible(entries, viewer.hidden),
        "earlier": f"../{page - 1}/" if page > 1 else "",
        "later": f"../{page + 1}/" if first + PAGE <= viewer.battle.head else "",
        "dialects": DIALECTS.items(),
        "shows_hidden": viewer.battle.hidden and not viewer.hidden,
    }
    return render(request, "battles/log.html", context)


@never_cache
def entry(request: HttpRequest, battle_id: str, number: int) -> HttpResponse:
    viewer = battle_to_watch(request, battle_id, started=True)
    battle = viewer.battle
    found = get_object_or_404(battle.entries.to_read(), number=number, number__lte=battle.head)
    form = ForumLinkForm(posted(request), initial={"forum_url": found.forum_url})
    if form.is_valid():
        member = battle_to_play(request, battle_id).member
        forum.link_post(battle, member, number, form.cleaned_data["forum_url"], timezone.now())
        messages.success(request, "Saved.")
        return redirect(found)
    post = posts.entries_with(battle, found)
    context = fragments.scene_context(viewer, history.state_at(battle, number)) | {
        "viewer": viewer,
        "entry": found,
        "log": visible([found], viewer.hidden),
        "texts": posts.texts(battle, post),
        "last": post[-1],
        "chart": hp_chart(battle, number, viewer.hidden),
        "form": form
        if viewer.is_referee or (viewer.member and viewer.member.pk == found.author_id)
        else None,
    }
    return render(request, "battles/entry.html", context)


@require_safe
@never_cache
def export(request: HttpRequest, battle_id: str) -> StreamingHttpResponse:
    viewer = battle_to_watch(request, battle_id, started=True)
    battle = viewer.battle
    hidden = battle.hidden if "for-players" in request.GET else viewer.hidden
    suffix = "-with-hidden-stats" if hidden != battle.hidden else ""
    return long_download(exports.as_json(battle, hidden), f"battle-{battle.pk}{suffix}.json")


@require_safe
@never_cache
def transcript(request: HttpRequest, battle_id: str, dialect: str) -> StreamingHttpResponse:
    viewer = battle_to_watch(request, battle_id, started=True)
    if dialect not in DIALECTS:
        raise Http404
    return StreamingHttpResponse(
        posts.transcript(viewer.battle, dialect), content_type="text/plain; charset=utf-8"
    )
