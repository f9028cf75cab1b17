"""What each community decides for itself."""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.inputs.fields import Choice, Flag, Number

MOST_SMALL_SUMMONS = 200
WEAR_HITS = {"sp_first": "SP first, then HP", "hp": "HP directly"}
STUN_LOCKS = {"allowed": "Allowed", "barred": "Barred: a turn must pass between stuns"}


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
