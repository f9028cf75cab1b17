"""Keeping "waiting on you" in step with a battle, and telling those who are newly awaited."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from battles.models import Battle, Status, Wait
from battles.policy import consent
from battles.policy.roster import Roster
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import announce, notify, outdate
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.presenters import scene
from pbpsite.web import rows
from pbpsite.web.excerpts import clipped
from pbpsite.web.prepared import Prepared, Slot

REMIND_AFTER = 0.75  # of the time allowed
TEXT_LENGTH = 200

OF_BATTLE = Prepared(lambda: Wait.objects.filter(battle=Slot("battle")).select_related("member"))

_Wanted = tuple[Member, Wait.For, str]


def update(
    roster: Roster, state: AnyState | None, answered: set[int], absent: set[int], now: datetime
) -> None:
    """A wait that goes on keeps its clock, unless that member has just answered."""
    battle = roster.battle
    wanted = {(member.pk, kind.value): (member, text) for member, kind, text in _wanted(roster, state)}
    stored = {(wait.member_id, wait.kind): wait for wait in OF_BATTLE.all(battle=battle.pk)}
    kept = {
        key: wait
        for key, wait in stored.items()
        if key in wanted and not (wait.kind != Wait.For.ANSWER and wait.member_id in answered)
    }
    for wait in (wait for key, wait in stored.items() if key not in kept):
        outdate(wait.member.user_id, wait.text, battle.get_absolute_url())
        rows.delete(wait)
    changed = {key: wait for key, wait in kept.items() if wait.text != wanted[key][1]}
    for key, wait in changed.items():
        outdate(wait.member.user_id, wait.text, battle.get_absolute_url())
        wait.member, wait.text = wanted[key]
        rows.update(wait, "text")
    new = [_wait(battle, *wanted[key], key[1], now) for key in wanted if key not in kept]
    rows.insert_all(new)
    _tell(
        battle, [wait for wait in [*new, *changed.values()] if wait.member_id not in answered - absent], state
    )


def set_deadline(wait: Wait, due_at: datetime, now: datetime) -> None:
    wait.due_at, wait.check_at = due_at, now + (due_at - now) * REMIND_AFTER


def _wait(battle: Battle, member: Member, text: str, kind: str, now: datetime) -> Wait:
    wait = Wait(battle=battle, member=member, kind=kind, text=text, since=now)
    if kind != Wait.For.ANSWER and battle.deadline_hours:
        set_deadline(wait, now + timedelta(hours=battle.deadline_hours), now)
    return wait


def _tell(battle: Battle, waits: list[Wait], state: AnyState | None) -> None:
    for wait in waits:
        if wait.kind != Wait.For.VACANT:
            notify([wait.member.user], f"{battle.title}: {wait.text}", battle.get_absolute_url())
    if state and any(wait.kind == Wait.For.MOVE for wait in waits):
        announce(battle.community, f"{battle.title}: {scene.summary(state)}.", battle.get_absolute_url())


def _wanted(roster: Roster, state: AnyState | None) -> Iterator[_Wanted]:
    if roster.battle.withheld:
        return
    if roster.battle.status == Status.GATHERING:
        yield from _before_the_start(roster)
    if state and not state.paused:
        yield from _moves(roster, state)
    if state and roster.battle.has_open_requests:
        yield from _matters(roster)


def _before_the_start(roster: Roster) -> Iterator[_Wanted]:
    battle = roster.battle
    asked = [challenge.member for challenge in battle.challenges.select_related("member__user")]
    unsure = [seat.member for seat in roster.seats if not seat.accepts_terms]
    yield from ((member, Wait.For.ANSWER, f"{battle.host.name} challenges you.") for member in asked)
    yield from ((member, Wait.For.ANSWER, "The terms have changed. Do you accept?") for member in unsure)
    if not asked and not unsure and len({seat.side for seat in roster.seats}) > 1:
        yield battle.host, Wait.For.ANSWER, "Ready to start."


def _moves(roster: Roster, state: AnyState) -> Iterator[_Wanted]:
    deciders = [roster.referee] if roster.referee else roster.participants
    if matter := state.needs_gm or state.gm_alert:
        yield from ((member, Wait.For.ANSWER, clip(matter)) for member in deciders)
    if state.needs_gm:
        return
    names: dict[Member, list[str]] = defaultdict(list)
    for name in state.waiting:
        seat = roster.seat_of(state[name])
        if seat and seat.is_played:
            names[seat.member].append(name)
        elif seat:
            text = clip(f"Nobody plays {name} any more.")
            yield seat.member, Wait.For.VACANT, text
            yield from ((member, Wait.For.ANSWER, text) for member in deciders)
    yield from (
        (member, Wait.For.MOVE, clip(f"Your move as {', '.join(each)}.")) for member, each in names.items()
    )


def _matters(roster: Roster) -> Iterator[_Wanted]:
    for proposal in roster.battle.proposals.open():
        text = clip(f"{proposal.author.name} asks: {proposal.summary}")
        asked = consent.still_needed(roster, proposal.agreed, proposal.read_gm_action())
        yield from ((member, Wait.For.ANSWER, text) for member in asked)
    for dispute in roster.battle.disputes.open():
        text = f"{dispute.author.name} challenges {dispute.entry}."
        asked = [roster.referee] if roster.referee else consent.still_needed(roster, [dispute.author_id])
        yield from ((member, Wait.For.ANSWER, text) for member in asked)


def clip(text: str) -> str:
    return clipped(text, TEXT_LENGTH)
