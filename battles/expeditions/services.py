"""Pressing on to the next battle, resting, and following a change to an ending."""

import re
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from msgspec import structs

from battles.expeditions.models import Expedition
from battles.models import Battle, Seat, Status
from battles.models.battle import TITLE_LENGTH
from battles.policy.roster import Roster
from battles.services import lobby, seats
from battles.services.log.ledger import writing
from pbpsite.communities.models import Member
from pbpsite.notifications.services.notices import notify, tell_about
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Carried
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import REQUESTS

MOST_BATTLES = 50
SUFFIX = re.compile(r": battle \d+\Z")


def press_on(old: Battle, host: Member, now: datetime) -> Battle:
    """The same terms, and all of the party who can still fight. Asking again gives the same battle."""
    with writing(old, now) as ledger:
        old, roster = ledger.battle, ledger.roster
        if old.status != Status.OVER:
            raise Refusal("This battle is not over yet.")
        expedition = Expedition.objects.of_battle(old) or _set_out(roster)
        if expedition.latest != old:
            return expedition.latest
        if (number := expedition.battles.count() + 1) > MOST_BATTLES:
            raise Refusal(f"An expedition holds at most {MOST_BATTLES} battles. It is time to rest.")
        suffix = f": battle {number}"
        title = SUFFIX.sub("", old.title)[: TITLE_LENGTH - len(suffix)] + suffix
        terms = lobby.Terms(title, old.settings, False, old.deadline_hours, old.at_deadline, old.npc_play)
        referee = host if roster.is_referee(host) else roster.referee
        battle = lobby.open_battle(host, terms, now, gm=referee)
        expedition.legs.create(battle=battle)
        left_behind = _seat_party(battle, roster, now)
        if not battle.seats.exists():
            raise Refusal(" ".join(["Nobody in the party can fight on.", *left_behind]))
        news = " ".join([f"{host.name} presses on to {title}.", *left_behind])
        _tell(expedition, news, battle, but=None if left_behind else host)
        return battle


def _set_out(roster: Roster) -> Expedition:
    battle = roster.battle
    if not battle.community.has_expeditions:
        raise Refusal("This community has no expeditions. An owner can allow them in its settings.")
    if Expedition.objects.filter(legs__battle=battle).exists():
        raise Refusal("The party has rested since this battle.")
    for seat in roster.seats:  # or a fresh battle on the side would be a way to start again unhurt
        if other := Expedition.objects.of_characters(seat.character).first():
            raise Refusal(f"{seat.name} is on another expedition, and must rest first: see {other.latest}.")
    expedition = Expedition.objects.create(community=battle.community)
    expedition.legs.create(battle=battle)
    return expedition


def _seat_party(battle: Battle, old: Roster, now: datetime) -> list[str]:
    """Returns why anyone stays behind. Only an impartial GM commits other people's characters to a fight."""
    why_not = []
    with writing(battle, now) as ledger:
        ledger.battle.set_by_gm = old.battle.set_by_gm
        for member in old.participants:
            picks = seats.as_they_were(old.battle, member)
            why_not += [_seat(ledger.roster, member, pick) for pick in picks if not pick.character.npc]
        for seat in ledger.roster.seats:
            seat.accepts_terms = seat.member == battle.host or old.is_referee(battle.host)
        Seat.objects.bulk_update(ledger.roster.seats, ["accepts_terms"])
    return list(filter(None, why_not))


def _seat(roster: Roster, member: Member, pick: seats.Pick) -> str:
    if why_not := roster.battle.why_not_admit(pick.character):
        return why_not
    try:
        with transaction.atomic():
            seats.take(roster, member, pick)
    except Refusal as refusal:
        return str(refusal)
    return ""


def carry_into(battle: Battle, seat: Seat) -> None:
    """However and whenever they join, so that leaving and coming back heals nothing."""
    expedition = None if seat.npc else Expedition.objects.of_battle(battle)
    if expedition and (traveller := expedition.party.get(seat.character_id)):
        if traveller.carried.out:
            raise Refusal(f"{seat.name} is {traveller.carried.out}, and cannot fight until the party rests.")
        _set_carried(seat, traveller.carried)


@transaction.atomic
def rest(battle: Battle, member: Member, now: datetime) -> list[Member]:
    """Returns whoever has yet to agree. With nobody, the party has rested."""
    battle.community.lock()
    if (expedition := Expedition.objects.of_battle(battle)) is None:
        raise Refusal("The party has already rested.")
    if not (member.is_gm or member in expedition.members):
        raise PermissionDenied("Only the party, or a GM, decides on a rest.")
    if expedition.latest.status == Status.RUNNING:
        raise Refusal(f"The party cannot rest until {expedition.latest} is over.")
    asks_again = member.pk in expedition.wanting_rest
    expedition.wanting_rest = sorted({*expedition.wanting_rest, member.pk})
    needed = [] if expedition.is_referee(member) else expedition.yet_to_agree
    expedition.battles.redraw()
    if not needed:
        _end(expedition, member, now)
    elif not asks_again:
        REQUESTS.hit(member.pk, now)
        tell_about(expedition.latest, needed, f"{member.name} asks for a rest.")
    expedition.save()
    return needed


def _end(expedition: Expedition, member: Member, now: datetime) -> None:
    expedition.rested_at, latest = now, expedition.latest
    _tell(expedition, f"{latest}: the party has rested.", latest, but=member)
    if latest.status == Status.GATHERING:
        for seat in latest.seats.all():
            _set_carried(seat, None)
        expedition.legs.filter(battle=latest).delete()


def before_change(battle: Battle, now: datetime, *, still_over: bool) -> None:
    """A next battle that is only gathering is called off if the ending that it follows is undone."""
    expedition = Expedition.objects.filter(legs__battle=battle).first()
    following = expedition.battles.filter(leg__gt=battle.leg.pk).first() if expedition else None
    if following and following.started:
        raise Refusal(
            f"{following} has begun with what this battle left, so this one can no longer change. "
            "Correct the numbers there instead."
        )
    if expedition and following and not still_over:
        _tell(expedition, f"{following} is called off, because {battle} is not over after all.", battle)
        with writing(following, now) as ledger:
            following.challenges.all().delete()
            for seat in list(ledger.roster.seats):
                seats.give_up(ledger.roster, seat)
            lobby.cancel(ledger.battle)


def after_change(battle: Battle, now: datetime) -> None:
    """A correction reaches those who are already gathered for the next battle."""
    if (expedition := Expedition.objects.of_battle(battle)) is None:
        return
    expedition.wanting_rest = []
    expedition.save()
    if expedition.latest.status == Status.GATHERING:
        with writing(expedition.latest, now) as ledger:
            for seat in list(ledger.roster.seats):
                try:
                    carry_into(ledger.battle, seat)
                except Refusal:
                    seats.give_up(ledger.roster, seat)


def _set_carried(seat: Seat, carried: Carried | None) -> None:
    seat.entrant = stored.dumps(structs.replace(seat.read_entrant(), carried=carried))
    seat.save(update_fields=["entrant"])


def _tell(expedition: Expedition, text: str, about: Battle, but: Member | None = None) -> None:
    involved = filter(None, [*expedition.members, about.gm])
    notify([each.user for each in involved if each != but and each.is_active], text, about.get_absolute_url())
