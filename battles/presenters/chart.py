"""Each fighter's HP through a stretch of the battle, as lines to draw."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from battles import history
from battles.models import Battle
from battles.presenters.battlefield import COLOURS

SPAN = 200  # entries in one chart
WIDTH, HEIGHT = 600, 200
DASHES = 5  # of battle.css; with six colours, 30 lines differ


@dataclass(frozen=True)
class Series:
    name: str
    points: str
    style: str


@dataclass(frozen=True)
class Chart:
    first: int
    last: int
    top: int
    marker: int
    series: list[Series]
    pool: str


def hp_chart(battle: Battle, number: int, hidden: Collection[str]) -> Chart:
    first = max(0, min(number - SPAN // 2, battle.head - SPAN))
    last = min(battle.head, first + SPAN)
    life = battle.system.pool_to_heal()
    readings: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for at, state in history.replay(battle, first, last):
        for fighter in state["fighters"]:
            if life in fighter["pools"] and not fighter["owner"] and fighter["name"] not in hidden:
                readings[fighter["name"]].append((at, float(Fraction(fighter["pools"][life]["now"]))))
    if len(readings) > COLOURS:  # in a crowd, flat lines only hide the others
        readings = {name: line for name, line in readings.items() if len({hp for _, hp in line}) > 1}
    top = max((hp for line in readings.values() for _, hp in line), default=1) or 1

    def x(at: int) -> int:
        return WIDTH * (at - first) // max(1, last - first)

    def points(line: list[tuple[int, float]]) -> str:
        return " ".join(f"{x(at)},{HEIGHT - HEIGHT * hp / top:.0f}" for at, hp in line)

    series = [
        Series(name, points(line), f"colour-{index % COLOURS} dashes-{index % DASHES}")
        for index, (name, line) in enumerate(readings.items())
    ]
    return Chart(first, last, round(top), x(number), series, battle.system.display.pools.get(life, ""))
