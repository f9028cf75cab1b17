"""For odds: dice that are only added up are drawn as one, so that each total is tried once."""

from typing import Any

from pbpsite.dice.expressions import DicePool
from pbpsite.dice.formulas.running import Run
from pbpsite.rules.battle.play import Play

MOST_WAYS = 6**4


def run_in(game: Play[Any], subject: object) -> Run:
    """For a formula whose dice are this play's."""
    return _ByTotals(subject, game) if game.is_exhaustive else Run(subject, game.roll)


class _ByTotals(Run):
    __slots__ = ("game", "waiting")

    def __init__(self, subject: object, game: Play[Any]) -> None:
        waiting: list[int] = []
        self.game, self.waiting = game, waiting
        super().__init__(subject, lambda sides: waiting.pop() if waiting else game.roll(sides))

    def roll(self, pool: DicePool) -> int:
        count, sides = min(pool.count * self.times, self.dice_left), pool.sides

        def faces(way: int) -> list[int]:
            return [(way - 1) // sides**place % sides + 1 for place in range(count)]

        if count > 1 and pool == DicePool(pool.count, sides) and 1 < sides**count <= MOST_WAYS:
            self.waiting += faces(self.game.roll(sides**count, lambda way: sum(faces(way))))
        return super().roll(pool)
