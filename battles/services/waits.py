"""Keeping "waiting on you" in step with a battle, and telling those who are newly awaited."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from battles import freshness
from battles.cast import Cast
from battles.deeds import outlasts_moves
from battles.models import Battle, Proposal, Status, Wait
from pbpsite.communities import rows
from pbpsite.communities.excerpts import clipped
from pbpsite.communities.models import Member
from pbpsite.communities.notices import announce, notify, outdate
from pbpsite.communities.prepared import Prepared, Slot
from pbpsite.rules import sides
from pbpsite.rules.state import AnyState

REMIND_AFTER = 0.75  # of the time allowed
TEXT_LENGTH = 200

OF_BATTLE = Prepared(lambda: Wait.objects.filter(battle=Slot("battle")).select_related("member"))

_Wanted = tuple[Member, Wait.For, str]


def summary(state: AnyState) -> str:
    if state.over:
        return _short(sides.result(state))
    if state.paused:
        return "Paused"
    return _short(f"Waiting for {', '.join(state.waiting) or 'a GM'}")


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
        outdate(wait.member.user_id, _notice(battle, wait), battle.get_absolute_url())
        rows.delete(wait)
    for key, wait in kept.items():
        if wait.text != wanted[key][1]:
            wait.text = wanted[key][1]
            rows.update(wait, "text")
    new = [_wait(battle, *wanted[key], key[1], now) for key in wanted if key not in kept]
    rows.insert_all(new)
    _tell(battle, [wait for wait in new if wait.member_id not in answered - absent], state)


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
            notify([wait.member.user], _notice(battle, wait), battle.get_absolute_url())
    if state and any(wait.kind == Wait.For.MOVE for wait in waits):
        announce(battle.community, f"{battle.title}: {summary(state)}.", battle.get_absolute_url())


def _notice(battle: Battle, wait: Wait) -> str:
    return f"{battle.title}: {wait.text}"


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
        yield from ((member, Wait.For.ANSWER, _short(matter)) for member in deciders)
    if state.needs_gm:
        return
    names: dict[Member, list[str]] = defaultdict(list)
    for name in state.waiting:
        seat = cast.seat_of(state[name])
        if seat and seat.is_played:
            names[seat.member].append(name)
        elif seat:
            text = _short(f"Nobody plays {name} any more.")
            yield seat.member, Wait.For.VACANT, text
            yield from ((member, Wait.For.ANSWER, text) for member in deciders)
    yield from (
        (member, Wait.For.MOVE, _short(f"Your move as {', '.join(each)}.")) for member, each in names.items()
    )


def _matters(cast: Cast) -> Iterator[_Wanted]:
    battle = cast.battle
    proposals = list(battle.proposals.open())
    if lapsed := [each for each in proposals if _has_lapsed(battle, each)]:
        battle.proposals.filter(pk__in=[each.pk for each in lapsed]).update(open=False)
        for each in lapsed:
            text = f"{battle.title} moved on, so your request has lapsed: {each.summary}"
            notify([each.author.user], text, battle.get_absolute_url())
    asked = [
        (member, _short(f"{each.author.name} asks: {each.summary}"))
        for each in proposals
        if each not in lapsed
        for member in cast.must_agree(each.agreed)
    ]
    disputes = list(battle.disputes.open())
    for dispute in disputes:
        text = f"{dispute.author.name} challenges {dispute.entry}."
        asked += [(member, text) for member in cast.must_agree([dispute.author_id])]
    battle.has_matters = bool(disputes) or len(proposals) > len(lapsed)
    yield from ((member, Wait.For.ANSWER, text) for member, text in asked)


def _has_lapsed(battle: Battle, proposal: Proposal) -> bool:
    return not outlasts_moves(proposal.read_deed()) and freshness.is_stale(battle, proposal.based_on, None)


def _short(text: str) -> str:
    return clipped(text, TEXT_LENGTH)
