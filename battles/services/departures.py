"""Keeping battles playable when a member goes, comes back or changes role."""

from datetime import datetime

from battles.models import Battle, Seat, Status
from battles.policy import consent
from battles.rolls.models import SavedRoll
from battles.services import lobby, seats
from battles.services.log import waits
from battles.services.log.ledger import Ledger, writing
from characters.models import Character
from pbpsite.accounts.models import User
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import notify


def update_battles(member: Member, now: datetime) -> None:
    """Once a battle has begun their fighters stay in it, and those who remain decide what to do."""
    battles = Battle.objects.involving([member])
    open_ones = battles.live() | battles.filter(has_open_requests=True)
    for battle in open_ones.select_related("community").order_by("pk"):
        with writing(battle, now) as ledger:
            if ledger.battle.gm_id == member.pk and not member.is_gm:
                ledger.battle.gm = None
            if ledger.battle.status == Status.GATHERING:
                _clear_lobby(ledger, member)
            _close_requests(ledger)
    battles.redraw()


def forget(user: User) -> None:
    """A closed account's private settings go, and its old name leaves every cached room."""
    memberships = user.memberships.all()
    Battle.objects.involving(memberships).redraw()
    Seat.objects.filter(member__in=memberships).update(orders=None, kept_move=None)
    Seat.objects.filter(member__in=memberships, npc=False).update(tactics={})
    Character.objects.filter(member__in=memberships).players().update(orders=None, tactics={})
    SavedRoll.objects.filter(member__in=memberships).delete()


def _clear_lobby(ledger: Ledger, member: Member) -> None:
    battle, roster = ledger.battle, ledger.roster
    for seat in [seat for seat in roster.seats if not seat.is_played]:
        seats.give_up(roster, seat)
    if member.is_active:
        return
    if battle.challenges.filter(member=member).delete()[0] and battle.host != member:
        text = f"{member.name} has left, so your challenge in {battle.title} has lapsed."
        notify([battle.host.user], text, battle.get_absolute_url())
    if battle.host == member:
        _replace_host(ledger)


def _replace_host(ledger: Ledger) -> None:
    battle = ledger.battle
    if heir := battle.gm or next(iter(ledger.roster.participants), None):
        battle.host = heir
        Battle.objects.filter(pk=battle.pk).update(host=heir)
        notify([heir.user], f"{battle.title} has lost its host, so it is yours.", battle.get_absolute_url())
    else:
        battle.challenges.all().delete()
        lobby.cancel(battle)


def _close_requests(ledger: Ledger) -> None:
    """A request with nobody left to answer it is not carried out unasked, but its author is told."""
    for proposal in ledger.battle.proposals.open():
        needed = consent.still_needed(ledger.roster, proposal.agreed, proposal.read_gm_action())
        if not (proposal.author.is_active and needed):
            waits.close_request(
                ledger.battle, proposal, "Nobody is left to answer, so ask again if you still want it."
            )
