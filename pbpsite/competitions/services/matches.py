"""Deciding matches, taking decisions back, and moving a tournament on."""

from datetime import datetime

from django.db import transaction

from battles.models import Battle
from battles.services.log.entry_context import EntryContext
from pbpsite.communities.models import Member
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Bout, Competitor, Match, MatchOutcome, Stage, Tournament
from pbpsite.competitions.services import rooms
from pbpsite.notifications.services.notices import announce, tell_about
from pbpsite.rules.problems import Refusal

MOST_DRAWS = 3


def locked(tournament: Tournament) -> Bracket:
    """As it stands now, and will until the transaction ends."""
    tournament.community.lock()
    return Bracket(Tournament.objects.select_related("community", "organiser__user").get(pk=tournament.pk))


def tell_all(bracket: Bracket, news: str) -> None:
    tournament = bracket.tournament
    tell_about(tournament, [*(each.member for each in bracket.competitors), tournament.organiser], news)
    announce(tournament.community, f"{tournament}: {news}", tournament.get_absolute_url())


def advance(tournament: Tournament, now: datetime) -> None:
    """All is read again after each step, since a room that opens may end at once and come back here."""
    while (bracket := locked(tournament)).tournament.stage == Stage.RUNNING:
        undecided = [match for match in bracket.matches if not match.outcome]
        if not undecided:
            _set_stage(bracket, Stage.OVER)
            tell_all(bracket, f"it is over. {bracket.summary}." if bracket.champions else "nobody has won.")
        elif not any(_step(bracket, match, now) for match in undecided):
            return


def _step(bracket: Bracket, match: Match, now: datetime) -> bool:
    """Whether there was anything to do."""
    tournament, present = bracket.tournament, [each for each in match.pair if not each.gone]
    is_due = all(each.outcome for each in bracket.before(match))
    if len(present) < 2 and (is_due or len(match.pair) == 2):
        _walk_over(bracket, match, next(iter(present), None), now)
    elif not is_due or match.battle_id or match.problem:
        return False
    elif unfit := [each for each in present if not rooms.is_in_play(each.member, each.character)]:
        for competitor in unfit:
            drop(competitor, "could no longer fight")
            tell_about(tournament, [competitor.member], f"{competitor} can no longer fight, and is out.")
    else:
        try:
            rooms.open_room(bracket, match, now)
        except Refusal as refusal:
            _ask_for_ruling(bracket, match, "Could not begin", str(refusal))
        else:
            news = f"your match, {match}, has begun."
            tell_about(tournament, [each.member for each in present], news)
    return True


def drop(competitor: Competitor, why: str) -> None:
    competitor.gone = why
    competitor.save(update_fields=["gone"])


def _walk_over(bracket: Bracket, match: Match, winner: Competitor | None, now: datetime) -> None:
    _decide(bracket, match, MatchOutcome.WALKOVER if len(match.pair) == 2 else MatchOutcome.BYE, winner)
    why = " ".join(f"{each} {each.gone}." for each in match.pair if each.gone)
    if winner:
        tell_about(bracket.tournament, [winner.member], f"{winner} has a {match.outcome}. {why}".strip())
    rooms.close_room(match.battle, winner, EntryContext(None, reason=why), now, forfeit=True)


def _decide(bracket: Bracket, match: Match, outcome: str, winner: Competitor | None) -> None:
    """A blank outcome makes it undecided again."""
    match.outcome, match.winner, match.problem = outcome, winner, ""
    match.save()
    if following := bracket.after(match):
        setattr(following, "second" if match.place % 2 else "first", winner)
        following.save()


def _ask_for_ruling(bracket: Bracket, match: Match, problem: str, details: str = "") -> None:
    match.problem = f"{problem}, so a GM must rule"
    match.save()
    members = [*bracket.tournament.gms, *(each.member for each in match.pair)]
    tell_about(bracket.tournament, members, f"{match}. {match.problem}. {details}".strip())


def _set_stage(bracket: Bracket, stage: Stage) -> None:
    bracket.tournament.stage = stage
    bracket.tournament.save(update_fields=["stage"])


def _take_back(bracket: Bracket, match: Match, now: datetime) -> None:
    """Its decision, and all that followed from that."""
    if match.outcome and (following := bracket.after(match)):
        _take_back(bracket, following, now)
        _make_void(bracket, following, list(following.bouts.filter(void=False)), now)
        following.battle = None
    _decide(bracket, match, "", None)
    _set_stage(bracket, Stage.RUNNING)


def _make_void(bracket: Bracket, match: Match, bouts: list[Bout], now: datetime) -> None:
    for bout in bouts:
        rooms.make_void(bout, now)
        news = f"{bout} does not count, because an earlier result was taken back."
        tell_about(bracket.tournament, [each.member for each in match.pair], news)


def before_change(battle: Battle, by: set[int], now: datetime, *, result_changes: bool) -> None:
    """A battle whose result changes is its match's battle again, and the match is open."""
    if (bout := Bout.objects.filter(battle=battle).first()) is None:
        return
    if bout.void:
        raise Refusal("This battle was called off by its tournament.")
    bracket = locked(bout.match.tournament)
    match = bracket.match(bout.match_id)
    if not result_changes or bracket.tournament.stage == Stage.CANCELLED:
        return
    gms = battle.community.members.gms().filter(pk__in=by)
    if match.outcome == MatchOutcome.RULED and all(why_not_rule(bracket, match, gm) for gm in gms):
        raise Refusal("A GM has ruled on this match, so only an impartial GM can change its battle's result.")
    _require_both(match)
    _take_back(bracket, match, now)
    _make_void(bracket, match, list(match.bouts.filter(void=False, pk__gt=bout.pk)), now)
    match.battle = battle
    match.save()


def _require_both(match: Match) -> None:
    for competitor in match.pair:
        if competitor.gone:
            raise Refusal(f"{competitor} {competitor.gone}, so this match cannot be opened again.")


def after_ending(battle: Battle, now: datetime) -> None:
    counting = Match.objects.filter(bouts__battle=battle, bouts__void=False)
    if (match := counting.filter(battle=battle, outcome="", problem="").first()) is None:
        return
    bracket = locked(match.tournament)
    if bracket.tournament.stage != Stage.RUNNING:
        return
    match = bracket.match(match.pk)
    if (winner := rooms.winner_of(match)) or not bracket.tournament.is_knockout:
        _decide(bracket, match, MatchOutcome.FOUGHT, winner)
    elif (draws := match.bouts.filter(void=False).count()) >= MOST_DRAWS:
        _ask_for_ruling(bracket, match, f"No winner in {draws} battles")
    else:
        match.battle = None  # so a replay opens
        match.save()
    advance(bracket.tournament, now)


@transaction.atomic
def rule(
    match: Match, gm: Member, winner: Competitor | None, reason: str, now: datetime, *, replay: bool = False
) -> None:
    """With no winner and no replay, a draw. A battle that is already over keeps its own result."""
    bracket = locked(match.tournament)
    match, tournament = bracket.match(match.pk), bracket.tournament
    if why_not := why_not_rule(bracket, match, gm):
        raise Refusal(why_not)
    if winner and winner not in match.pair:
        raise Refusal(f"{winner} is no longer in this match.")
    if replay:
        _require_both(match)
    elif winner is None and tournament.is_knockout:
        raise Refusal("A knockout's match needs a winner.")
    if winner is None or winner != match.winner:
        _take_back(bracket, match, now)
    _decide(bracket, match, MatchOutcome.RULED, winner)
    ruling = match.rulings.create(author=gm, winner=winner, replay=replay, reason=reason, time=now)
    rooms.close_room(match.battle, winner, EntryContext(gm, reason=reason), now)
    if replay:
        match.battle = None
        _decide(bracket, match, "", None)
    tell_about(
        tournament, [each.member for each in match.pair], f"{gm.name} rules on {match}. {ruling}. {reason}"
    )
    advance(tournament, now)


def why_not_rule(bracket: Bracket, match: Match, gm: Member) -> str:
    if bracket.tournament.stage == Stage.CANCELLED:
        return "This tournament was called off."
    if len(match.pair) < 2:
        return "This match does not have two competitors."
    if any(each.member == gm for each in match.pair):
        return "Another GM must rule on your own match."
    return ""
