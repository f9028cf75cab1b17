"""What staff can do to a roll: void it, unseal it, or withhold its text."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from battles.rolls.forms import VoidForm
from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.services import moderation
from pbpsite.accounts.access import signed_in
from pbpsite.accounts.models import User
from pbpsite.communities.access import membership
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal
from pbpsite.web.refusals import refusals_as_messages


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, code: str) -> HttpResponse:
    roll, user, gm = _roll_to_manage(request, code)
    action = request.POST.get("action")
    form = VoidForm(request.POST if action == "void" else None)
    if action and not form.errors:
        with refusals_as_messages(request):
            _act(action, roll, user, gm, form)
            return redirect(roll)
    context = {
        "roll": roll,
        "outcome": outcome_of(roll, gm=bool(gm)),
        "gm": gm,
        "form": form,
        "departed": _departed(roll),
    }
    return render(request, "rolls/manage.html", context, status=400 if request.method == "POST" else 200)


def _roll_to_manage(request: HttpRequest, code: str) -> tuple[Roll, User, Member | None]:
    """The roll, who is asking, and their membership if they are one of its GMs."""
    user = signed_in(request)
    roll = get_object_or_404(Roll.objects.select_related("community", "stream__member"), code=code)
    member = membership(request, roll.community)
    gm = member if member and member.is_gm else None
    if not (gm or user.is_administrator):
        raise PermissionDenied("Only a GM of the roll's community can do that.")
    return roll, user, gm


def _departed(roll: Roll) -> bool:
    return roll.stream.member is not None and not roll.stream.member.is_active


def _act(action: str, roll: Roll, user: User, gm: Member | None, form: VoidForm) -> None:
    match action:
        case "void" if gm:
            moderation.void_free_roll(roll, gm, form.cleaned_data["reason"], timezone.now())
        case "unseal" if gm:
            moderation.unseal(roll, timezone.now())
        case "withhold":
            moderation.withhold(Roll.objects.filter(pk=roll.pk), user)
        case "withhold-all" if _departed(roll) or user.is_administrator:
            moderation.withhold(Roll.objects.filter(stream=roll.stream), user)
        case "restore":
            moderation.restore(roll, user)
        case _:
            raise Refusal("You cannot do that to this roll.")
