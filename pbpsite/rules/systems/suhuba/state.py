"""What a Suhuba battle remembers, beyond what every battle does."""

from fractions import Fraction
from typing import ClassVar

from msgspec import Struct, field

from pbpsite.rules.battle import state
from pbpsite.rules.battle.play import Play
from pbpsite.rules.systems.suhuba.settings import Settings
from pbpsite.rules.systems.suhuba.sheets.sheet import Sheet
from pbpsite.rules.systems.suhuba.sheets.spells import Spell

# Kinds of effect
AILMENT, REPEL, AIDED, GUARD, BRACED, POWER = "ailment", "repel", "aided", "guard", "braced", "power"
# What an effect can take away
TURN, HALF_TURN, FOOTING = "turn", "half", "footing"


class Fighter(state.FighterWithHp, kw_only=True):
    sheet: Sheet
    initiative: int = 0
    steps: int = 0  # Moves away from melee: 0, 1 or 2
    far: bool = False  # changes only at either end, so half-way keeps the range that it came from
    thrown: bool = False
    granted: int = 0  # half actions from a GM, for this turn or else the next

    def uses_left(self, spell: Spell) -> int:
        return max(0, (spell.uses or 0) - self.used.get(spell.name, 0))


class Hit(state.Hit, kw_only=True):
    editable: ClassVar[dict[str, str]] = {"damage": "Damage", "sure": "Undodgeable damage"}

    sure: Fraction = Fraction(0)
    element: str = ""  # whose ailment it carries
    earned: bool = True  # the roll reached the target's defence


class Trip(Struct):
    source: str
    target: str
    total: int


class CleanDodge(Struct):
    attacker: str
    face: int


class Outlook(Struct):
    """Where taking everything that is due would leave the fighter whose turn it is."""

    out: bool = False
    losses: list[str] = []
    fallen: list[str] = []  # whoever else it would knock out, such as an ally who is aiding them


class Turn(Struct):
    """The open turn so far."""

    spent: int = 0  # half actions
    ticked: bool = False
    moved: bool = False
    retreated: bool = False
    struck: bool = False
    item_used: bool = False
    announced: list[str] = []  # entries used that take no action
    tripped: list[str] = []
    hurt_by: list[str] = []  # once for each hit that has not been countered
    clean_dodges: list[CleanDodge] = []
    outlook: Outlook = field(default_factory=Outlook)


class Battle(state.State[Fighter, Hit], kw_only=True):
    settings: Settings
    trips: list[Trip] = []
    now: Turn = field(default_factory=Turn)

    @property
    def duel(self) -> bool:
        return len(self.fighters) <= 2

    def trips_on(self, fighter: Fighter) -> list[Trip]:
        return [trip for trip in self.trips if trip.target == fighter.name]


Game = Play[Battle]
