"""Rating battles between players' characters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from battles.models import Battle, Seat, Status
from characters.models import BattleResult, Participation
from pbpsite.communities.models import Member
from pbpsite.competitions.models import Ladder, Rating, Score
from pbpsite.rules.problems import Refusal

STAKE, STEP, MOST_OPEN = 16, 25, 5
STAKES: dict[str, int] = {
    BattleResult.WON: STAKE,
    BattleResult.DRAW: 0,
    BattleResult.LOST: -STAKE,
    BattleResult.FORFEITED: -STAKE,
}
TALLIES = ["points", "won", "drawn", "lost"]


class RatedFighter(NamedTuple):
    character: str
    member: int
    side: str
    result: str | None  # None for an NPC


@transaction.atomic
def open_ladder(gm: Member, name: str, now: datetime, *, with_past: bool) -> Ladder:
    community = gm.community
    community.lock()
    if community.ladders.filter(closed=False).count() >= MOST_OPEN:
        raise Refusal(f"A community has at most {MOST_OPEN} ladders open. Close one first.")
    ladder = Ladder.objects.create(community=community, name=name, created_at=now)
    if with_past:
        _count(ladder, _rated(community.battles.all()), [])
    return ladder


@transaction.atomic
def close(ladder: Ladder) -> None:
    ladder.community.lock()
    Ladder.objects.filter(pk=ladder.pk).update(closed=True)


def follow(battle: Battle, *, just_ended: bool) -> None:
    """A result that has changed is counted afresh on the ladders that had it, even if they have closed."""
    scores = list(battle.scores.select_related("rating__ladder"))
    ladders = {score.rating.ladder for score in scores}
    ladders |= set(battle.community.ladders.filter(closed=False) if just_ended else ())
    if not ladders:
        return
    rated = _rated(Battle.objects.filter(pk=battle.pk))
    showings = rated.get(battle.pk, [])
    counted = {(score.rating.character_id, score.result) for score in scores}
    if counted == {(each.character, each.result) for each in showings}:
        return
    for score in scores:
        _take_back(score)
    for ladder in ladders:
        _count(ladder, rated, ladder.ratings.filter(character__in=[each.character for each in showings]))


def points_for(result: str, own: int, opponents: list[int]) -> int:
    """The bonus stays below the stake, so a win always gains and a loss always costs."""
    bonus = int((Fraction(sum(opponents), len(opponents)) - own) / STEP)
    return STAKES[result] + max(1 - STAKE, min(STAKE - 1, bonus))


def audit_ladder(ladder: Ladder) -> Iterator[str]:
    """Each rating is the sum of its scores, and each score a battle's result. Read it inside a snapshot."""
    scores = Score.objects.filter(rating__ladder=ladder).order_by("pk")
    record = Participation.objects.filter(
        battle_id=OuterRef("battle"), character=OuterRef("rating__character"), result=OuterRef("result")
    )
    ratings = ladder.ratings.in_bulk()
    sums = {pk: Rating() for pk in ratings}
    for score in scores.annotate(is_on_record=Exists(record)).iterator():
        sums[score.rating_id].count(score, 1)
        if not score.is_on_record or abs(score.points - STAKES[score.result]) >= STAKE:
            whose = ratings[score.rating_id].character_id
            yield f"Character {whose}: Its score for battle {score.battle_id} does not fit the result."
    for pk, rating in ratings.items():
        if any(getattr(rating, tally) != getattr(sums[pk], tally) for tally in TALLIES):
            yield f"Character {rating.character_id}: Its rating is not the sum of its scores."


def _rated(battles: QuerySet[Battle]) -> dict[str, list[RatedFighter]]:
    """In the order that they ended. Not those with an NPC, or with one member on two sides."""
    record = Participation.objects.filter(battle_id=OuterRef("battle"), character=OuterRef("character"))
    seats = Seat.objects.filter(battle__in=battles.filter(status=Status.OVER).exclude(bout__void=True))
    seats = seats.annotate(
        result=Subquery(record.values("result")), ended=Subquery(record.values("finished_at"))
    ).order_by("ended", "pk")
    found = defaultdict(list)
    for battle, *showing in seats.values_list("battle", *RatedFighter._fields):
        found[battle].append(RatedFighter(*showing))
    return {battle: showings for battle, showings in found.items() if _is_a_contest(showings)}


def _is_a_contest(showings: list[RatedFighter]) -> bool:
    sides = {each.member: each.side for each in showings}
    return len({*sides.values()}) > 1 and all(
        each.result and sides[each.member] == each.side for each in showings
    )


def _count(ladder: Ladder, rated: dict[str, list[RatedFighter]], known: Iterable[Rating]) -> None:
    ratings = {rating.character_id: rating for rating in known}
    fighting = dict.fromkeys(each.character for showings in rated.values() for each in showings)
    new = [Rating(ladder=ladder, character_id=pk) for pk in fighting if pk not in ratings]
    ratings |= {rating.character_id: rating for rating in Rating.objects.bulk_create(new)}
    scores = []
    for battle, showings in rated.items():
        before = {each: ratings[each.character].points for each in showings}
        for each in showings:
            rating, result = ratings[each.character], each.result or ""
            opponents = [points for other, points in before.items() if other.side != each.side]
            points = points_for(result, before[each], opponents)
            scores.append(Score(rating=rating, battle_id=battle, result=result, points=points))
            rating.count(scores[-1], 1)
    Score.objects.bulk_create(scores, batch_size=1000)
    Rating.objects.bulk_update(ratings.values(), TALLIES, batch_size=200)


def _take_back(score: Score) -> None:
    rating = score.rating
    rating.count(score, -1)
    score.delete()
    if rating.won or rating.drawn or rating.lost:
        rating.save(update_fields=TALLIES)
    else:
        rating.delete()
