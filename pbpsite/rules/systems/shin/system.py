"""Shin's declarations, and the hooks that the engine calls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Pool
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.inputs.fields import Fields, Flag, Number, Several
from pbpsite.rules.numbers import Exact
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import System
from pbpsite.rules.systems.shin import powers
from pbpsite.rules.systems.shin.actions import offers, stances
from pbpsite.rules.systems.shin.catalog import ShinCatalog
from pbpsite.rules.systems.shin.combat import beasts, path, rounds
from pbpsite.rules.systems.shin.demo import DEMO
from pbpsite.rules.systems.shin.display import ShinDisplay
from pbpsite.rules.systems.shin.guide import guide
from pbpsite.rules.systems.shin.orders import Orders, answer
from pbpsite.rules.systems.shin.settings import LONGEST_FIELD, Settings
from pbpsite.rules.systems.shin.sheets.sheet import Sheet, ShinSheets
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working, noted


class Shin(System[Battle, Combatant]):
    key = "shin"
    name = "Shin"
    blurb = "Every attack hits: spend Dex on a combo of weapon moves and spells, then roll for a critical."
    assumed_defence = "the target's present stance"

    def __init__(self) -> None:
        self.State, self.Sheet, self.Settings, self.Orders = Battle, Sheet, Settings, Orders
        self.sheets, self.catalog, self.display = ShinSheets(), ShinCatalog(), ShinDisplay()

    def guide(self, settings: Settings) -> Guide:
        return guide(settings)

    def demo(self) -> Demo:
        return DEMO

    def joining(self, settings: Settings, sheet: Sheet, *, npc: bool) -> Fields:
        if not npc:
            return {}  # characters start at 0
        hint = "Characters start at 0." if settings.field else "It counts only if a GM sets a field."
        most = settings.field or LONGEST_FIELD
        return {
            "position": Number(
                "Position in feet", 0, most, default=0, help=hint, advanced=not settings.field
            ),
            "waiting": Flag("Waiting", help=beasts.WAITING),
        }

    def enlist(self, entrant: Entrant, sheet: Sheet, settings: Settings) -> Combatant:
        return Combatant(
            name=entrant.name,
            side=entrant.side,
            sheet=sheet,
            pools={"hp": Pool.full(sheet.hp), "sp": Pool.full(sheet.sp)},
            base=sheet.stats,
            position=entrant.options.get("position", 0),
            dormant=entrant.options.get("waiting", False),
        )

    def begin(self, play: Game) -> None:
        if length := play.state.settings.field:
            places = "; ".join(f"{who} at {feet}/{length}" for feet, who in path.line_up(play.state).items())
            play.say(f"The field is {length} ft long: {places}.")
        rounds.fix_order(play)

    def change_side(self, play: Game, fighter: Combatant, side: str) -> None:
        super().change_side(play, fighter, side)
        rounds.regroup(play.state, fighter)

    def admit(self, play: Game, fighter: Combatant) -> None:
        rounds.admit(play, fighter)

    def offers(self, state: Battle, fighter: Combatant) -> Iterator[Offer]:
        return offers.offers(self, state, fighter)

    def powers(self, state: Battle) -> Iterator[Offer]:
        return powers.powers(state)

    def turn_ends(self, play: Game, fighter: Combatant) -> None:
        effects.tick(play, fighter)

    def settle(self, play: Game) -> None:
        rounds.settle(play)

    def awaited(self, state: Battle) -> list[str]:
        return [] if state.needs_gm or state.winner is not None else list(state.acting)

    def hurt(
        self, play: Game, fighter: Combatant, amount: Exact, cause: str, working: Working = NO_WORKING
    ) -> None:
        if amount and fighter.at_zero == "kept":
            fighter.at_zero = ""
        super().hurt(play, fighter, amount, cause, working)
        if amount:
            beasts.wake(play, fighter)

    def review(self, play: Game, fighter: Combatant) -> None:
        if fighter.hp > 0 or not fighter.standing:
            fighter.at_zero = ""
            super().review(play, fighter)
        elif not fighter.sheet.undying:
            self.put_out(play, fighter, beasts.SLAIN if fighter.npc else self.out_at_zero)
        elif not fighter.at_zero:
            fighter.at_zero = "undecided"
            fall = f"{fighter.name} falls, but may not stay down."
            if fighter.hidden:
                play.say("The battle waits for a GM.", noted(fall, fighter))
            else:
                play.say(fall)

    def skip(self, play: Game, fighter: Combatant) -> None:
        stances.wait(play, fighter)

    def scenario_arguments(self, offer: Offer, given: dict[str, Any]) -> dict[str, Any]:
        """A file may list more enemies than a combo can reach."""
        aim, listed = offer.fields.get("targets"), given.get("targets")
        if offer.key in ("combo", "quick_combo") and isinstance(aim, Several) and listed:
            return given | {"targets": replace(aim, most=None).clean(listed)[: aim.most]}
        return given

    def standing_answer(self, state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
        return answer(state, fighter, orders)
