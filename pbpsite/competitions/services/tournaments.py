"""Opening a tournament, signing up, the draw, leaving, and calling it off."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.rolls.services.free_rolls import roll_freely
from characters.models import Character
from pbpsite.communities.ids import new_id
from pbpsite.communities.models import Community, Member
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Competitor, Match, Stage, Tournament
from pbpsite.competitions.services import matches, pairing, rooms
from pbpsite.dice.notation import parse
from pbpsite.dice.proof import receipts
from pbpsite.notifications.services.notices import announce, tell_about
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit

NEW_TOURNAMENTS = RateLimit("new tournaments", times=12, per=timedelta(days=1))


@transaction.atomic
def open_tournament(gm: Member, now: datetime, **details: Any) -> Tournament:
    NEW_TOURNAMENTS.hit(gm.pk, now)
    tournament = Tournament.objects.create(community=gm.community, organiser=gm, created_at=now, **details)
    announce(gm.community, f"{tournament}: sign-up is open.", tournament.get_absolute_url())
    return tournament


@transaction.atomic
def sign_up(tournament: Tournament, member: Member, character: Character) -> None:
    tournament.community.lock()
    # Its last player's place would otherwise stand beside the new one.
    tournament.competitors.filter(character=character, number=None).exclude(member=member).delete()
    bracket = _signing_up(tournament)
    if any(each.member == member for each in bracket.competitors):
        raise Refusal("You have a place already. Withdraw to enter another character.")
    if len(bracket.competitors) >= tournament.places:
        raise Refusal(f"All {tournament.places} places are taken.")
    if why_not := rooms.why_not_fight(bracket.tournament, member, character):
        raise Refusal(why_not)
    tournament.competitors.create(member=member, character=character)


@transaction.atomic
def make_draw(tournament: Tournament, gm: Member, nonce: bytes, now: datetime) -> None:
    """One roll, whose signed label fixes the tournament and the list that its dice count down."""
    bracket = _signing_up(tournament)
    tournament, signed_up = bracket.tournament, bracket.competitors
    if len(signed_up) < 2:
        raise Refusal("A draw needs at least two competitors.")
    label = f"The draw of tournament {tournament.pk}, from list {bracket.fingerprint}"
    tournament.draw = roll_freely(
        gm, parse(pairing.dice_for(len(signed_up))), now, label=label, nonce=nonce
    ).roll
    faces = [face for _, face in receipts.read_body(tournament.draw.body).dice]
    numbered = dict(enumerate(pairing.drawn_order(signed_up, faces), 1))
    for number, competitor in numbered.items():
        competitor.number = number
    Competitor.objects.bulk_update(signed_up, ["number"])
    rounds = (pairing.knockout if tournament.is_knockout else pairing.round_robin)(len(signed_up))
    Match.objects.bulk_create(
        Match(
            tournament=tournament, round=n, place=place, first=numbered.get(one), second=numbered.get(other)
        )
        for n, pairs in enumerate(rounds, 1)
        for place, (one, other) in enumerate(pairs)
    )
    tournament.stage = Stage.RUNNING
    tournament.save(update_fields=["draw", "stage"])
    matches.tell_all(bracket, "the draw is made.")
    matches.advance(tournament, now)


@transaction.atomic
def withdraw(tournament: Tournament, competitor_id: int, member: Member, now: datetime) -> None:
    bracket = matches.locked(tournament)
    competitor = next((each for each in bracket.competitors if each.pk == competitor_id), None)
    if competitor is None or not bracket.is_still_in(competitor):
        raise Refusal("That competitor has no more matches to play.")
    if not may_withdraw(bracket, competitor, member):
        raise PermissionDenied("Only its player, or a GM who is not competing, can take a character out.")
    if member != competitor.member:
        tell_about(tournament, [competitor.member], f"{member.name} has taken {competitor} out.")
    _leave(bracket, competitor, "withdrew" if member == competitor.member else "was taken out by a GM", now)


def may_withdraw(bracket: Bracket, competitor: Competitor, member: Member | None) -> bool:
    impartial = (
        member is not None and member.is_gm and all(each.member != member for each in bracket.competitors)
    )
    return impartial or competitor.member == member


def follow_departure(member: Member, now: datetime) -> None:
    member.community.lock()
    Tournament.objects.filter(link_maker=member).update(link_code="", link_maker=None)
    for competitor in Competitor.objects.filter(member=member, gone=""):
        bracket = matches.locked(competitor.tournament)
        if bracket.is_still_in(competitor):
            _leave(bracket, competitor, "left the community", now)


def _leave(bracket: Bracket, competitor: Competitor, why: str, now: datetime) -> None:
    if bracket.tournament.stage == Stage.SIGN_UP:
        competitor.delete()
    else:
        matches.drop(competitor, why)
        matches.advance(bracket.tournament, now)


@transaction.atomic
def call_off(tournament: Tournament, gm: Member) -> None:
    """It stays listed, so a draw that someone disliked cannot vanish. Its battles go on as ordinary ones."""
    bracket = matches.locked(tournament)
    if not bracket.tournament.is_live:
        raise Refusal("This tournament has already ended.")
    Tournament.objects.filter(pk=tournament.pk).update(stage=Stage.CANCELLED)
    matches.tell_all(bracket, f"{gm.name} has called it off.")


def call_off_all(community: Community) -> None:
    """As it closes, or the members' leaving would open rooms and crown whoever left last."""
    community.tournaments.filter(stage__in=[Stage.SIGN_UP, Stage.RUNNING]).update(stage=Stage.CANCELLED)


def make_link(tournament: Tournament, gm: Member) -> None:
    """One that is there already is kept, since it may be in a forum."""
    Tournament.objects.filter(pk=tournament.pk, link_code="").update(link_code=new_id(), link_maker=gm)


def revoke_link(tournament: Tournament, code: str) -> None:
    Tournament.objects.filter(pk=tournament.pk, link_code=code).update(link_code="", link_maker=None)


def _signing_up(tournament: Tournament) -> Bracket:
    bracket = matches.locked(tournament)
    if bracket.tournament.stage != Stage.SIGN_UP:
        raise Refusal("The draw has been made." if bracket.matches else "This tournament was called off.")
    return bracket
