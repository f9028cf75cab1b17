"""What each community decides for itself."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Rows
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import MOVES

MOST_SMALL_SUMMONS = 200
WEAR_HITS = {"sp_first": "SP first, then HP", "hp": "HP directly"}
STUN_LOCKS = {"allowed": "Allowed", "barred": "Barred: a turn must pass between stuns"}


class ChartRow(Struct):
    move: Annotated[str, Choice("Move", {key: MOVES[key].name for key in charts.ROWS})]
    level_1: Annotated[int | None, Number("Level 1", 1)] = None
    level_2: Annotated[int | None, Number("Level 2", 1)] = None
    level_3: Annotated[int | None, Number("Level 3", 1)] = None
    level_4: Annotated[int | None, Number("Level 4", 1)] = None
    level_5: Annotated[int | None, Number("Level 5", 1)] = None


class Settings(Struct):
    defence_uses_move: Annotated[
        bool,
        Flag(
            "A defence uses your move for the turn",
            help="The rulebook does not say, and it changes how long fights run. Ticked: you Block, Dodge, "
            "Protect or Redirect instead of attacking. Unticked: one free defence a turn, then your move.",
        ),
    ] = True
    recoil_and_status_hit: Annotated[str, Choice("Recoil and Status damage come off", WEAR_HITS)] = "sp_first"
    stun_lock: Annotated[
        str,
        Choice("Stun locks", STUN_LOCKS, help="Alternating Cheap and Immobilization can stun every turn."),
    ] = "allowed"
    small_summon_cap: Annotated[
        int, Number("Small summons at a time, for each summoner", 0, MOST_SMALL_SUMMONS, advanced=True)
    ] = 20
    chart: Annotated[
        list[ChartRow],
        Rows(
            "Changes to the damage charts",
            group_of(ChartRow, "Move", optional=True),
            most=len(charts.ROWS),
            advanced=True,
            help="A blank keeps the rulebook's number. A level that lacks the move still lacks it.",
        ),
    ] = []

    def amount(self, move: str, level: int) -> int:
        """What the chart gives, or 0 where it has nothing."""
        usual = (charts.ROWS[move][level - 1] or 0) if move in charts.ROWS else 0
        changes = (getattr(row, f"level_{level}") for row in reversed(self.chart) if row.move == move)
        return usual and next(filter(None, changes), usual)
