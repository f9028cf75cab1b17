"""Rolls parsed notation with the dice that it is handed, and keeps every die for show."""

from msgspec import Struct

from pbpsite.dice.expressions import MAX_EXTRA_DICE, DicePool, Keep, Notation, Part, evaluate
from pbpsite.dice.numbers import Number
from pbpsite.dice.sources import Dice


class Die(Struct, gc=False):
    sides: int
    value: int
    faces: tuple[int, ...]  # Several if it exploded into itself.
    rerolled: tuple[int, ...] = ()  # Faces thrown away before those.
    fudge: bool = False
    exploded: bool = False
    raised: bool = False  # It counts for more than its face.
    kept: bool = True
    success: bool | None = None  # None unless the dice are counted.


class Result(Struct):
    expression: str
    total: Number
    groups: list[list[Die]]  # One list for each dice term.
    outcome: str = ""  # Such as "success vs 15", or the band reached.

    @property
    def dice(self) -> list[Die]:
        return [die for group in self.groups for die in group]


class Roll(Struct):
    results: list[Result]
    cut_short: bool

    @property
    def totals(self) -> list[Number]:
        return [result.total for result in self.results]

    @property
    def drawn(self) -> list[tuple[int, int]]:
        """Every (sides, face), in the order drawn."""
        dice = (die for result in self.results for die in result.dice)
        return [(die.sides, face) for die in dice for face in die.rerolled + die.faces]


def roll(notation: Notation, dice: Dice) -> Roll:
    roller = Roller(dice)
    results = [roller.result(part) for part in notation.parts for _ in range(part.repeats)]
    return Roll(results, roller.cut_short)


class Roller:
    __slots__ = ("cut_short", "dice", "extra_dice", "groups")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.extra_dice = 0
        self.cut_short = False
        self.groups: list[list[Die]] = []

    def result(self, part: Part) -> Result:
        self.groups = []
        total = evaluate(part.expression.tree, self.pool)
        outcome = part.outcome(total) if part.goal or part.bands else ""
        return Result(part.expression.text, total, self.groups, outcome)

    def pool(self, pool: DicePool) -> int:
        if pool.reroll or pool.explode or pool.fudge:
            group = [die for _ in range(pool.count) for die in self.explode(pool, self.first_die(pool))]
        else:
            sides = pool.sides
            group = [Die(sides, face, (face,)) for face in map(self.dice, [sides] * pool.count)]
        if pool.least is not None:
            for die in group:
                die.raised, die.value = die.value < pool.least, max(die.value, pool.least)
        self.groups.append(group)
        kept = _keep(group, pool.keep) if pool.keep else group
        if not pool.target:
            return sum([die.value for die in kept])
        for die in kept:
            die.success = pool.target.matches(die.value)
        return sum(1 for die in kept if die.success)

    def draw(self, pool: DicePool) -> Die:
        face = self.dice(pool.sides)
        return Die(pool.sides, pool.values[face - 1], (face,), fudge=pool.fudge)

    def first_die(self, pool: DicePool) -> Die:
        die, rerolled = self.draw(pool), []
        while pool.reroll and pool.reroll.when.matches(die.value) and self.take_extra_die():
            rerolled.append(die.faces[0])
            die = self.draw(pool)
            if pool.reroll.once:
                break
        die.rerolled = tuple(rerolled)
        return die

    def explode(self, pool: DicePool, first: Die) -> list[Die]:
        dice = [first]
        while pool.explode and pool.explode.when.matches(dice[-1].value) and self.take_extra_die():
            dice[-1].exploded = True
            dice.append(self.draw(pool))
        if not (pool.explode and pool.explode.compound):
            return dice
        first.value = sum(die.value for die in dice)
        first.faces = tuple(die.faces[0] for die in dice)
        return [first]

    def take_extra_die(self) -> bool:
        self.extra_dice += 1
        self.cut_short = self.extra_dice > MAX_EXTRA_DICE
        return not self.cut_short


def _keep(group: list[Die], keep: Keep) -> list[Die]:
    ranks = keep.ranks(len(group))
    ranked = sorted(group, key=lambda die: die.value)
    for die in ranked[: ranks.start] + ranked[ranks.stop :]:
        die.kept = False
    return ranked[ranks.start : ranks.stop]
