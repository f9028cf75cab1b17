"""A community's readings of the guard, and the terms of one battle."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.fields import Choice, Flag, Text

MODES = {"foot": "On foot", "gummi": "Gummi flight: a crew and their ship against enemy ships"}
GUARD_LASTS = {"enemy_post": "Through the next enemy post", "next_post": "Through the very next post"}
PIERCE_DAMAGE = {"half_modifier": "Half the modifier", "half_strength": "Half the stat itself"}
LOCATION = Text("Location", 100, per_battle=True, help="Heads every post, as the rulebook asks.")


class Settings(Struct):
    mode: Annotated[str, Choice("Kind of battle", MODES, per_battle=True)] = "foot"
    location: Annotated[str, LOCATION] = ""
    guard: Annotated[bool, Flag("Allow guarding", help="The rulebook's Initiative Defend.")] = True
    guard_lasts: Annotated[str, Choice("A guard lasts", GUARD_LASTS, advanced=True)] = "enemy_post"
    pierce_damage: Annotated[str, Choice("Piercing a guard deals", PIERCE_DAMAGE, advanced=True)] = (
        "half_modifier"
    )
