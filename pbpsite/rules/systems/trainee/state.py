"""A Trainee battle as plain data."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct, field

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import FighterWithHp, Hit, State
from pbpsite.rules.systems.trainee.settings import Settings
from pbpsite.rules.systems.trainee.sheets.sheet import Power, Sheet
from pbpsite.rules.systems.trainee.stats import SHOWN, modifier

MayFlee = Literal["exhausted", "allowed", "blocked"]


class Combatant(FighterWithHp, kw_only=True):
    sheet: Sheet
    powers: list[Power] = []  # the profile's, and any that a GM adds
    nearest: str = ""  # the ally that a GM has named for fumbles
    guard_until: int | None = None  # the last post that their guard covers, once that is known
    guard_banned: bool = False
    may_flee: MayFlee = field(default="exhausted", name="flight")  # its key in stored battles
    # HP and Stamina after the last action, to tell when a threshold has been crossed.
    last_hp: Fraction = Fraction(0)
    last_stamina: Fraction = Fraction(0)
    rush_ready: bool = True  # one adrenaline roll for each fall to low Stamina
    rush_waived: bool = False
    surplus: Fraction = Fraction(0)  # how far adrenaline has stretched Stamina beyond its base
    # For an enemy ship.
    encounter: int = 1
    gun_dead: bool = False

    def stat(self, key: str) -> int:
        return max(0, super().stat(key)) if key in SHOWN else super().stat(key)

    @property
    def stamina(self) -> Fraction:
        return self.pools["stamina"].now

    @property
    def exhausted(self) -> bool:
        return "stamina" in self.pools and not self.stamina

    @property
    def charge(self) -> int:
        return int(self.pools["charge"].now) if "charge" in self.pools else 0

    @property
    def power_modifier(self) -> int:
        chosen = self.sheet.power_modifier
        return modifier(self.stat("power")) if chosen is None else chosen


class Cannon(Struct):
    gunner: str = ""
    dead: bool = False


class Flight(Struct, kw_only=True):
    ship: str
    cannons: list[Cannon]
    repairer: str = ""
    encounter: int = 1
    attempt: int = 1
    escaped: bool = False


class Battle(State[Combatant, Hit], kw_only=True):
    settings: Settings
    post: int = 0  # counts posts; NPCs who move one after another share the GM's
    npc_posting: bool = False
    flight: Flight | None = None  # in a Gummi battle


Game = Play[Battle]
