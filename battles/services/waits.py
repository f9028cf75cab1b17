"""Keeping "waiting on you" in step with a battle, and telling those who are newly awaited."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from battles import consent
from battles.cast import Cast
from battles.models import Battle, Status, Wait
from pbpsite.communities import rows
from pbpsite.communities.excerpts import clipped
from pbpsite.communities.models import Member
from pbpsite.communities.notices import announce, notify, outdate
from pbpsite.communities.prepared import Prepared, Slot
from pbpsite.rules import scene
from pbpsite.rules.state import AnyState

REMIND_AFTER = 0.75  # of the time allowed
TEXT_LENGTH = 200

OF_BATTLE = Prepared(lambda: Wait.objects.filter(battle=Slot("battle")).select_related("member"))

_Wanted = tuple[Member, Wait.For, str]


def update(cast: Cast, state: AnyState | None, answered: set[int], absent: set[int], now: datetime) -> None:
    """A wait that goes on keeps its clock, unless that member has just answered."""
    battle = cast.battle
    wanted = {(member.pk, kind.value): (member, text) for member, kind, text in _wanted(cast, state)}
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


def _wanted(cast: Cast, state: AnyState | None) -> Iterator[_Wanted]:
    if cast.battle.withheld:
        return
    if cast.battle.status == Status.GATHERING:
        yield from _before_the_start(cast)
    if state and not state.paused:
        yield from _moves(cast, state)
    if state and cast.battle.has_matters:
        yield from _matters(cast)


def _before_the_start(cast: Cast) -> Iterator[_Wanted]:
    battle = cast.battle
    asked = [challenge.member for challenge in battle.challenges.select_related("member__user")]
    unsure = [seat.member for seat in cast.seats if not seat.accepts_terms]
    yield from ((member, Wait.For.ANSWER, f"{battle.host.name} challenges you.") for member in asked)
    yield from ((member, Wait.For.ANSWER, "The terms have changed. Do you accept?") for member in unsure)
    if not asked and not unsure and len({seat.side for seat in cast.seats}) > 1:
        yield battle.host, Wait.For.ANSWER, "Ready to start."


def _moves(cast: Cast, state: AnyState) -> Iterator[_Wanted]:
    deciders = [cast.referee] if cast.referee else cast.participants
    if matter := state.needs_gm or state.gm_alert:
        yield from ((member, Wait.For.ANSWER, clip(matter)) for member in deciders)
    if state.needs_gm:
        return
    names: dict[Member, list[str]] = defaultdict(list)
    for name in state.waiting:
        seat = cast.seat_of(state[name])
        if seat and seat.is_played:
            names[seat.member].append(name)
        elif seat:
            text = clip(f"Nobody plays {name} any more.")
            yield seat.member, Wait.For.VACANT, text
            yield from ((member, Wait.For.ANSWER, text) for member in deciders)
    yield from (
        (member, Wait.For.MOVE, clip(f"Your move as {', '.join(each)}.")) for member, each in names.items()
    )


def _matters(cast: Cast) -> Iterator[_Wanted]:
    for proposal in cast.battle.proposals.open():
        text = clip(f"{proposal.author.name} asks: {proposal.summary}")
        asked = consent.still_needed(cast, proposal.agreed, proposal.read_deed())
        yield from ((member, Wait.For.ANSWER, text) for member in asked)
    for dispute in cast.battle.disputes.open():
        text = f"{dispute.author.name} challenges {dispute.entry}."
        asked = [cast.referee] if cast.referee else consent.still_needed(cast, [dispute.author_id])
        yield from ((member, Wait.For.ANSWER, text) for member in asked)


def clip(text: str) -> str:
    return clipped(text, TEXT_LENGTH)
