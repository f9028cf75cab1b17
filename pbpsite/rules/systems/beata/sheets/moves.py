"""Every move, with its limits."""

from dataclasses import KW_ONLY, dataclass

from pbpsite.rules.systems.beata.sheets import charts


@dataclass(frozen=True)
class Move:
    key: str
    name: str
    _: KW_ONLY
    rank: str = "gift"
    level: int = 1  # the lowest that can use it
    damages: bool = False
    stuns: bool = False
    weapon: bool = False
    once: bool = False  # in a fight
    not_twice: bool = False  # in a row
    every: int = 0  # the cooldown, in the user's own turns
    turns: int = 0  # how long its effect lasts


GIFT = (
    Move("standard", "Standard Attack", level=3, damages=True),
    Move("power", "Power Attack", level=3, damages=True),
    Move("multi", "Multi Attack", level=3, damages=True),
    Move("ace", "Ace Attack", level=3, damages=True, once=True),
    Move("drain", "Draining", level=2, damages=True, every=5),
    Move("status", "Status Infliction", level=2, turns=5),
    Move("immobilize", "Immobilization", level=2, stuns=True, not_twice=True, turns=1),
    Move("weaken", "Weakening", level=2, turns=5),
    Move("dazzle", "Dazzle", level=2, not_twice=True, turns=3),
    Move("mind", "Mind Alteration", level=2),
    Move("heal", "Healing"),
    Move("protect", "Protection", not_twice=True),
    Move("redirect", "Redirection", every=3),
    Move("evade", "Evasion", once=True, turns=5),
    Move("accuracy", "Accuracy Boost", turns=2),
    Move("boost", "Physical Boost", turns=5),
    Move("environment", "Environmental Change", turns=5),
    Move("summon_big", "Big Summoning", level=2, once=True),
    Move("summon_small", "Small Summoning", level=2),
    Move("transform", "Transformation"),
)
MARTIAL = (
    Move("slash", "Slash", rank="martial", damages=True, weapon=True),
    Move("lunge", "Lunge", rank="martial", damages=True, weapon=True),
    Move("bash", "Bash", rank="martial", damages=True, weapon=True),
    Move("ranged", "Ranged", rank="martial", damages=True, weapon=True),
    Move("physical", "Physical", rank="martial", damages=True),
    Move("cheap", "Cheap", rank="martial", stuns=True, not_twice=True, turns=1),
    Move("block", "Block", rank="martial", not_twice=True),
    Move("dodge", "Dodge", rank="martial"),
)
MOVES = {move.key: move for move in (*GIFT, *MARTIAL)}

GIFT_ATTACKS = ("standard", "power", "multi", "ace", "drain")
MARTIAL_ATTACKS = ("slash", "lunge", "bash", "ranged", "physical", "cheap")
HINDRANCES = ("status", "immobilize", "weaken", "dazzle", "mind")
DEFENCES = ("block", "dodge", "protect", "redirect")
# These reach an ally only if the gift fits. Healing and Protection always can.
ALLY_IF_IT_FITS = ("evade", "drain", "accuracy", "boost")


def names(*keys: str) -> dict[str, str]:
    return {key: MOVES[key].name for key in keys}


GIFT_NAMES = names(*(move.key for move in GIFT))


def limit(move: Move) -> str:
    if move.once:
        return "once a fight"
    if move.every:
        return f"once in {move.every} turns"
    return "not twice in a row" if move.not_twice else ""


def recoil(move: Move, gift: int) -> int:
    recoils = move.key == "power" or (move.key == "ace" and gift == charts.ACE_RECOILS_AT)
    return charts.RECOIL if recoils else 0
