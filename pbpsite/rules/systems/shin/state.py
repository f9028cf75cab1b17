"""A Shin battle as plain data."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Struct

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter, FighterWithHp, Hit, State
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Text
from pbpsite.rules.numbers import count, show, signed
from pbpsite.rules.systems.shin.settings import Settings
from pbpsite.rules.systems.shin.sheets.moves import Move
from pbpsite.rules.systems.shin.sheets.sheet import STATS, Sheet
from pbpsite.rules.systems.shin.sheets.weapons import Weapon

DEFEND, FOCUS = "defend", "focus"  # kinds of effect


class Status(Struct):
    """What a move or a spell may leave on its target."""

    name: Annotated[str, Text("Name", help="Moves and spells that name it will inflict it.")]
    turns: Annotated[int | None, Number("Turns", 1, 99, help="Leave blank to last until it is ended.")] = None
    percent: Annotated[
        Fraction, Number("Damage in %", 0, 100, fractional=True, help="Of maximum HP, each turn.")
    ] = Fraction(0)
    loses_turn: Annotated[bool, Flag("The bearer loses those turns")] = False
    stat: Annotated[str | None, Choice("Stat that it changes", STATS)] = None
    by: Annotated[int, Number("Change to that stat", -999, 999, help="Such as -5.")] = 0

    @property
    def summary(self) -> str:
        parts = {
            f"{show(self.percent)}% of maximum HP a turn": self.percent,
            "cannot act": self.loses_turn,
            f"{STATS.get(self.stat or '')} {signed(self.by)}": self.by,
        }
        harm = ", ".join(part for part, applies in parts.items() if applies) or "nothing by itself"
        return f"{harm}, for {count(self.turns, 'turn')}" if self.turns else f"{harm}, until it is ended"


class Action(Struct):
    """A move that a GM has added to this battle."""

    move: Move
    users: list[str]  # everyone, if empty


class Combatant(FighterWithHp, kw_only=True):
    sheet: Sheet
    position: int = 0
    facing: dict[str, int] = {}  # for each enemy met at the same spot, the direction that they block
    dormant: bool = False  # a waiting monster
    at_zero: Literal["", "undecided", "kept"] = ""  # for a beast that may survive at 0 HP

    moved: bool = False
    acted: bool = False
    victims: list[str] = []  # a GM's choice for the Radius moves of this turn or the next


class Battle(State[Combatant, Hit], kw_only=True):
    settings: Settings
    phases: bool = False  # whole parties take turns, and not fighters by Dex
    acting: list[str] = []  # whose turns have begun and not ended: a party's can all be open at once
    due: list[str] = []  # whose turns are still to begin this round
    latecomers: list[str] = []  # those of `due` who cut in after the current turn
    actions: list[Action] = []
    statuses: list[Status] = []

    def has_turn(self, fighter: Fighter) -> bool:
        return fighter.name in self.acting

    def weapon_of(self, fighter: Combatant) -> Weapon:
        return self.settings.as_played(fighter.sheet.wielded)

    def moves_of(self, fighter: Combatant) -> list[Move]:
        added = [each.move for each in self.actions if not each.users or fighter.name in each.users]
        return list(
            {move.name: move for move in (*fighter.sheet.known_moves(self.settings), *added)}.values()
        )


Game = Play[Battle]
