"""What a Beata battle keeps, beyond what every battle does."""

from fractions import Fraction

from msgspec import Struct, field

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import FighterWithHp, Hit, State
from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import MOVES
from pbpsite.rules.systems.beata.sheets.sheet import Sheet


class Turn(Struct, omit_defaults=True):
    """A fighter's open turn or, between turns, the next one: shielding spends it in advance."""

    moves: list[str] = []
    spent: str = ""  # what the move went on
    defended: bool = False
    dazzle_rolled: bool = False
    dazed: bool = False
    done: bool = False


class Combatant(FighterWithHp, kw_only=True):
    sheet: Sheet  # a summon's has no ranks and no moves
    turn: Turn = field(default_factory=Turn)
    last_moves: list[str] = []  # from the latest turn that had any
    just_stunned: bool = False
    form: str = ""
    barred: list[str] = []  # by a GM; a form keeps its moves, in case one is allowed again
    small: bool = False  # a summon that one hit destroys
    strength: int = 0  # what a summon strikes for
    may_strike: bool = False

    @property
    def allowed(self) -> list[str]:
        """The gift's moves, in any form."""
        return [key for key in self.sheet.allowed if key not in self.barred]

    def level(self, rank: str) -> int:
        return max(charts.LOWEST, min(charts.HIGHEST, self.stat(rank)))


class Attack(Hit, kw_only=True):
    move: str = ""  # blank for a summon's strike and a catalog entry
    master: str  # the attacker, or a summon's owner
    damages: bool = True
    direct: bool = False  # passes SP by
    blunted: bool = False  # an Ace that has already been through a Block or Protection
    tick: int = 0
    curable: bool = True
    mode: str = ""  # of a Mind Alteration
    heals: str = ""  # who gains from a Draining

    @property
    def side_damage(self) -> Fraction:
        return sum((rider.damage for rider in self.riders if rider.on == self.target), Fraction(0))

    @property
    def harm(self) -> Fraction:
        return self.damage + self.side_damage if self.riders else self.damage

    @property
    def stuns(self) -> bool:
        if self.move:
            return MOVES[self.move].stuns
        return any(rider.effect and rider.effect.loses and rider.on == self.target for rider in self.riders)


class Battle(State[Combatant, Attack], kw_only=True):
    settings: Settings

    def summons(self, owner: Combatant) -> list[Combatant]:
        return [each for each in self.fighters if each.owner == owner.name and each.standing]

    def master(self, fighter: Combatant) -> Combatant:
        return self[fighter.owner] if fighter.owner else fighter

    def present(self, name: str) -> Combatant | None:
        """By a name kept from earlier: a summon may since have been destroyed and forgotten."""
        return next((each for each in self.fighters if each.name == name and each.standing), None)


Game = Play[Battle]
