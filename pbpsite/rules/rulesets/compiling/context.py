"""What a formula's names are read from."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from pbpsite.dice.numbers import Number
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter, Rider


class Entry(Struct, kw_only=True):
    """What a catalog entry adds to the action that carries it. Its dice have been rolled."""

    bonus: int = 0
    sure: bool = False
    multiplier: Fraction = Fraction(1)
    damage: Fraction = Fraction(0)
    riders: list[Rider] = []


class Memory(Struct, kw_only=True, omit_defaults=True):
    """All that an action has chosen and named, which a question keeps for its answer."""

    title: str = ""
    picked: str = ""  # the list that `row` is from
    row: dict[str, Any] = {}
    values: dict[str, Any] = {}  # whole numbers, or fractions as text
    owners: dict[str, list[str]] = {}  # whose numbers each value came from
    dealt: int = 0
    entry: Entry | None = None

    def value(self, key: str) -> Number:
        found = self.values.get(key, 0)
        return found if isinstance(found, int) else Fraction(found)

    def keep(self, key: str, value: Number, owners: set[str]) -> None:
        self.values[key] = int(value) if value.denominator == 1 else str(value)
        self.owners[key] = sorted(owners)


class Context:
    """Bare names are those of `me`: the user of an action, the giver of an answer, a condition's bearer."""

    __slots__ = ("argument", "consulted", "me", "memory", "play", "round", "spelling", "targets", "user")

    def __init__(self, me: Fighter, round_: int = 0, play: Play[Any] | None = None) -> None:
        self.me = self.user = me
        self.round = round_
        self.play = play
        self.targets: list[Fighter] = []
        self.memory = Memory()
        self.argument: Number = 0
        self.consulted: set[tuple[str, str]] = set()  # each fighter's name with a stat or a condition
        self.spelling = False  # dice are written out for the roller, and not rolled

    @property
    def target(self) -> Fighter:
        return self.targets[0] if self.targets else self.me
