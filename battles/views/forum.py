"""Taking a post to the forum, and the owner's page for how posts look."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.access import battle_to_join, battle_to_play
from battles.forms.post_style import PostStyleForm
from battles.forms.powers import ThreadForm
from battles.presenters.posts import sample_post
from battles.services import forum, lobby
from pbpsite import posts
from pbpsite.communities.access import as_owner
from pbpsite.web.forms.once import safe_to_repeat
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import posted, refusals_on
from pbpsite.web.text import absolute_url


@safe_to_repeat
@require_POST
def copied(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer, up_to = battle_to_play(request, battle_id), request.POST.get("up_to")
    if (number := number_in(up_to or request.POST.get("entry", ""))) is not None:
        forum.mark_copied(viewer.battle, viewer.member, number, timezone.now(), earlier=bool(up_to))
    return redirect(viewer.battle)


@never_cache
def thread(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    battle = viewer.battle
    lobby.require_runner(battle, viewer.member)
    form = ThreadForm(posted(request), initial={"thread_url": battle.thread_url})
    if form.is_valid():
        forum.set_thread(battle, viewer.member, form.cleaned_data["thread_url"], timezone.now())
        return redirect(battle)
    context = {"battle": battle, "title": "The forum thread", "form": form}
    return render(request, "battles/form_page.html", context)


def post_style(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    form = PostStyleForm(community, posted(request))
    if form.is_valid() and "preview" not in request.POST:
        with refusals_on(form):
            forum.set_style(community, *form.settings)
            messages.success(request, "Posts now look like this.")
            return redirect("battles:post_style", slug)
    style, dialect = form.settings
    lines = sample_post(community.system, style, absolute_url(community.get_absolute_url()))
    shown = style if dialect in ("bbcode", "html") else replace(style, bold_colour="", working_colour="")
    context = {
        "form": form,
        "tab": "settings",
        "drawn": "" if dialect == "plain" else posts.render(lines, "html", shown),
        "text": posts.render(lines, dialect, style),
    }
    return render(request, "battles/post_style.html", context)
