"""Before the first die: opening a battle, challenging, taking a seat and starting."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.models import AtDeadline, Battle, Challenge, Kind, NpcPlay, Seat, Status
from battles.models.battle import TITLE_LENGTH
from battles.policy.roster import Roster
from battles.services import carrying, seats
from battles.services.automatic import chain
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from battles.services.log.results import title_copied
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import announce, notify, tell_about
from pbpsite.rules import engine
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.joining.entrants import MOST_FIGHTERS
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import REQUESTS, RateLimit
from pbpsite.web.withholdable import original

TERMS_CHANGED = "The terms changed a moment ago. Read them, and try again."
NEW_BATTLES = RateLimit("new battles", times=60, per=timedelta(hours=1))


@dataclass(frozen=True)
class Terms:
    title: str
    settings: dict[str, Any] = field(default_factory=dict)
    open_to_join: bool = False
    deadline_hours: int | None = None
    at_deadline: str = AtDeadline.TELL
    npc_play: str = NpcPlay.BY_HAND


@transaction.atomic
def open_battle(
    host: Member,
    terms: Terms,
    now: datetime,
    *,
    character: Character | None = None,
    picks: Sequence[Pick] = (),
    challenged: Sequence[Member] = (),
    gm: Member | None = None,
) -> Battle:
    NEW_BATTLES.hit(host.pk, now)
    community = host.community
    battle = Battle(community=community, host=host, gm=gm, active_at=now, **community.same_rules)
    _set_terms(battle, terms)
    battle.save(force_insert=True)
    with writing(battle, now) as ledger:
        if character:
            side = next(iter(battle.fixed_sides(character.current.sheet)), sides.unused([]))
            seats.take(ledger.roster, host, Pick(character, side))
        for pick in picks:
            seats.take(ledger.roster, host, pick)
        Challenge.objects.bulk_create(Challenge(battle=battle, member=member) for member in challenged)
    if terms.open_to_join:
        announce(community, f"{host.name} has opened {battle.title} to all.", battle.get_absolute_url())
    return ledger.battle


def change_terms(battle: Battle, member: Member, terms: Terms, now: datetime) -> None:
    """Everyone else must accept again: nobody finds themselves in a lethal fight unasked."""
    with _gathering(battle, now, run_by=member) as ledger:
        require_setter(ledger.battle, member)
        before = _binding(ledger.battle)
        _set_terms(ledger.battle, terms)
        if _binding(ledger.battle) != before:
            _ask_again(ledger, member)


def accept_terms(battle: Battle, member: Member, terms_number: str, now: datetime) -> None:
    with _gathering(battle, now) as ledger:
        _require_terms(ledger.battle, terms_number)
        for seat in ledger.roster.seats_of(member):
            seat.accepts_terms = True
        Seat.objects.bulk_update(ledger.roster.seats, ["accepts_terms"])


def challenge(battle: Battle, member: Member, challenged: Member, now: datetime) -> None:
    with _gathering(battle, now, run_by=member):
        if battle.challenges.count() >= MOST_FIGHTERS:
            raise Refusal(f"A battle can have {MOST_FIGHTERS} challenges waiting. Take one back first.")
        REQUESTS.hit(member.pk, now)
        Challenge.objects.get_or_create(battle=battle, member=challenged)


def decline(battle: Battle, member: Member, challenged: Member, now: datetime) -> None:
    """The one who was challenged says no, or the host takes the challenge back."""
    with _gathering(battle, now, run_by=None if member == challenged else member):
        declined, _ = battle.challenges.filter(member=challenged).delete()
        if declined and member == challenged:
            _tell(battle, [battle.host], f"{member.name} declines {battle.title}.", but=member)
        elif declined:
            _tell(
                battle,
                [challenged],
                f"{battle.title}: {member.name} has withdrawn the challenge.",
                but=member,
            )


def join(battle: Battle, pick: Pick, terms_number: str, entry_context: EntryContext, now: datetime) -> None:
    """Accepting a plain challenge starts the duel, which saves its host a visit."""
    member = entry_context.member
    with _gathering(battle, now) as ledger:
        _require_terms(ledger.battle, terms_number)
        returning = seats.returning(battle, member)
        asked, _ = battle.challenges.filter(member=member).delete()
        if not (asked or may_join(ledger.battle, ledger.roster, member)):
            raise PermissionDenied("This battle needs a challenge. Any to you has been withdrawn.")
        seats.take(ledger.roster, member, pick)
        if returning and returning[0].character == pick.character:
            for other in returning[1:]:
                seats.take(ledger.roster, member, other)
        if asked:
            _tell(battle, [ledger.battle.host], f"{member.name} accepts {battle.title}.", but=member)
        first = ledger.roster.seats[0].name
        if ledger.battle.title == duel_title(first, member.name):
            ledger.battle.title = duel_title(first, pick.title)
        duel = asked and not ledger.battle.open_to_join and len(ledger.roster.seats) == 2
        if duel and not ledger.roster.why_not_start() and not battle.challenges.exists():
            _start(ledger, entry_context)


def leave(battle: Battle, member: Member, seat_id: int, now: datetime) -> None:
    with _gathering(battle, now) as ledger:
        if seat := _seat_to_change(ledger, member, seat_id):
            seats.give_up(ledger.roster, seat)
            _tell(
                battle, [seat.member], f"{battle.title}: {member.name} has taken {seat.name} out.", but=member
            )


def change_side(battle: Battle, member: Member, seat_id: int, side: str, now: datetime) -> None:
    with _gathering(battle, now) as ledger:
        if seat := _seat_to_change(ledger, member, seat_id):
            seats.move(ledger.roster, seat, side)
            if seat.member_id == member.pk:
                return
            tell_about(battle, [seat.member], f"{member.name} has moved {seat.name} to {seat.side_title}.")
            if not ledger.roster.is_referee(member):
                _ask_again(ledger, member)  # or a host could stack the sides and start at once


def start(battle: Battle, entry_context: EntryContext, now: datetime) -> None:
    with writing(battle, now) as ledger:
        require_runner(battle, entry_context.author)
        if ledger.battle.status == Status.CANCELLED:
            raise Refusal("This battle was called off.")
        if not ledger.battle.started:
            _start(ledger, entry_context)


def call_off(battle: Battle, member: Member, now: datetime) -> None:
    with _gathering(battle, now, run_by=member) as ledger:
        involved = [*ledger.roster.participants, *_drop_challenges(battle)]
        _tell(battle, involved, f"{member.name} has called off {battle.title}.", but=member)
        for seat in list(ledger.roster.seats):
            seats.give_up(ledger.roster, seat)
        cancel(ledger.battle)


def cancel(battle: Battle) -> None:
    """If it was a rematch, another can be asked for."""
    battle.status = Status.CANCELLED
    old = Battle.objects.filter(rematch=battle)
    old.redraw()
    old.update(rematch=None)


def runs(battle: Battle, member: Member | None) -> bool:
    return member is not None and (member.pk == battle.host_id or member.is_gm)


def sets_up(battle: Battle, member: Member | None) -> bool:
    """May change its terms and its NPCs."""
    return member is not None and runs(battle, member) and (member.is_gm or not battle.set_by_gm)


def may_join(battle: Battle, roster: Roster, member: Member) -> bool:
    return battle.open_to_join or runs(battle, member) or bool(roster.seats_of(member))


def duel_title(one: str, other: str) -> str:
    return f"{one} against {other}"[:TITLE_LENGTH]


def _ask_again(ledger: Ledger, member: Member) -> None:
    REQUESTS.hit(member.pk, ledger.now)
    ledger.battle.terms_number += 1
    for seat in ledger.roster.seats:
        seat.accepts_terms = seat.member_id == member.pk
    Seat.objects.bulk_update(ledger.roster.seats, ["accepts_terms"])


def _seat_to_change(ledger: Ledger, member: Member, seat_id: int) -> Seat | None:
    seat = next((each for each in ledger.roster.seats if each.pk == seat_id), None)
    if seat and seat.member_id != member.pk:
        require_runner(ledger.battle, member)
    if seat and seat.npc:
        require_setter(ledger.battle, member)
    return seat


def _start(ledger: Ledger, entry_context: EntryContext) -> None:
    battle = ledger.battle
    if why_not := ledger.roster.why_not_start():
        raise Refusal(why_not)
    entrants = [seat.read_entrant() for seat in battle.seats.all()]
    ledger.play(Kind.START, entry_context, partial(engine.start, ledger.system, battle.settings, entrants))
    carrying.catch_up(ledger, ledger.roster.seats)
    text = f"{battle.title} has begun without you, so its challenge has lapsed."
    _tell(battle, _drop_challenges(battle), text, but=entry_context.member)
    chain.follow(ledger, entry_context.nonce)


def _drop_challenges(battle: Battle) -> list[Member]:
    challenged = [each.member for each in battle.challenges.select_related("member__user")]
    battle.challenges.all().delete()
    return challenged


def _tell(battle: Battle, members: Sequence[Member], text: str, *, but: Member) -> None:
    notify([each.user for each in members if each != but], text, battle.get_absolute_url())


@contextmanager
def _gathering(battle: Battle, now: datetime, run_by: Member | None = None) -> Iterator[Ledger]:
    with writing(battle, now) as ledger:
        if run_by:
            require_runner(battle, run_by)
        if ledger.battle.status != Status.GATHERING:
            raise Refusal("This battle has already begun." if ledger.battle.started else "It was called off.")
        ledger.battle.active_at = now
        yield ledger


def require_runner(battle: Battle, member: Member | None) -> None:
    if not runs(battle, member):
        raise PermissionDenied("Only this battle's host, or a GM, can do that.")


def require_setter(battle: Battle, member: Member) -> None:
    require_runner(battle, member)
    if not sets_up(battle, member):
        raise PermissionDenied("A GM set this encounter up, and only a GM can change its terms or NPCs.")


def _require_terms(battle: Battle, terms_number: str) -> None:
    if terms_number != str(battle.terms_number):
        raise Refusal(TERMS_CHANGED)


def _set_terms(battle: Battle, terms: Terms) -> None:
    settings = read(battle.system.Settings, battle.community.settings | terms.settings)
    battle.settings = stored.plain(settings)
    battle.title, battle.open_to_join = terms.title, terms.open_to_join
    battle.deadline_hours, battle.at_deadline = terms.deadline_hours, terms.at_deadline
    battle.npc_play = terms.npc_play


def _binding(battle: Battle) -> tuple[object, ...]:
    return battle.settings, battle.deadline_hours, battle.at_deadline


SUFFIX = re.compile(r": (?:the rematch|rematch (\d{1,4}))\Z")


def open_rematch(old: Battle, host: Member, now: datetime) -> Battle:
    """The same terms and fighters, and everyone else is challenged. Asking again gives the same battle."""
    with writing(old, now) as ledger:
        old, roster = ledger.battle, ledger.roster
        if old.status != Status.OVER:
            raise Refusal("This battle is not over yet.")
        if old.rematch is None:
            others = [member for member in roster.participants if member != host]
            terms = Terms(
                _next_title(old.title), old.settings, False, old.deadline_hours, old.at_deadline, old.npc_play
            )
            picks = seats.as_they_were(old, host)
            old.rematch = open_battle(host, terms, now, picks=picks, challenged=others, gm=roster.referee)
            Battle.objects.filter(pk=old.rematch.pk).update(set_by_gm=old.set_by_gm)
            if old.title_withheld:  # only now, so that no challenge carries the true title
                Battle.objects.filter(pk=old.rematch.pk).update(title=_next_title(original(old, "title")))
                title_copied.send(old, rematch=old.rematch)
        return old.rematch


def _next_title(title: str) -> str:
    before = SUFFIX.search(title)
    suffix = f": rematch {int(before[1] or 1) + 1}" if before else ": the rematch"
    return SUFFIX.sub("", title)[: TITLE_LENGTH - len(suffix)] + suffix
