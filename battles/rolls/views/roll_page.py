"""What a roll's page says, as the shape and the texts of a stencil."""

from collections.abc import Hashable

import msgspec
from django.conf import settings
from django.template.loader import render_to_string

from battles.rolls.models import PublicKey, Roll
from battles.rolls.presenters import markup, snippets
from battles.rolls.presenters.neighbours import REACH, neighbours_of
from battles.rolls.presenters.outcome import Outcome, outcome_of
from pbpsite.communities.models import Member
from pbpsite.dice.proof.checks import check_receipt
from pbpsite.dice.proof.receipts import json_text
from pbpsite.web.prepared import Prepared, Slot
from pbpsite.web.templatetags.figures import when

_AROUND = Prepared(
    lambda: Roll.objects.filter(
        stream=Slot("stream"), number__gte=Slot("first"), number__lte=Slot("last")
    ).order_by("number")
)
_KEYS = Prepared(lambda: PublicKey.objects.values_list("key"))


class State(msgspec.Struct, frozen=True):
    """Everything that a visitor's page depends on and that can change, and so the key to its cached copy."""

    stream: str
    number: int
    last: int
    revision: int
    voided_by: str | None
    slug: str
    name: str
    public: bool
    dialect: str


def contents(state: State, member: Member | None) -> tuple[dict[str, Hashable], dict[str, str]]:
    records = _AROUND.all(stream=state.stream, first=state.number - REACH, last=state.last)
    place = [record.number for record in records].index(state.number)
    roll = records[place]
    roll.previous = records[place - 1] if place else None
    gm, insider = member is not None and member.is_gm, state.public or member is not None
    outcome = outcome_of(roll, gm=gm)
    public = outcome_of(roll) if gm else outcome  # What is posted or previewed never breaks a seal.
    neighbours = [] if roll.battle else neighbours_of(roll, outcome, records, gm=gm)
    shape: dict[str, Hashable] = {
        "void": roll.is_void,
        "sealed": roll.sealed,
        "withheld": roll.withheld,
        "in_battle": bool(roll.battle),
        "had_nonce": bool(outcome.nonce),
        "alone": len(neighbours) == 1,
        "similar": sum(neighbour.similar for neighbour in neighbours),
        "insider": insider,
        "dialect": state.dialect,
        "site_url": settings.SITE_URL,
    }
    around = {
        "community_name": state.name,
        "slug": state.slug,
        "stream": state.stream,
        "neighbours": markup.neighbour_rows(neighbours, roll.number, insider=insider),
    }
    texts = _result(roll, outcome) | _notes(roll, state) | _proof(roll, public) | _posts(roll, public, state)
    return shape, texts | around


def _result(roll: Roll, outcome: Outcome) -> dict[str, str]:
    lines = {"lines": outcome.lines, "void": roll.is_void}
    return {
        "title": outcome.title,
        "signed_community": outcome.community,
        "roller": outcome.roller or "",
        "number": str(roll.number),
        "time": when(outcome.time),
        "trays": markup.trays(outcome.replayed()) if outcome.expression else "",
        "lines": render_to_string("rolls/lines.html", lines) if outcome.lines else "",
        "result": outcome.result,
        "battle": outcome.battle,
        "battle_title": outcome.battle_title or "The battle",
        "entry": str(outcome.entry),
        "automatic": outcome.automatic,
        "asked": outcome.request,
        "declared": json_text(outcome.command) if outcome.command else "",
    }


def _notes(roll: Roll, state: State) -> dict[str, str]:
    return {
        "void_reason": roll.shown_void_reason,
        "voided_by": "" if roll.withheld else state.voided_by or "",
        "voided_at": when(roll.voided_at) if roll.voided_at else "",
        "unsealed_at": when(roll.unsealed_at) if roll.unsealed_at else "",
    }


def _proof(roll: Roll, public: Outcome) -> dict[str, str]:
    report = check_receipt(roll.receipt(), [key for (key,) in _KEYS.all()])
    return {
        "failure": report.summary if report.verdict == "failed" else "",
        "checks": markup.check_list(tuple(report.checks)),
        "secret": public.secret,
        "nonce": public.nonce or "None",
        "public_key": roll.public_key,
    }


def _posts(roll: Roll, public: Outcome, state: State) -> dict[str, str]:
    url = roll.permalink
    return {
        "code": roll.code or "",
        "url": url,
        "public_title": public.title,
        "card_title": public.card_title,
        "card_text": public.card_text,
        "badge": snippets.as_badge(url, state.dialect),
        **{f"texts.{dialect}": text for dialect, text in snippets.as_text(public, url).items()},
    }
