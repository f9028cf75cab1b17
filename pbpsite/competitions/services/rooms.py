"""What a tournament does to the battles of its matches. The site acts here, and no member."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import transaction

from battles.models import Battle, Kind, Status
from battles.models.battle import TITLE_LENGTH
from battles.rewards import services as rewards
from battles.services import moves, seats
from battles.services.automatic import chain
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import writing
from characters.models import BattleResult, Character, Participation
from pbpsite.communities.models import Member
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Bout, Competitor, Match, Tournament
from pbpsite.competitions.services import ladders
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import DRAW
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal


def _unsaved(tournament: Tournament) -> Battle:
    community, organiser = tournament.community, tournament.organiser
    return Battle(
        community=community,
        host=organiser,
        gm=organiser if organiser.is_gm else None,
        settings=stored.plain(stored.typed(community.settings, community.system.Settings)),
        deadline_hours=tournament.deadline_hours,
        at_deadline=tournament.at_deadline,
        **community.same_rules,
    )


def is_in_play(member: Member, character: Character) -> bool:
    """Even with a sheet that needs a change, which may be the doing of new rules."""
    today = member.characters.ready_to_fight().players().filter(pk=character.pk).first()
    return today is not None and not today.is_dead


def why_not_fight(tournament: Tournament, member: Member, character: Character) -> str:
    if not is_in_play(member, character):
        return f"{character} can no longer fight."
    return _unsaved(tournament).why_not_admit(character)


@transaction.atomic
def open_room(bracket: Bracket, match: Match, now: datetime) -> None:
    """It begins at once, so that its deadlines run. A refusal leaves nothing behind."""
    tournament, battle = bracket.tournament, _unsaved(bracket.tournament)
    stage = bracket.round_name(match.round).lower().removesuffix("s")
    replay = " replay" if match.bouts.filter(void=False).exists() else ""
    battle.title, battle.active_at = f"{tournament}, {stage}{replay}: {match}"[:TITLE_LENGTH], now
    battle.save(force_insert=True)
    match.bouts.create(battle=battle)
    Match.objects.filter(pk=match.pk).update(battle=battle)
    with writing(battle, now) as ledger:
        for competitor, side in zip(match.pair, "AB", strict=True):
            seats.take(ledger.roster, competitor.member, seats.Pick(competitor.character, side))
        entrants = [seat.read_entrant() for seat in ledger.roster.seats]
        start = partial(engine.start, ledger.system, battle.settings, entrants)
        ledger.play(Kind.START, EntryContext(None), start)
        chain.follow(ledger, b"")


def winner_of(match: Match) -> Competitor | None:
    winners = Participation.objects.filter(battle_id=match.battle_id or "", result=BattleResult.WON)
    found = [each for each in match.pair if winners.filter(character=each.character).exists()]
    return found[0] if len(found) == 1 else None


def close_room(
    battle: Battle | None,
    winner: Competitor | None,
    why: EntryContext,
    now: datetime,
    *,
    forfeit: bool = False,
) -> None:
    """Ends it if it is still under way. With `forfeit`, that is how the loser's record shows it."""
    if battle is None:
        return
    with writing(battle, now) as ledger:
        if ledger.battle.status != Status.RUNNING:
            return
        side = DRAW
        for seat in ledger.roster.seats:
            if winner and seat.character_id == winner.character_id:
                side = ledger.state[seat.name].side
            elif forfeit and winner:
                with suppress(Refusal):  # as while it is paused
                    moves.play(ledger, Kind.PROXY, why, Command(seat.name, engine.FORFEIT))
        if not ledger.system.has_ended(ledger.state):
            moves.play(ledger, Kind.POWER, why, Command(None, "end", {"winner": side}))


def make_void(bout: Bout, now: datetime) -> None:
    """Only while nobody has moved in it, even if it has ended in a walkover. It goes on nobody's record."""
    battle = bout.battle
    made = battle.entries.in_force().exclude(kind__in=[Kind.START, Kind.UNDO, Kind.NOTE])
    if made.exclude(kind__in=[Kind.PROXY, Kind.POWER], author=None).exists():
        raise Refusal(f"That would change {battle}, which is being fought. Undo it to its start first.")
    rewards.take_back(battle, now)
    bout.void = True
    bout.save()
    why = EntryContext(
        None, reason="The result that led to this battle was taken back, so it does not count."
    )
    close_room(battle, None, why, now)
    Participation.objects.filter(battle_id=battle.pk).delete()
    ladders.follow(battle, just_ended=False)
