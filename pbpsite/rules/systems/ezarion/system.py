"""Ezarion's declarations, and the flow of a turn: act, wait for every answer, then move on."""

from collections.abc import Iterator, Sequence
from typing import Any

from pbpsite.rules.battle import effects, stored, turns
from pbpsite.rules.battle.state import Effect, Pool
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.inputs.fields import Fields
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import System
from pbpsite.rules.systems.ezarion import powers
from pbpsite.rules.systems.ezarion.actions import asks, offers, proposals
from pbpsite.rules.systems.ezarion.catalog import EzarionCatalog
from pbpsite.rules.systems.ezarion.combat import defence, fates, hands
from pbpsite.rules.systems.ezarion.demo import DEMO
from pbpsite.rules.systems.ezarion.display import EzarionDisplay
from pbpsite.rules.systems.ezarion.guide import guide
from pbpsite.rules.systems.ezarion.orders import Orders, answer, usual
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheets.rules import EzarionSheets
from pbpsite.rules.systems.ezarion.sheets.sheet import Sheet
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game


class Ezarion(System[Battle, Combatant]):
    key = "ezarion"
    name = "Ezarion"
    blurb = "Opposed rolls: tank or dodge each attack, save against its effects, and trust to Luck."
    assumed_defence = "the target's better defence, and no Luck"

    def __init__(self) -> None:
        self.State, self.Sheet, self.Settings, self.Orders = Battle, Sheet, Settings, Orders
        self.sheets, self.catalog, self.display = EzarionSheets(), EzarionCatalog(), EzarionDisplay(self)

    def guide(self, settings: Settings) -> Guide:
        return guide(settings)

    def demo(self) -> Demo:
        return DEMO

    def scenario_settings(self, given: dict[str, Any]) -> dict[str, Any]:
        """A file need not mark its area attacks."""
        return {"most_targets": 99} | given

    def scenario_sheet(self, given: dict[str, Any]) -> dict[str, Any]:
        """Nor its sidearms: every one-handed weapon is one."""
        sheet = read(Sheet, given)
        for weapon in sheet.weapons:
            weapon.sidearm |= not weapon.two_handed
        return given | {"weapons": stored.plain(sheet.weapons)}

    def joining(self, settings: Settings, sheet: Sheet, *, npc: bool) -> Fields:
        return hands.field(sheet, hands.that_fit(sheet.weapons)) if len(sheet.weapons) > 1 else {}

    def enlist(self, entrant: Entrant, sheet: Sheet, settings: Settings) -> Combatant:
        if sheet.dead:
            raise Refusal(f"{entrant.name} is dead, and cannot fight.")
        held = entrant.options.get("held", hands.that_fit(sheet.weapons))
        hands.check(sheet, held)
        return Combatant(
            name=entrant.name,
            side=entrant.side,
            sheet=sheet,
            pools={"hp": Pool.full(sheet.most_hp(settings)), "mana": Pool.full(sheet.most_mana(settings))},
            base=sheet.points,
            effects=_armour(sheet),
            held=held,
            pairable=[weapon.name for weapon in sheet.weapons if not weapon.two_handed],
            tickets=sheet.death_tickets,
        )

    def begin(self, play: Game) -> None:
        def roll(fighter: Combatant) -> int:
            face = play.roll(state.settings.die)
            play.say(f"{fighter.name} rolls {face} for turn order.")
            return face

        state = play.state
        rolled = state.settings.mode == "dice" and state.settings.order == "rolled"
        fighters = turns.ranked(state.fighters, roll, roll) if rolled else state.fighters
        turns.set_order(play, fighters)

    def offers(self, state: Battle, fighter: Combatant) -> Iterator[Offer]:
        return offers.offers(state, fighter)

    def powers(self, state: Battle) -> Iterator[Offer]:
        return powers.powers(state)

    def turn_starts(self, play: Game, fighter: Combatant) -> None:
        play.state.acted = play.state.proposed = False
        if turns.announce_loss(play, fighter):
            turns.end_turn(play)

    def turn_ends(self, play: Game, fighter: Combatant) -> None:
        effects.tick(play, fighter)

    def settle(self, play: Game) -> None:
        state = play.state
        # A winning blow ends the fight at once, before the winner's own poison can tick.
        state.winner = self.winner(state)
        if state.winner is None:
            fates.reopen(state)
            _drop_what_is_moot(play)
            if state.pending or state.questions:
                return
            if state.acted:
                turns.end_turn(play)
            turns.move_on(play)
        if state.winner is None:
            _drop_what_is_moot(play)
        else:
            state.pending, state.feats, state.proposal = [], [], None

    def awaited(self, state: Battle) -> list[str]:
        return list(asks.asks(state))

    def skip(self, play: Game, fighter: Combatant) -> None:
        offers.skip(play, fighter)

    def may_move(self, state: Battle, fighter: Combatant) -> bool:
        return asks.asked(state, fighter) == "turn"

    def usual_orders(self, settings: Settings) -> Orders:
        return usual(settings)

    def standing_answer(self, state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
        return answer(state, fighter, orders)

    def foresee(self, play: Game, hits: Sequence[Attack]) -> None:
        defence.foresee(play, hits)


def _armour(sheet: Sheet) -> list[Effect]:
    """Armour never changes in a battle, so each working piece is a lasting effect."""
    pieces = sheet.working_armour
    return [Effect(name=piece.name, kind="armour", stats=piece.bonuses, passive=True) for piece in pieces]


def _drop_what_is_moot(play: Game) -> None:
    """Whoever is out decides nothing more, though an attack that they have already rolled still arrives."""
    state = play.state
    state.pending = [attack for attack in state.pending if state[attack.target].standing]
    state.feats = [feat for feat in state.feats if state[feat.fighter].standing]
    proposals.drop_if_moot(play)
    for attack in state.pending:
        if attack.stage == "aim" and not state[attack.source].standing:
            attack.stage, attack.open_roll = "defence", None
