"""A profile: a Trainee's stats and powers, or a ship's figures."""

from typing import Annotated

from msgspec import Struct, field, structs

from pbpsite.rules.catalog.amounts import AmountField
from pbpsite.rules.inputs.declared import fields_of, group_of
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Rows, Text
from pbpsite.rules.numbers import capitalised, count, signed
from pbpsite.rules.systems.trainee.stats import STATS

MOST_POWERS = 40
ROLLS = {"magic": "Magic", "strength": "Strength", "none": "No roll"}
OWN, SHIP = "Stats", "For a ship"


class Changes(Struct):
    hp: Annotated[int, Number("HP", -999, 999)] = 0
    strength: Annotated[int, Number("Strength", -999, 999)] = 0
    defense: Annotated[int, Number("Defense", -999, 999)] = 0
    magic: Annotated[int, Number("Magic", -999, 999)] = 0
    stamina: Annotated[int, Number("Stamina", -999, 999)] = 0

    @property
    def stats(self) -> dict[str, int]:
        return {key: by for key in STATS if (by := getattr(self, key))}


CHANGES = group_of(Changes, "Changes to the target", help="Such as Defense -5, or HP 6 to heal.")
DICE = AmountField(
    "Extra dice", names=STATS, advanced=True, help="Such as 1d6. Added to its damage, or else its healing."
)
CONDITION = Text("Condition", advanced=True, help="A name to show on the target, such as Blinded.")
TURNS = Number("Turns", 1, 99, advanced=True, help="For stat changes and a condition. Blank for all battle.")


class Power(Struct):
    name: Annotated[str, Text("Name")]
    stamina: Annotated[int, Number("Stamina cost", 0, 999)] = 0
    damage: Annotated[bool, Flag("Deals damage", help="(d20 + the stat that it rolls with) / 4.")] = False
    modifies: Annotated[Changes, CHANGES] = field(default_factory=Changes)
    dice: Annotated[str, DICE] = ""
    condition: Annotated[str, CONDITION] = ""
    turns: Annotated[int | None, TURNS] = None
    roll: Annotated[str, Choice("Rolls with", ROLLS, advanced=True)] = "magic"
    most_targets: Annotated[int, Number("Most targets", 1, 99, advanced=True)] = 1

    @property
    def heals(self) -> bool:
        return self.modifies.hp > 0 and not self.damage

    @property
    def harmful(self) -> bool:
        return self.damage or min(structs.astuple(self.modifies)) < 0

    @property
    def helpful(self) -> bool:
        return not self.harmful and max(structs.astuple(self.modifies)) > 0

    @property
    def summary(self) -> str:
        """What it does, such as "Deals damage, Defense -5, for 2 turns"."""
        changes = {each.label: getattr(self.modifies, key) for key, each in fields_of(Changes).items()}
        parts = [
            "deals damage" if self.damage else "",
            *(f"{label} {signed(by)}" for label, by in changes.items() if by),
            self.dice and f"adds {self.dice}",
            self.condition and f"leaves the target {self.condition}",
            f"for {count(self.turns, 'turn')}" if self.turns else "",
            f"up to {self.most_targets} targets" if self.most_targets > 1 else "",
            {"strength": "rolls with Strength", "none": "needs no roll"}.get(self.roll, ""),
        ]
        return capitalised(", ".join(filter(None, parts)) or "its effect is narrated") + "."


POWER = group_of(Power, "Power", optional=True)
MODIFIER = Number(
    "Power modifier", -999, 999, section=SHIP, blank_word="auto", help="Leave blank for a quarter of Power."
)


def _stat(label: str, use: str, *aliases: str, section: str = OWN) -> Number:
    return Number(label, 0, 9999, help=use, section=section, aliases=aliases)


class Sheet(Struct):
    hp: Annotated[int, _stat("HP", "At 5 or less, Stamina halves.", "Hit Points", "Health")] = 0
    strength: Annotated[int, _stat("Strength", "Adds to attacks.", "Str", "Attack Power")] = 0
    defense: Annotated[int, _stat("Defense", "Softens weaker attackers.", "Def", "Defence")] = 0
    magic: Annotated[int, _stat("Magic", "Adds to spells.", "Mag", "Magic Power")] = 0
    stamina: Annotated[int, _stat("Stamina", "Pays for powers. At 0 you flee.", "Sta", "Stam")] = 0
    powers: Annotated[
        list[Power], Rows("Powers", POWER, most=MOST_POWERS, section="Powers", aliases=("Special Attacks",))
    ] = []
    ship: Annotated[
        bool, Flag("Ship", section=SHIP, help="For Gummi battles. A ship uses only HP and the figures below.")
    ] = False
    power: Annotated[int, _stat("Power", "The strength of its cannon fire.", section=SHIP)] = 0
    power_modifier: Annotated[int | None, MODIFIER] = None
    charge: Annotated[int, _stat("Charge", "Charged shots. Heartless ships have none.", section=SHIP)] = 0
