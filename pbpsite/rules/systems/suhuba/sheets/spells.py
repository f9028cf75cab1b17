"""The spell book, as tables."""

from dataclasses import dataclass
from fractions import Fraction

SLOTS = 5
FLARE_STRENGTH = Fraction(3, 4)


@dataclass(frozen=True)
class Level:
    uses: int
    life_uses: int
    targets: int | None


LEVELS = {
    "1": Level(uses=5, life_uses=1, targets=1),
    "2": Level(uses=7, life_uses=2, targets=3),
    "3": Level(uses=10, life_uses=3, targets=None),
    "mastery": Level(uses=25, life_uses=5, targets=None),
}


@dataclass(frozen=True)
class Status:
    """What an element's third die can bring."""

    name: str
    threat: str  # as in "8.5 and a burn"
    turns: int = 3
    stat: str = ""
    by: int = 0
    damage: int = 0
    paralyses: bool = False
    on_caster: bool = False


ELEMENTS = {
    "earth": Status("Broken Guard", "a broken guard", stat="defense", by=-2),
    "fire": Status("Burn", "a burn", damage=1),
    "ice": Status("Frozen", "a freeze", stat="speed", by=-2),
    "lightning": Status("Paralysis", "paralysis", turns=1, paralyses=True),
    "water": Status("Drenched", "a drenching", stat="attack", by=-1),
    "air": Status("Tailwind", "a tailwind", stat="speed", by=2, on_caster=True),
}
STATUS_NEEDS = {2: 18, 3: 17, 4: 15}  # by the caster's stage; Stage 1 has no status die


@dataclass(frozen=True)
class Buff:
    stats: tuple[str, ...]
    turns: int


HEALING_DIVISORS = {"heal": 5, "life": 2}
BUFFS = {"force": Buff(("attack", "magic"), 2), "wall": Buff(("defense",), 2), "speed": Buff(("speed",), 3)}
BUFF_NEEDS = {1: 11, 2: 16, 3: 20}  # the lowest total for each bonus
REPEL_NEEDS, REPEL_TURNS = 16, 5


@dataclass(frozen=True)
class Spell:
    key: str
    family: str
    uses: int | None
    targets: int | None

    @property
    def name(self) -> str:
        return self.key.title()

    @property
    def offensive(self) -> bool:
        return self.family in ELEMENTS or self is FLARE


def _spell(family: str, key: str, level: Level) -> Spell:
    if family == "life":
        return Spell(key, family, level.life_uses, 1)
    return Spell(key, family, level.uses, level.targets)


FLARE = Spell("flare", "flare", uses=None, targets=1)
SPELLS = {
    f"{family} {rank}": _spell(family, f"{family} {rank}", level)
    for family in (*ELEMENTS, *HEALING_DIVISORS, "repel", *BUFFS)
    for rank, level in LEVELS.items()
}
