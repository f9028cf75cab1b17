"""Keeping what a battle waits for in step with it, and telling the people concerned."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Q

from battles.models import AutomaticRun, Battle, Kind, Proposal, Seat, Status, Wait, gm_actions
from battles.models.clock import Hold
from battles.models.log_entry import UNATTENDED
from battles.policy import consent, freshness, npcs
from battles.policy.roster import Roster
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import announce, outdate, tell_about
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.presenters import scene
from pbpsite.web.text import clipped

TEXT_LENGTH = 200

_Wanted = tuple[Member, Wait.For, str]


def update(
    roster: Roster, state: AnyState | None, restarted: set[int], present: set[int], now: datetime
) -> None:
    """A wait that goes on keeps its clock, unless it is `restarted`. Those `present` need no notice."""
    battle = roster.battle
    wanted = {(member.pk, kind.value): (member, text) for member, kind, text in _wanted(roster, state)}
    kept: dict[tuple[int, str], Wait] = {}
    for wait in battle.waits.select_related("member"):
        key = (wait.member_id, wait.kind)
        if key in wanted and (wait.kind == Wait.For.ANSWER or wait.member_id not in restarted):
            kept[key] = wait
        else:
            outdate(wait.member.user_id, wait.text, battle.get_absolute_url())
            wait.delete()
    news = []
    for (member_id, kind), (member, text) in wanted.items():
        wait = kept.get((member_id, kind)) or _new_wait(roster, state, member, kind, now)
        hold = Hold.NONE if kind == Wait.For.ANSWER else hold_on(battle, state, member)
        before, asked = _asked(wait.text, wait.hold), _asked(text, hold)
        if (wait.text, wait.hold) != (text, hold):
            wait.member, wait.text = member, text
            _hold(battle, wait, hold, now)
            wait.save()
        if before and before != asked:
            outdate(member.user_id, before, battle.get_absolute_url())
        if asked and before != asked and member_id not in present:
            news.append(wait)
    _tell(battle, news, state)


def hold_on(battle: Battle, state: AnyState | None, member: Member) -> Hold:
    """Any dispute holds everyone. A request for a fix holds its author, whose move would make it lapse."""
    if state and (state.paused or state.needs_gm):
        return Hold.PAUSE
    if not (battle.has_open_requests and battle.deadline_hours):
        return Hold.NONE
    asked = (each.read_gm_action() for each in battle.proposals.open().filter(author=member))
    awaits = battle.disputes.open().exists() or not all(map(gm_actions.only_moves_things_on, asked))
    return Hold.RULING if awaits else Hold.NONE


def close_request(battle: Battle, proposal: Proposal, why: str = "") -> None:
    """Without carrying it out. With a reason, its author is told."""
    proposal.open = False
    proposal.save(update_fields=["open"])
    if why:
        tell_about(battle, [proposal.author], f"your request is closed. {proposal.summary} {why}")


def close_stale_requests(battle: Battle) -> None:
    for dispute in battle.disputes.open().exclude(entry__undone_by=None):
        dispute.upheld = False
        dispute.save(update_fields=["upheld"])
        tell_about(
            battle, [dispute.author], f"{dispute.entry} has been undone, so your dispute of it is closed."
        )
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


def is_still_late(roster: Roster, state: AnyState, member: Member) -> bool:
    """One missed deadline covers a turn of each of a GM's NPCs, until the GM is back."""
    seats = {seat.name: seat for seat in roster.seats if seat.member_id == member.pk}
    awaited = [state[name].owner or name for name in state.waiting]
    late = [seats[name].late_turn == state[name].turns for name in awaited if name in seats]
    if not (late and all(late)):
        return False
    in_person = Q(author=member) & ~Q(kind__in=UNATTENDED)
    signs = roster.battle.entries.filter(
        Q(kind=Kind.DEADLINE, fighter__in=seats) | Q(kind=Kind.UNDO) | in_person
    )
    return signs.order_by("-number").values_list("kind", flat=True).first() == Kind.DEADLINE


def _new_wait(roster: Roster, state: AnyState | None, member: Member, kind: str, now: datetime) -> Wait:
    battle = roster.battle
    wait = Wait(battle=battle, member=member, kind=kind, since=now)
    if kind != Wait.For.ANSWER and battle.deadline_hours:
        hours = 0 if state and is_still_late(roster, state, member) else battle.deadline_hours
        wait.time_left, wait.read_at = timedelta(hours=hours), now
    return wait


def _hold(battle: Battle, wait: Wait, hold: Hold, now: datetime) -> None:
    if not wait.is_overdue and (clock := wait.read_clock(battle)):
        wait.set_clock(clock.held(hold, now), now)
    elif hold == Hold.PAUSE:
        wait.due_at = None
    wait.hold = hold


def _asked(text: str, hold: str) -> str:
    return "" if hold == Hold.PAUSE else text


def _tell(battle: Battle, waits: list[Wait], state: AnyState | None) -> None:
    for wait in waits:
        if wait.kind != Wait.For.VACANT:
            tell_about(battle, [wait.member], wait.text)
    if state and any(wait.kind == Wait.For.MOVE for wait in waits):
        announce(battle.community, f"{battle.title}: {scene.summary(state)}.", battle.get_absolute_url())


def _wanted(roster: Roster, state: AnyState | None) -> Iterator[_Wanted]:
    if roster.battle.withheld:
        return
    if roster.battle.status == Status.GATHERING:
        yield from _before_the_start(roster)
    if state and not state.paused:
        yield from _questions(roster, state)
    if state:
        yield from _moves(roster, state)
    if state and roster.battle.has_open_requests:
        yield from _open_requests(roster)


def _before_the_start(roster: Roster) -> Iterator[_Wanted]:
    battle = roster.battle
    asked = [challenge.member for challenge in battle.challenges.select_related("member__user")]
    unsure = [seat.member for seat in roster.seats if not seat.accepts_terms]
    yield from ((member, Wait.For.ANSWER, f"{battle.host.name} challenges you.") for member in asked)
    yield from ((member, Wait.For.ANSWER, "The terms have changed. Do you accept?") for member in unsure)
    if not asked and not unsure and (len(roster.teams) > 1 or len(roster.participants) > 1):
        why_not = roster.why_not_start()
        yield (
            battle.host,
            Wait.For.ANSWER,
            clip(f"It cannot start yet. {why_not}" if why_not else "Ready to start."),
        )


def _questions(roster: Roster, state: AnyState) -> Iterator[_Wanted]:
    question = state.needs_gm or state.gm_alert
    if sequel := roster.battle.status == Status.RUNNING and roster.battle.system.display.sequel(state):
        question = f"{sequel}, or end the battle."
    if question:
        yield from ((member, Wait.For.ANSWER, clip(question)) for member in roster.deciders)


def _moves(roster: Roster, state: AnyState) -> Iterator[_Wanted]:
    names: dict[Member, list[str]] = defaultdict(list)
    for name in state.waiting:
        seat = roster.seat_of(state[name])
        if seat and npcs.needs_nobody(roster.battle, seat, state, state[name]):
            continue
        if seat and _rests_with_the_players(roster, seat):
            text = "The NPCs have stopped. Let them go on."
            yield from ((member, Wait.For.ANSWER, text) for member in roster.players if not state.paused)
        elif seat and seat.is_played:
            names[seat.member].append(name)
        elif seat:
            text = clip(f"Nobody plays {name} any more.")
            yield seat.member, Wait.For.VACANT, text
            yield from ((member, Wait.For.ANSWER, text) for member in roster.deciders if not state.paused)
    yield from (
        (member, Wait.For.MOVE, clip(f"Your move as {', '.join(each)}.")) for member, each in names.items()
    )


def _rests_with_the_players(roster: Roster, seat: Seat) -> bool:
    battle = roster.battle
    resting = battle.chain == AutomaticRun.RESTING and npcs.is_automatic(battle, seat)
    return resting and npcs.is_unattended(battle, seat) and bool(roster.players)


def _open_requests(roster: Roster) -> Iterator[_Wanted]:
    put_to_consent = set()
    for proposal in roster.battle.proposals.open():
        if isinstance(gm_action := proposal.read_gm_action(), gm_actions.Verdict):
            put_to_consent.add(gm_action.dispute)
        warning = " It can go ahead if you do not answer." if consent.goes_ahead_at(roster, proposal) else ""
        text = clip(f"{proposal.author.name} asks: {proposal.summary}{warning}")
        asked = consent.still_needed(roster, proposal.agreed, gm_action)
        yield from ((member, Wait.For.ANSWER, text) for member in asked)
    for dispute in roster.battle.disputes.open():
        if dispute.pk in put_to_consent:
            continue
        text = f"{dispute.author.name} disputes {dispute.entry}."
        asked = [roster.referee] if roster.referee else consent.still_needed(roster, [dispute.author_id])
        yield from ((member, Wait.For.ANSWER, text) for member in asked)


def clip(text: str) -> str:
    return clipped(text, TEXT_LENGTH)
