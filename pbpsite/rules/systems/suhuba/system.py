"""Suhuba as the engine sees it."""

from collections.abc import Iterator, Sequence

from pbpsite.rules.battle import turns
from pbpsite.rules.battle.state import DRAW, Pool
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.inputs.fields import Choice, Fields
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import System
from pbpsite.rules.systems.suhuba.actions import attacks, casting, dodging, movement, stances, trips, turn
from pbpsite.rules.systems.suhuba.catalog import Catalog
from pbpsite.rules.systems.suhuba.combat import ailments, initiative, reach
from pbpsite.rules.systems.suhuba.combat.hits import rehearsal, take, take_early
from pbpsite.rules.systems.suhuba.demo import DEMO
from pbpsite.rules.systems.suhuba.display import Display
from pbpsite.rules.systems.suhuba.guide import guide
from pbpsite.rules.systems.suhuba.orders import Orders, answer, usual
from pbpsite.rules.systems.suhuba.powers import powers
from pbpsite.rules.systems.suhuba.settings import Settings
from pbpsite.rules.systems.suhuba.sheets import weapons
from pbpsite.rules.systems.suhuba.sheets.sheet import BONUSES, Sheet, Sheets
from pbpsite.rules.systems.suhuba.state import Battle, Fighter, Game, Hit, Turn


class Suhuba(System[Battle, Fighter]):
    key = "suhuba"
    name = "Suhuba"
    blurb = "One d20 to hit and one for damage, turns of two half actions, and hits that wait to be dodged."
    revision = 2
    fractional = True
    assumed_defence = "no dodge"

    def __init__(self) -> None:
        self.State, self.Sheet, self.Settings, self.Orders = Battle, Sheet, Settings, Orders
        self.sheets, self.catalog, self.display = Sheets(), Catalog(), Display()

    def guide(self, settings: Settings) -> Guide:
        return guide(settings)

    def demo(self) -> Demo:
        return DEMO

    def joining(self, settings: Settings, sheet: Sheet, *, npc: bool) -> Fields:
        free = npc or weapons.RANGES[sheet.weapon] == weapons.LONG
        barred = {} if free else {"long": "Only a long-range weapon can start at long range."}
        open_to = {key: label for key, label in reach.POSITIONS.items() if key not in barred}
        note = "For a team battle. A duel always starts in range."
        return {
            "position": Choice(
                "Starts at", open_to, barred=barred, default="melee", help=note, advanced=not free
            )
        }

    def enlist(self, entrant: Entrant, sheet: Sheet, settings: Settings) -> Fighter:
        far = entrant.options["position"] == "long"
        return Fighter(
            name=entrant.name,
            side=entrant.side,
            sheet=sheet,
            pools={"hp": Pool.full(sheet.hp)},
            base={key: getattr(sheet, key) for key in BONUSES},
            used={spell.name: 0 for spell in sheet.carried},
            steps=reach.LONG_STEPS if far else reach.MELEE_STEPS,
            far=far,
        )

    def begin(self, play: Game) -> None:
        if play.state.duel:
            reach.place(play.state, play.state.fighters[0], reach.MELEE_STEPS)
        initiative.fix_order(play)

    def admit(self, play: Game, fighter: Fighter) -> None:
        initiative.slot_in(play, fighter)

    def offers(self, state: Battle, fighter: Fighter) -> Iterator[Offer]:
        if fighter.name not in state.waiting:
            return
        if pending := state.trips_on(fighter):
            yield trips.resist_offer(state, pending[0])
        yield from dodging.offers(state, fighter)
        yield from casting.offers(state, fighter)
        yield from attacks.offers(state, fighter)
        yield trips.offer(state, fighter)
        yield from stances.offers(state, fighter)
        yield from movement.offers(state, fighter)
        yield turn.end_offer(state, fighter)

    def offers_for(self, state: Battle, fighter: Fighter, key: str) -> Iterator[Offer]:
        if fighter.name in state.waiting and key in ("attack", "cast"):
            return (casting.offers if key == "cast" else attacks.offers)(state, fighter)
        return self.offers(state, fighter)

    def powers(self, state: Battle) -> Iterator[Offer]:
        return powers(state)

    def turn_starts(self, play: Game, fighter: Fighter) -> None:
        play.state.now = Turn()

    def turn_ends(self, play: Game, fighter: Fighter) -> None:
        fighter.granted = 0

    def settle(self, play: Game) -> None:
        state = play.state
        if state.turn_open and turn.halves_left(state, state[state.turn]) <= 0:
            take(play, state[state.turn])
            turns.end_turn(play)
        state.trips = [trip for trip in state.trips if state[trip.target].standing]
        state.pending = [hit for hit in state.pending if state[hit.target].standing]
        turns.move_on(play)
        if state.winner is None:
            state.now.outlook = turn.outlook(self, state, state[state.turn])
        else:
            state.pending, state.trips = [], []

    def winner(self, state: Battle) -> str | None:
        side = super().winner(state)
        return None if side not in (None, DRAW) and self._could_be_drawn(state) else side

    def _could_be_drawn(self, state: Battle) -> bool:
        """Whether the hits that the fallen left behind could still fell everyone else."""
        struck = dict.fromkeys(hit.target for hit in state.pending if not state[hit.source].gone)
        if not struck:
            return False
        play = rehearsal(self, state)
        take_early(play, [play.state[name] for name in struck])
        return not play.state.standing()

    def review(self, play: Game, fighter: Fighter) -> None:
        super().review(play, fighter)
        ailments.end_spent_forms(play, fighter)

    def skip(self, play: Game, fighter: Fighter) -> None:
        play.state.trips = [trip for trip in play.state.trips if trip.target != fighter.name]
        take(play, fighter)
        turns.end_turn(play)

    def may_move(self, state: Battle, fighter: Fighter) -> bool:
        return not state.trips_on(fighter)  # a move takes pending hits first

    def usual_orders(self, settings: Settings) -> Orders:
        return usual()

    def standing_answer(self, state: Battle, fighter: Fighter, orders: Orders) -> Command | None:
        return answer(state, fighter, orders)

    def foresee(self, play: Game, hits: Sequence[Hit]) -> None:
        play.state.pending = list(hits)
        take_early(play, [play.state[name] for name in dict.fromkeys(hit.target for hit in hits)])
