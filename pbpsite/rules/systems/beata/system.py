"""The hooks that the engine calls."""

from collections.abc import Iterable, Sequence

from pbpsite.rules.battle.state import Effect, Pool
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.numbers import Exact
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import System
from pbpsite.rules.systems.beata import powers
from pbpsite.rules.systems.beata.actions import offers
from pbpsite.rules.systems.beata.catalog import BeataCatalog
from pbpsite.rules.systems.beata.combat import health, mind, turn
from pbpsite.rules.systems.beata.combat.hits import land_pending
from pbpsite.rules.systems.beata.demo import DEMO
from pbpsite.rules.systems.beata.display import BeataDisplay
from pbpsite.rules.systems.beata.guide import guide
from pbpsite.rules.systems.beata.orders import Orders, answer, usual
from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.sheet import BeataSheets, Sheet
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant, Game, Turn
from pbpsite.rules.working import NO_WORKING, Working


class Beata(System[Battle, Combatant]):
    key = "beata"
    name = "Beata Academy"
    vitals = tuple(health.POOLS)
    blurb = "Gifts and martial moves with damage from a chart. Stamina soaks up hits before health does."
    revision = 2
    out_at_zero = "defeated"

    def __init__(self) -> None:
        self.State, self.Sheet, self.Settings, self.Orders = Battle, Sheet, Settings, Orders
        self.sheets, self.catalog, self.display = BeataSheets(), BeataCatalog(), BeataDisplay()

    def guide(self, settings: Settings) -> Guide:
        return guide(settings)

    def demo(self) -> Demo:
        return DEMO

    def enlist(self, entrant: Entrant, sheet: Sheet, settings: Settings) -> Combatant:
        pools = {pool: Pool.full(row[sheet.ranks[rank] - 1]) for pool, rank, row in charts.POOL_ROWS}
        return Combatant(name=entrant.name, side=entrant.side, sheet=sheet, pools=pools, base=sheet.ranks)

    def carries_effect(self, effect: Effect) -> bool:
        """A hold on the mind needs whoever holds it."""
        return super().carries_effect(effect) and effect.kind not in mind.MODES

    def offers(self, state: Battle, fighter: Combatant) -> Iterable[Offer]:
        return offers.offers(state, fighter)

    def offers_for(self, state: Battle, fighter: Combatant, key: str) -> Iterable[Offer]:
        return offers.offers_for(state, fighter, key)

    def powers(self, state: Battle) -> Iterable[Offer]:
        return powers.powers(state)

    def turn_starts(self, play: Game, fighter: Combatant) -> None:
        turn.start(play, fighter)

    def turn_ends(self, play: Game, fighter: Combatant) -> None:
        turn.end(play, fighter)

    def settle(self, play: Game) -> None:
        turn.settle(play)

    def winner(self, state: Battle) -> str | None:
        return turn.winner(state)

    def hurt(
        self, play: Game, fighter: Combatant, amount: Exact, cause: str, working: Working = NO_WORKING
    ) -> None:
        health.hurt(play, fighter, amount, cause, working)

    def put_out(self, play: Game, fighter: Combatant, why: str, *, gone: bool = False) -> None:
        """A summon never comes back, and none outlasts its owner."""
        fighter.turn = Turn()
        if fighter.owner:
            fighter.pools["hp"].take(fighter.hp)
            fighter.effects, gone = [], True
        super().put_out(play, fighter, why, gone=gone)
        for summon in play.state.summons(fighter):
            self.put_out(play, summon, "vanished")

    def skip(self, play: Game, fighter: Combatant) -> None:
        turn.give_up(play, fighter)

    def may_move(self, state: Battle, fighter: Combatant) -> bool:
        return True  # a move takes whatever is pending first

    def usual_orders(self, settings: Settings) -> Orders:
        return usual()

    def standing_answer(self, state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
        return answer(state, fighter, orders)

    def foresee(self, play: Game, hits: Sequence[Attack]) -> None:
        land_pending(play, hits)
