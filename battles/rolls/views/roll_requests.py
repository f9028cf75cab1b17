"""Roll requests: issuing one, answering it and reading the results."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from battles.rolls.forms import CharacterForm, RequestForm
from battles.rolls.models import RollRequest
from battles.rolls.playable import usual_character
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.services import roll_requests
from battles.rolls.services.streams import current_stream, nonce_from
from pbpsite.communities.access import Reader, as_gm, as_member, as_reader
from pbpsite.rules.problems import Refusal
from pbpsite.web.paging import newest_first
from pbpsite.web.refusals import posted, refusals_on
from pbpsite.web.text import absolute_url

PAGE = 30


@require_http_methods(["GET", "HEAD", "POST"])
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_reader(request, slug).community
    form = RequestForm(community, posted(request))
    if form.is_bound:
        gm = as_gm(request, community)
        if form.is_valid():
            data, now = form.cleaned_data, timezone.now()
            with refusals_on(form):
                asked = roll_requests.issue(gm, data["expression"], data["label"], data["members"], now)
                messages.success(request, "Everyone named has a notice. Post the link on the forum too.")
                return redirect(asked)
    context = {"form": form, "page": newest_first(request, community.roll_requests.with_counts(), PAGE)}
    return render(request, "rolls/requests.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: HttpRequest, code: str) -> HttpResponse:
    asked = get_object_or_404(RollRequest.objects.select_related("community", "issued_by__user"), code=code)
    reader = as_reader(request, asked.community)
    if request.method != "POST":
        return _page(request, asked, reader)
    if request.POST.keys() & {"close", "withhold", "restore"}:
        return _manage(request, asked)
    return _answer(request, asked, reader)


def _manage(request: HttpRequest, asked: RollRequest) -> HttpResponse:
    gm = as_gm(request, asked.community)
    if "close" in request.POST:
        roll_requests.close(asked)
    elif "withhold" in request.POST:
        roll_requests.withhold_purpose(asked, gm)
        messages.success(request, "The purpose is withheld, and so are the words of the answers so far.")
    else:
        roll_requests.restore_purpose(asked)
        messages.success(request, "The purpose is restored. An answer is restored from its own page.")
    return redirect(asked)


def _answer(request: HttpRequest, asked: RollRequest, reader: Reader) -> HttpResponse:
    member = as_member(request, asked.community)
    form = CharacterForm(member, request.POST)
    try:
        if not form.is_valid():
            raise Refusal(form.errors["character"][0])
        character, nonce = form.cleaned_data["character"], nonce_from(request.POST)
        rolled = roll_requests.answer(asked, member, character, nonce, timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _page(request, asked, reader, status=400)
    if rolled.resent:
        messages.info(request, "You have rolled for this request already. This is your roll.")
    return redirect(rolled.roll)


def _page(request: HttpRequest, asked: RollRequest, reader: Reader, status: int = 200) -> HttpResponse:
    rolls = {
        roll.stream.member_id: roll for roll in asked.rolls.select_related("stream").defer("stream__faces")
    }
    named = list(asked.members.named())
    context = {
        "asked": asked,
        "address": absolute_url(asked.get_absolute_url()),
        "answers": [(member, roll := rolls.get(member.pk), roll and outcome_of(roll)) for member in named],
        "answered": len(rolls),
    }
    if (member := reader.member) and member in named and member.pk not in rolls and not asked.closed:
        form = CharacterForm(member, initial={"character": usual_character(member)})
        context |= {"form": form, "stream": current_stream(member)}
    return render(request, "rolls/request.html", context, status=status)
