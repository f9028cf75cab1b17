"""Keeping what a battle waits for in step with it, and telling the people concerned."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from battles.models import Battle, Proposal, Status, Wait, gm_actions
from battles.policy import consent, freshness
from battles.policy.roster import Roster
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import announce, notify, outdate
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.presenters import scene
from pbpsite.web.excerpts import clipped

REMIND_AFTER = 0.75  # of the time allowed
TEXT_LENGTH = 200

_Wanted = tuple[Member, Wait.For, str]


def update(
    roster: Roster, state: AnyState | None, answered: set[int], absent: set[int], now: datetime
) -> None:
    """A wait that goes on keeps its clock, unless that member has just answered."""
    battle = roster.battle
    wanted = {(member.pk, kind.value): (member, text) for member, kind, text in _wanted(roster, state)}
    stored = {(wait.member_id, wait.kind): wait for wait in battle.waits.select_related("member")}
    kept = {
        key: wait
        for key, wait in stored.items()
        if key in wanted and not (wait.kind != Wait.For.ANSWER and wait.member_id in answered)
    }
    for wait in (wait for key, wait in stored.items() if key not in kept):
        outdate(wait.member.user_id, wait.text, battle.get_absolute_url())
        wait.delete()
    changed = {key: wait for key, wait in kept.items() if wait.text != wanted[key][1]}
    for key, wait in changed.items():
        outdate(wait.member.user_id, wait.text, battle.get_absolute_url())
        wait.member, wait.text = wanted[key]
        wait.save(update_fields=["text"])
    new = [_wait(battle, *wanted[key], key[1], now) for key in wanted if key not in kept]
    Wait.objects.bulk_create(new)
    _tell(
        battle, [wait for wait in [*new, *changed.values()] if wait.member_id not in answered - absent], state
    )


def close_request(battle: Battle, proposal: Proposal, why: str = "") -> None:
    """Without carrying it out. With a reason, its author is told."""
    proposal.open = False
    proposal.save(update_fields=["open"])
    if why and proposal.author.is_active:
        text = f"{battle.title}: your request is closed. {proposal.summary} {why}"
        notify([proposal.author.user], text, battle.get_absolute_url())


def close_stale_requests(battle: Battle) -> None:
    for proposal in battle.proposals.open():
        if _has_lapsed(battle, proposal):
            close_request(battle, proposal, "The battle has moved on.")
    battle.has_open_requests = battle.proposals.open().exists() or battle.disputes.open().exists()


def _has_lapsed(battle: Battle, proposal: Proposal) -> bool:
    gm_action = proposal.read_gm_action()
    if (
        isinstance(gm_action, gm_actions.Verdict)
        and not battle.disputes.open().filter(pk=gm_action.dispute).exists()
    ):
        return True
    endures = gm_actions.outlasts_moves(gm_action) and battle.status != Status.OVER
    return not endures and freshness.is_stale(battle, proposal.based_on, None)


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
        yield from _open_requests(roster)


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
    if question := state.needs_gm or state.gm_alert:
        yield from ((member, Wait.For.ANSWER, clip(question)) for member in deciders)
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


def _open_requests(roster: Roster) -> Iterator[_Wanted]:
    for proposal in roster.battle.proposals.open():
        text = clip(f"{proposal.author.name} asks: {proposal.summary}")
        asked = consent.still_needed(roster, proposal.agreed, proposal.read_gm_action())
        yield from ((member, Wait.For.ANSWER, text) for member in asked)
    for dispute in roster.battle.disputes.open():
        text = f"{dispute.author.name} disputes {dispute.entry}."
        asked = [roster.referee] if roster.referee else consent.still_needed(roster, [dispute.author_id])
        yield from ((member, Wait.For.ANSWER, text) for member in asked)


def clip(text: str) -> str:
    return clipped(text, TEXT_LENGTH)
