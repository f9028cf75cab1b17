"""Trainee's declarations, and the flow of a turn: act, follow up low HP and Stamina, move on."""

from collections.abc import Iterator, Sequence

from pbpsite.rules.battle import effects, turns
from pbpsite.rules.battle.state import Pool
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import System
from pbpsite.rules.systems.trainee import powers
from pbpsite.rules.systems.trainee.actions import foot, gummi
from pbpsite.rules.systems.trainee.catalog import CATALOG
from pbpsite.rules.systems.trainee.combat import cascade, flight, guard, stations
from pbpsite.rules.systems.trainee.demo import DEMO
from pbpsite.rules.systems.trainee.display import TraineeDisplay
from pbpsite.rules.systems.trainee.guide import guide
from pbpsite.rules.systems.trainee.orders import Orders, answer, usual
from pbpsite.rules.systems.trainee.settings import Settings
from pbpsite.rules.systems.trainee.sheets.rules import TraineeSheets
from pbpsite.rules.systems.trainee.sheets.sheet import Sheet
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game
from pbpsite.rules.systems.trainee.stats import LOW, STATS


class Trainee(System[Battle, Combatant]):
    key = "trainee"
    name = "Trainee d20"
    blurb = "One d20 for the hit and its damage, Stamina that can break your nerve, and Gummi Ship battles."
    out_at_zero = "unconscious"
    assumed_defence = ""

    def __init__(self) -> None:
        self.State, self.Sheet, self.Settings, self.Orders = Battle, Sheet, Settings, Orders
        self.reserves = {"stamina": 2 * LOW + 2}  # so that it is not low even once a bad wound halves it
        self.sheets, self.catalog, self.display = TraineeSheets(), CATALOG, TraineeDisplay()

    def guide(self, settings: Settings) -> Guide:
        return guide(settings)

    def demo(self) -> Demo:
        return DEMO

    def sides(self, settings: Settings, sheet: Sheet) -> Sequence[str]:
        return flight.sides_for(sheet) if settings.mode == "gummi" else ()

    def why_sides_are_fixed(self, state: Battle) -> str:
        return "A flight is one ship and its crew against the rest." if state.settings.mode == "gummi" else ""

    def enlist(self, entrant: Entrant, sheet: Sheet, settings: Settings) -> Combatant:
        if sheet.ship and settings.mode != "gummi":
            raise Refusal(f"{entrant.name} is a ship, and can only join a Gummi battle.")
        fighter = Combatant(
            name=entrant.name, side=entrant.side, sheet=sheet, pools={"hp": Pool.full(sheet.hp)}
        )
        if sheet.ship:
            fighter.base = {"power": sheet.power}
            if sheet.charge:
                fighter.pools["charge"] = Pool.full(sheet.charge)
        else:
            fighter.base, fighter.powers = {key: getattr(sheet, key) for key in STATS}, list(sheet.powers)
            fighter.pools["stamina"] = Pool.full(sheet.stamina)
            fighter.last_hp, fighter.last_stamina = fighter.hp, fighter.stamina
        if not sheet.hp and (sheet.ship or settings.mode == "foot"):
            fighter.out = "destroyed" if sheet.ship else self.out_at_zero
        return fighter

    def begin(self, play: Game) -> None:
        state = play.state
        if state.settings.mode == "gummi":
            state.flight = flight.launch(state)
        acting = [each for each in state.fighters if not (state.flight and each.name == state.flight.ship)]
        turns.set_order(play, sorted(acting, key=_rank))

    def admit(self, play: Game, fighter: Combatant) -> None:
        state = play.state
        if state.flight:
            flight.admit(play, state.flight, fighter)
        ahead = [place for place, name in enumerate(state.order, 1) if _rank(state[name]) <= _rank(fighter)]
        state.order.insert(max(ahead, default=0), fighter.name)

    def carried_in(self, fighter: Combatant) -> None:
        """Thresholds that were crossed in the last battle are not crossed again."""
        if "stamina" in fighter.pools:
            fighter.last_hp, fighter.last_stamina = fighter.hp, fighter.stamina

    def offers(self, state: Battle, fighter: Combatant) -> Iterator[Offer]:
        if fighter.name in state.waiting:
            yield from (
                gummi.offers(state, state.flight, fighter) if state.flight else foot.offers(state, fighter)
            )

    def powers(self, state: Battle) -> Iterator[Offer]:
        return powers.powers(state)

    def turn_starts(self, play: Game, fighter: Combatant) -> None:
        guard.drop(play, fighter)
        if turns.announce_loss(play, fighter):
            turns.end_turn(play)
        else:
            guard.open_post(play, fighter)

    def turn_ends(self, play: Game, fighter: Combatant) -> None:
        state = play.state
        if self.winner(state) is not None:
            return  # a winning blow ends the fight before the winner's own poison can tick
        effects.tick(play, fighter)
        if state.flight and flight.crew(state)[-1:] == [fighter]:
            # The shared ship has no turn, so its effects keep time with the last of its crew.
            effects.tick(play, state[state.flight.ship])
            turns.pass_over(play, state[state.flight.ship])

    def settle(self, play: Game) -> None:
        state = play.state
        _follow_up(play)
        turns.move_on(play)
        # Damage over time in a lost turn can start a cascade or a crash of its own.
        _follow_up(play)
        turns.move_on(play)
        state.gm_alert = flight.alert(state, state.flight) if state.flight else ""

    def winner(self, state: Battle) -> str | None:
        return flight.winner(state, state.flight) if state.flight else super().winner(state)

    def put_out(self, play: Game, fighter: Combatant, why: str, *, gone: bool = False) -> None:
        aboard = play.state.flight
        if aboard and fighter.sheet.ship and why == self.out_at_zero:
            why = "crashed" if fighter.name == aboard.ship else "destroyed"
        if aboard and gone:
            stations.vacate(aboard, fighter.name)
        guard.drop(play, fighter)
        super().put_out(play, fighter, why, gone=gone)

    def no_experience(self, state: Battle) -> str:
        return "Gummi battles earn no experience." if state.flight else ""

    def skip(self, play: Game, fighter: Combatant) -> None:
        turns.end_turn(play)

    def usual_orders(self, settings: Settings) -> Orders:
        return usual()

    def standing_answer(self, state: Battle, fighter: Combatant, orders: Orders) -> Command | None:
        return answer(state, fighter, orders)


def _rank(fighter: Combatant) -> tuple[bool, bool]:
    """A crew goes before enemy ships, and players before NPCs."""
    return fighter.sheet.ship, fighter.npc


def _follow_up(play: Game) -> None:
    if play.state.flight:
        flight.fly_on(play, play.state.flight)
    else:
        cascade.follow_up(play)
