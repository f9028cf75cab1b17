"""Taking a post to the forum."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.access import battle_to_join, battle_to_play
from battles.forms.powers import ThreadForm
from battles.services import forum, lobby
from pbpsite.web.forms.once import safe_to_repeat
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import posted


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
    context = {"battle": battle, "tab": "battles", "title": "The forum thread", "form": form}
    return render(request, "battles/form_page.html", context)
