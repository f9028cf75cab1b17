"""The exact distribution of one dice term."""

import math
from collections import defaultdict
from collections.abc import Callable
from operator import add

from pbpsite.dice.chances.weights import Budget, T, bits, combined, mapped, summed
from pbpsite.dice.expressions import Condition, DicePool, Keep

CUT_OFF = 1_000_000  # Explosions are followed until going on is this many to one against.

Score = Callable[[int], int]
Hand = tuple[tuple[int, ...], int]


def pool_weights(pool: DicePool, budget: Budget) -> dict[int, int]:
    budget.spend(pool.sides * 5)
    target = pool.target
    score: Score = (lambda value: int(target.matches(value))) if target else int
    die = _after_rerolls(pool)
    if (least := pool.least) is not None:
        die = mapped(die, lambda value: max(value, least))
    if pool.explode and pool.explode.compound:
        die = _exploded({0: 1}, die, pool, add, budget)
    elif pool.explode and pool.keep:
        return _kept_after_exploding(die, pool, pool.keep, score, budget)
    elif pool.explode:
        chain = _exploded({0: 1}, die, pool, lambda total, value: total + score(value), budget)
        return summed(chain, pool.count, budget)
    if pool.keep:
        return _kept(die, pool.count, pool.keep, score, budget)
    return summed(mapped(die, score), pool.count, budget)


def matching_faces(pool: DicePool, condition: Condition) -> int:
    return sum(map(condition.matches, pool.values))


def explosion_depth(pool: DicePool) -> int:
    """How many times in a row a die is allowed to explode."""
    faces = matching_faces(pool, pool.explode.when) if pool.explode else 0
    return math.ceil(math.log(CUT_OFF, pool.sides / faces)) if faces else 0


def _after_rerolls(pool: DicePool) -> dict[int, int]:
    if not pool.reroll:
        return dict.fromkeys(pool.values, 1)
    matches = pool.reroll.when.matches
    if not pool.reroll.once:
        return {value: 1 for value in pool.values if not matches(value)}
    again = matching_faces(pool, pool.reroll.when)
    return {value: again + (0 if matches(value) else pool.sides) for value in pool.values}


def _exploded(
    states: dict[T, int],
    first: dict[int, int],
    pool: DicePool,
    add_face: Callable[[T, int], T],
    budget: Budget,
) -> dict[T, int]:
    """The states after one more die and all its explosions."""
    depth, faces = explosion_depth(pool), first
    effort = 5 + (pool.keep.number // 2 if pool.keep else 0)  # A state may hold that many dice.
    done: dict[T, int] = {}
    for level in range(depth + 1):
        when = pool.explode.when if pool.explode and level < depth else None
        going = {value: weight for value, weight in faces.items() if when and when.matches(value)}
        stopping = {value: weight for value, weight in faces.items() if value not in going}
        budget.spend(len(done) * effort + 3 * len(faces), bits(done))
        # Runs that ended earlier are put over the same denominator as those that drew this die.
        done = {state: weight * pool.sides for state, weight in done.items()}
        for state, weight in combined(states, stopping, add_face, budget, effort).items():
            done[state] = done.get(state, 0) + weight
        states = combined(states, going, add_face, budget, effort)
        faces = dict.fromkeys(pool.values, 1)
    return done


def _kept_after_exploding(
    first: dict[int, int], pool: DicePool, keep: Keep, score: Score, budget: Budget
) -> dict[int, int]:
    """The number of dice varies, so follow the few that are picked out, and the score of the rest."""
    keeping, highest = keep.kind[0] == "k", keep.kind[1] == "h"

    def add_face(hand: Hand, value: int) -> Hand:
        picked, rest = sorted((*hand[0], value), reverse=highest), hand[1]
        if len(picked) > keep.number:
            passed_over = picked.pop()
            rest += 0 if keeping else score(passed_over)
        return tuple(picked), rest

    hands: dict[Hand, int] = {((), 0): 1}
    for _ in range(pool.count):
        hands = _exploded(hands, first, pool, add_face, budget)
    return mapped(hands, lambda hand: sum(map(score, hand[0])) if keeping else hand[1])


def _kept(die: dict[int, int], count: int, keep: Keep, score: Score, budget: Budget) -> dict[int, int]:
    """Goes through the values from the kept end, deciding how many of the dice show each."""
    ranks = keep.ranks(count)
    wanted, later = len(ranks), sum(die.values())
    size = int(count * math.log2(later))
    budget.spend(len(die) * wanted * wanted * 5, size)
    done: dict[int, int] = defaultdict(int)
    by_placed: list[dict[int, int]] = [defaultdict(int) for _ in range(wanted)]
    by_placed[0][0] = 1
    for value in sorted(die, reverse=ranks.start > 0):
        weight, worth = die[value], score(value)
        later -= weight
        for placed in reversed(range(wanted)):
            totals, free, needed = by_placed[placed], count - placed, wanted - placed
            budget.spend(len(totals) * needed, size)
            ways = [math.comb(free, showing) * weight**showing for showing in range(needed)]
            too_few = sum(way * later ** (free - showing) for showing, way in enumerate(ways))
            enough = (weight + later) ** free - too_few
            for total, chance in totals.items():
                done[total + needed * worth] += chance * enough
                for showing in range(1, needed):
                    by_placed[placed + showing][total + showing * worth] += chance * ways[showing]
    return done
