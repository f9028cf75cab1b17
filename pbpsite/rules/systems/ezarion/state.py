"""An Ezarion battle as plain data."""

from fractions import Fraction
from typing import ClassVar, Literal

from msgspec import Struct

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import FighterWithHp, Hit, Rider, State
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheets.sheet import Sheet
from pbpsite.rules.working import Working

Term = tuple[int, str]  # a bonus and where it comes from


class Roll(Struct, kw_only=True):
    """A die and its modifiers, which a Luck re-roll keeps."""

    face: int
    bonus: int
    terms: str  # the bonus spelled out: " + 2 Strength + 1 Sabre"

    @property
    def total(self) -> int:
        return self.face + self.bonus

    def working(self, roller: "Combatant") -> Working:
        total = Working(self.bonus, self.terms).of(roller).on(self.face)
        return total if self.terms else total.then(", no modifier")


class Attack(Hit, kw_only=True):
    """One target's share of an attack.

    Until the defence, `damage` is a spell's own or what is added to a physical margin. Then it is the total.
    """

    editable: ClassVar[dict[str, str]] = {"total": "Attack total", "damage": "Fixed damage"}

    physical: bool
    bonuses: list[Term] = []  # where `damage` comes from
    total: int = 0
    sure: bool = False
    multiplier: Fraction = Fraction(1)
    stage: Literal["aim", "defence", "save"] = "aim"
    defence: str = ""  # "tank" or "dodge", once chosen
    open_roll: Roll | None = None  # this stage's roll, while its owner decides about Luck
    due: list[Rider] = []  # the effects that no save can stop any more; they land with the damage

    @property
    def title(self) -> str:
        return f"{self.source}'s {self.name}"

    @property
    def threats(self) -> list[Rider]:
        """The effects that it carries for its target."""
        return [rider for rider in self.riders if rider.on == self.target]


class Feat(Struct, kw_only=True):
    fighter: str
    name: str
    stat: str
    difficulty: int
    open_roll: Roll | None = None


class Proposal(Struct, kw_only=True):
    """A change that waits for the consent of other sides."""

    kind: Literal["swap", "house_rule", "lethal"]
    text: str
    undecided: list[str]  # sides
    agreed: list[str] = []  # fighters
    by: str = ""  # a fighter, or nobody for a GM
    weapons: list[str] = []
    rule: str = ""


class Combatant(FighterWithHp, kw_only=True):
    sheet: Sheet
    held: list[str] = []
    dropped: list[str] = []
    pairable: list[str] = []  # the weapons that may be dual-wielded
    last_hit_by: str = ""
    tickets: int = 0
    exempt: bool = False  # out when the fight became lethal, so never agreed to it
    fate: Literal["", "spared", "doomed", "escaped", "dead"] = ""
    wound: str = ""


class Battle(State[Combatant, Attack], kw_only=True):
    settings: Settings
    acted: bool = False  # the turn's action is spent; the turn ends when its attack has been answered
    proposed: bool = False  # one proposal a turn, so that asking cannot stall the battle
    proposal: Proposal | None = None
    feats: list[Feat] = []
    house_rules: list[str] = []


Game = Play[Battle]
