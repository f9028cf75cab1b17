"""Using a GM's power: at once for an impartial GM, and otherwise once the others have agreed."""

from datetime import datetime

from django.core.exceptions import PermissionDenied

from battles.models import Battle, LogEntry, Proposal, Status, gm_actions
from battles.policy import consent, freshness
from battles.policy.roster import Roster
from battles.services.gm.actions import CheckedAction, plan
from battles.services.log import waits
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger, writing
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import notify, outdate_all
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import REQUESTS

MOST_OPEN = 10  # proposals of one member in one battle


def use(
    battle: Battle, gm_action: gm_actions.GmAction, based_on: int, entry_context: EntryContext, now: datetime
) -> LogEntry | Proposal:
    member = entry_context.member
    with writing(battle, now) as ledger:
        _require_standing(ledger, member, gm_action)
        if not ledger.battle.started:
            raise Refusal("The battle has not begun.")
        first = freshness.already_made(ledger.battle, based_on, member, entry_context.key)
        if (
            made := first
            or battle.proposals.filter(author=member, key=entry_context.key).exclude(key="").first()
        ):
            return made
        if not gm_actions.outlasts_moves(gm_action):
            freshness.require(ledger.battle, based_on, None)
        checked = plan(ledger, gm_action)
        if _is_carried(ledger, gm_action, [member.pk], member):
            return _carry_out(ledger, checked, entry_context)
        return _propose(ledger, gm_action, checked, entry_context)


def agree(battle: Battle, proposal_id: int, entry_context: EntryContext, now: datetime) -> None:
    """A request that turns out to be impossible is closed, or it would keep people waiting for ever."""
    try:
        _agree(battle, proposal_id, entry_context, now)
    except Refusal as refusal:
        with writing(battle, now):
            for proposal in battle.proposals.open().filter(pk=proposal_id):
                waits.close_request(battle, proposal, str(refusal))
        raise


def _agree(battle: Battle, proposal_id: int, entry_context: EntryContext, now: datetime) -> None:
    member = entry_context.member
    with writing(battle, now) as ledger:
        proposal = _open_proposal(ledger, proposal_id, member)
        proposal.agreed = list(dict.fromkeys([*proposal.agreed, member.pk]))
        gm_action = proposal.read_gm_action()
        silent = _given_up_on(ledger, proposal) if member == proposal.author else ""
        proposal.open = not (silent or _is_carried(ledger, gm_action, proposal.agreed, member))
        proposal.save(update_fields=["agreed", "open"])
        if not proposal.open:
            others = Member.objects.named().filter(pk__in=proposal.agreed).exclude(pk=proposal.author_id)
            jointly = EntryContext(
                proposal.author,
                nonce=entry_context.nonce,
                reason=f"{proposal.reason} {silent}".strip(),
                agreed=[each.name for each in others],
                roller=member,
            )
            _carry_out(ledger, plan(ledger, gm_action), jointly)


def _given_up_on(ledger: Ledger, proposal: Proposal) -> str:
    """For the record, once its author has waited long enough."""
    moment = consent.goes_ahead_at(ledger.roster, proposal)
    if moment is None or ledger.now < moment:
        return ""
    silent = consent.still_needed(ledger.roster, proposal.agreed, proposal.read_gm_action())
    days = (ledger.now - proposal.time).days
    return f"(No answer from {', '.join(each.name for each in silent)} in {days} days.)"


def turn_down(battle: Battle, proposal_id: int, member: Member, now: datetime, reason: str = "") -> None:
    with writing(battle, now) as ledger:
        proposal = _open_proposal(ledger, proposal_id, member)
        if member == proposal.author:
            waits.close_request(battle, proposal)
        elif may_answer(ledger.roster, proposal, member):
            why = f"{member.name} does not agree{f': {reason}' if reason else '.'}"
            waits.close_request(battle, proposal, why)
            text = f"{member.name} does not agree to {proposal.author.name}'s request: {proposal.summary}"
            ledger.note(EntryContext(member, reason=reason), "Not agreed", text)
        else:
            raise Refusal("That request is for someone else to decide.")


def may_answer(roster: Roster, proposal: Proposal, member: Member) -> bool:
    """Where a GM is to decide, nobody else has a say. Otherwise anyone in the battle can object."""
    gm_decides = roster.referee is not None and roster.referee.pk not in proposal.agreed
    has_say = roster.is_referee(member) if gm_decides else roster.may_propose(member)
    return has_say and member.pk not in proposal.agreed


def _is_carried(ledger: Ledger, gm_action: gm_actions.GmAction, agreed: list[int], latest: Member) -> bool:
    """`agreed` starts with whoever asked, and `latest` has just added their word."""
    roster = ledger.roster
    if roster.is_referee(latest) and not (latest.pk == agreed[0] and gm_actions.gives_a_stake(gm_action)):
        return True
    # Those who are left may finish the battle, but not change its numbers, dice, deaths or spent items.
    reopens = ledger.battle.status == Status.OVER and isinstance(
        gm_action, gm_actions.Power | gm_actions.Admit
    )
    if (
        (reopens or not gm_actions.only_moves_things_on(gm_action))
        and consent.is_unopposed(roster)
        and not roster.referee
    ):
        raise Refusal("The other side has left. You can play on or end it, but only a GM can change more.")
    return not consent.still_needed(roster, agreed, gm_action)


def _require_standing(ledger: Ledger, member: Member, gm_action: gm_actions.GmAction) -> None:
    if isinstance(gm_action, gm_actions.Admit):
        allowed = gm_action.member == member.pk
    elif isinstance(gm_action, gm_actions.RevealAll):
        allowed = ledger.roster.sees_hidden(member)
    elif isinstance(gm_action, gm_actions.Power) and not ledger.roster.sees_hidden(member):
        # A refusal could give away a hidden fighter's numbers.
        named = {fold(gm_action.command.by), fold(gm_action.command.args.get("fighter"))}
        allowed = ledger.roster.may_propose(member) and named.isdisjoint(map(fold, ledger.battle.hidden))
    else:
        allowed = ledger.roster.may_propose(member)
    if not allowed:
        raise PermissionDenied("You cannot ask for that in this battle.")


def _carry_out(ledger: Ledger, checked: CheckedAction, entry_context: EntryContext) -> LogEntry:
    entry = checked.carry_out(entry_context)
    battle = ledger.battle
    involved = [*ledger.roster.participants, entry_context.member]
    others = [each.user for each in involved if each != entry_context.dice_owner]
    opening, url = f"{battle.title}: a ruling by ", battle.get_absolute_url()
    outdate_all(others, opening, url)
    notify(others, f"{opening}{entry_context.member.name}. {entry.read_words().lines[0].text}", url)
    return entry


def _propose(
    ledger: Ledger, gm_action: gm_actions.GmAction, checked: CheckedAction, entry_context: EntryContext
) -> Proposal:
    battle, member = ledger.battle, entry_context.member
    if battle.proposals.open().filter(author=member).count() >= MOST_OPEN:
        raise Refusal(f"You already have {MOST_OPEN} requests waiting in this battle.")
    REQUESTS.hit(member.pk, ledger.now)
    battle.has_open_requests = True
    return Proposal.objects.create(
        battle=battle,
        author=member,
        key=entry_context.key,
        based_on=battle.head,
        gm_action=stored.dumps(gm_action),
        summary=checked.summary,
        about=checked.about,
        details=checked.details,
        reason=entry_context.reason,
        agreed=[member.pk],
        time=ledger.now,
    )


def _open_proposal(ledger: Ledger, proposal_id: int, member: Member) -> Proposal:
    proposal = ledger.battle.proposals.open().filter(pk=proposal_id).first()
    if proposal is None:
        raise Refusal("That request has already been decided, or has lapsed.")
    if not (ledger.roster.may_propose(member) or member == proposal.author):
        raise PermissionDenied("Only those who are in this battle, and GMs, can answer that.")
    return proposal
