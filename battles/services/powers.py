"""Using a GM's power: at once for an impartial GM, and otherwise once the others have agreed."""

from datetime import datetime

from django.core.exceptions import PermissionDenied

from battles import consent, deeds, freshness
from battles.cast import Cast
from battles.models import Battle, Entry, Proposal
from battles.services import lapses
from battles.services.deeds import Plan, plan
from battles.services.ledger import Ledger, writing
from battles.services.occasion import Occasion
from pbpsite.communities.models import Member
from pbpsite.communities.notices import notify, outdate_all
from pbpsite.communities.throttle import REQUESTS
from pbpsite.rules import stored
from pbpsite.rules.fields import fold
from pbpsite.rules.problems import Refusal

MOST_OPEN = 10  # proposals of one member in one battle


def use(
    battle: Battle, deed: deeds.Deed, based_on: int, occasion: Occasion, now: datetime
) -> Entry | Proposal:
    member = occasion.member
    with writing(battle, now) as ledger:
        _require_standing(ledger, member, deed)
        if not ledger.battle.started:
            raise Refusal("The battle has not begun.")
        first = freshness.already_made(ledger.battle, based_on, member, occasion.key)
        if made := first or battle.proposals.filter(author=member, key=occasion.key).exclude(key="").first():
            return made
        if not deeds.outlasts_moves(deed):
            freshness.require(ledger.battle, based_on, None)
        checked = plan(ledger, deed)
        if _is_carried(ledger, deed, [member.pk], member):
            return _carry_out(ledger, checked, occasion)
        return _propose(ledger, deed, checked, occasion)


def agree(battle: Battle, proposal_id: int, occasion: Occasion, now: datetime) -> None:
    """A request that turns out to be impossible is closed, or it would keep people waiting for ever."""
    try:
        _agree(battle, proposal_id, occasion, now)
    except Refusal as refusal:
        with writing(battle, now):
            for proposal in battle.proposals.open().filter(pk=proposal_id):
                lapses.close(battle, proposal, str(refusal))
        raise


def _agree(battle: Battle, proposal_id: int, occasion: Occasion, now: datetime) -> None:
    member = occasion.member
    with writing(battle, now) as ledger:
        proposal = _open_proposal(ledger, proposal_id, member)
        proposal.agreed = list(dict.fromkeys([*proposal.agreed, member.pk]))
        deed = proposal.read_deed()
        proposal.open = not _is_carried(ledger, deed, proposal.agreed, member)
        proposal.save(update_fields=["agreed", "open"])
        if not proposal.open:
            others = Member.objects.named().filter(pk__in=proposal.agreed).exclude(pk=proposal.author_id)
            jointly = Occasion(
                proposal.author,
                nonce=occasion.nonce,
                reason=proposal.reason,
                agreed=[each.name for each in others],
                roller=member,
            )
            _carry_out(ledger, plan(ledger, deed), jointly)


def turn_down(battle: Battle, proposal_id: int, member: Member, now: datetime) -> None:
    with writing(battle, now) as ledger:
        proposal = _open_proposal(ledger, proposal_id, member)
        if member == proposal.author:
            lapses.close(battle, proposal)
        elif may_answer(ledger.cast, proposal, member):
            lapses.close(battle, proposal, f"{member.name} does not agree.")
            text = f"{member.name} does not agree to {proposal.author.name}'s request: {proposal.summary}"
            ledger.note(Occasion(member), "Not agreed", text)
        else:
            raise Refusal("That request is for someone else to decide.")


def may_answer(cast: Cast, proposal: Proposal, member: Member) -> bool:
    """Where a GM is to decide, nobody else has a say. Otherwise anyone in the battle can object."""
    gm_decides = cast.referee is not None and cast.referee.pk not in proposal.agreed
    has_say = cast.is_referee(member) if gm_decides else cast.may_propose(member)
    return has_say and member.pk not in proposal.agreed


def _is_carried(ledger: Ledger, deed: deeds.Deed, agreed: list[int], latest: Member) -> bool:
    """`agreed` starts with whoever asked, and `latest` has just added their word."""
    cast = ledger.cast
    if cast.is_referee(latest) and not (latest.pk == agreed[0] and deeds.gives_a_stake(deed)):
        return True
    # Those who are left may finish the battle, but not change its numbers, dice, deaths or spent items.
    reopens = ledger.state.over and isinstance(deed, deeds.Power | deeds.Admit)
    if (reopens or not deeds.only_moves_things_on(deed)) and consent.is_unopposed(cast) and not cast.referee:
        raise Refusal("The other side has left. You can play on or end it, but only a GM can change more.")
    return not consent.still_needed(cast, agreed, deed)


def _require_standing(ledger: Ledger, member: Member, deed: deeds.Deed) -> None:
    if isinstance(deed, deeds.Admit):
        allowed = deed.member == member.pk
    elif isinstance(deed, deeds.Power) and not ledger.cast.sees_hidden(member):
        # A refusal could give away a hidden fighter's numbers.
        named = {fold(deed.command.by), fold(deed.command.args.get("fighter"))}
        allowed = ledger.cast.may_propose(member) and named.isdisjoint(map(fold, ledger.battle.hidden))
    else:
        allowed = ledger.cast.may_propose(member)
    if not allowed:
        raise PermissionDenied("You cannot ask for that in this battle.")


def _carry_out(ledger: Ledger, checked: Plan, occasion: Occasion) -> Entry:
    entry = checked.carry_out(occasion)
    battle = ledger.battle
    told = [each.user for each in ledger.cast.participants if each != occasion.thrower]
    opening, url = f"{battle.title}: a ruling by ", battle.get_absolute_url()
    outdate_all(told, opening, url)
    notify(told, f"{opening}{occasion.member.name}. {entry.read_words().lines[0].text}", url)
    return entry


def _propose(ledger: Ledger, deed: deeds.Deed, checked: Plan, occasion: Occasion) -> Proposal:
    battle, member = ledger.battle, occasion.member
    if battle.proposals.open().filter(author=member).count() >= MOST_OPEN:
        raise Refusal(f"You already have {MOST_OPEN} requests waiting in this battle.")
    REQUESTS.hit(member.pk, ledger.now)
    battle.has_matters = True
    return Proposal.objects.create(
        battle=battle,
        author=member,
        key=occasion.key,
        based_on=battle.head,
        deed=stored.dumps(deed),
        summary=checked.summary,
        about=checked.about,
        details=checked.details,
        reason=occasion.reason,
        agreed=[member.pk],
        time=ledger.now,
    )


def _open_proposal(ledger: Ledger, proposal_id: int, member: Member) -> Proposal:
    proposal = ledger.battle.proposals.open().filter(pk=proposal_id).first()
    if proposal is None:
        raise Refusal("That request has already been decided, or has lapsed.")
    if not (ledger.cast.may_propose(member) or member == proposal.author):
        raise PermissionDenied("Only those who are in this battle, and GMs, can answer that.")
    return proposal
