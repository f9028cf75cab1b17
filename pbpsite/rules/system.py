"""What a rule system is: its declarations, and the hooks that the engine calls."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import DRAW, Effect, F, S
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.inputs.fields import Fields
from pbpsite.rules.numbers import Exact, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.working import NO_WORKING, Working, noted, steps

if TYPE_CHECKING:
    from pbpsite.rules.catalog.rules import CatalogRules
    from pbpsite.rules.descriptions.display import Display
    from pbpsite.rules.inputs.sheets import SheetRules

DEPARTURES = {"forfeited", "fled", "vanished", "crashed"}  # worded with "has", not "is"


class NoOrders(Struct):
    """For a system in which nobody is ever asked for an answer."""


class System(ABC, Generic[S, F]):
    key: str
    name: str
    blurb: str
    revision: int = 1  # raised when a rule changes; each log entry records it
    vitals: Sequence[str] = ("hp",)  # the pools that damage takes, in order; the last puts a fighter out
    out_at_zero: str = "knocked out"
    reserves: Mapping[str, int] = {}  # of each pool, what tactics keep because running low is dangerous
    weighs_answers: bool = False  # its usual orders try out each answer, so a simulation remembers the best
    has_tactics: bool = True  # not where only a person can say what a move does
    fractional: bool = False  # pools and damage need not be whole
    assumed_defence: str = "no defence"  # what `foresee` plays, as in "assuming ..."; or ""

    State: type[S]
    Sheet: type[Struct]  # these three are declared structs whose fields all have defaults
    Settings: type[Struct]
    Orders: type[Struct] = NoOrders

    sheets: "SheetRules[Any, Any]"
    catalog: "CatalogRules[S, F]"
    display: "Display[S, F]"

    @abstractmethod
    def guide(self, settings: Any) -> Guide: ...

    @abstractmethod
    def demo(self) -> Demo: ...

    # Setting up

    def sides(self, settings: Any, sheet: Any) -> Sequence[str]:
        """The sides that this sheet may join, the likeliest first. With none, the choice is free."""
        return ()

    def joining(self, settings: Any, sheet: Any, *, npc: bool) -> Fields:
        """What to ask someone who joins, such as where they stand."""
        return {}

    @abstractmethod
    def enlist(self, entrant: Entrant, sheet: Any, settings: Any) -> F:
        """The fighter, with name, side, sheet, pools and base stats. May refuse."""

    def begin(self, play: Play[S]) -> None:
        """Fix the order. May refuse a line-up that cannot fight."""
        play.state.order = [fighter.name for fighter in play.state.fighters]

    def admit(self, play: Play[S], fighter: F) -> None:
        """Give a latecomer, who is already among the fighters, their place. May refuse."""
        play.state.order.append(fighter.name)

    def why_sides_are_fixed(self, state: S) -> str:
        """Why nobody can change sides in this battle, if that is so."""
        return ""

    def change_side(self, play: Play[S], fighter: F, side: str) -> None:
        """Their summons go with them."""
        for each in play.state.fighters:
            if fighter.name in (each.name, each.owner):
                each.side = side

    # From one battle to the next, on an expedition

    def carries_pool(self, key: str) -> bool:
        return True

    def carries_effect(self, effect: Effect) -> bool:
        """Stances and boosts belong to their fight. One that is carried has its bearer as its source."""
        return effect.harmful

    def carried_in(self, fighter: F) -> None:
        """Follow up the pools and effects that a fighter who has just enlisted was given."""

    # Playing

    @abstractmethod
    def offers(self, state: S, fighter: F) -> Iterable[Offer]:
        """Asked of anyone at any time. Catalog entries and Forfeit are added by the engine."""

    def offers_for(self, state: S, fighter: F, key: str) -> Iterable[Offer]:
        """`offers`, of which any with another key may be left out. Only speed depends on it."""
        return self.offers(state, fighter)

    def powers(self, state: S) -> Iterable[Offer]:
        """A GM's powers beyond the common ones. Those about one fighter fix the argument "fighter"."""
        return ()

    def turn_starts(self, play: Play[S], fighter: F) -> None:
        """To lose the turn, call `turns.end_turn` here."""

    def turn_ends(self, play: Play[S], fighter: F) -> None:
        """Called before the turn's effects count down."""

    @abstractmethod
    def settle(self, play: Play[S]) -> None:
        """Bring the battle to its next decision, usually with `turns.move_on`.

        Called after every command, a GM's too, so it must cope with any change and be safe to repeat.
        """

    def awaited(self, state: S) -> list[str]:
        return [state.turn] if state.turn_open and state.winner is None else []

    def winner(self, state: S) -> str | None:
        sides = {fighter.side for fighter in state.standing() if not fighter.owner}
        return None if len(sides) > 1 else next(iter(sides), DRAW)

    def can_be_hurt(self, fighter: F) -> bool:
        return any(key in fighter.pools for key in self.vitals)

    def hurt(
        self, play: Play[S], fighter: F, amount: Exact, cause: str, working: Working = NO_WORKING
    ) -> None:
        changes, left = [], amount
        for key in self.vitals:
            if pool := fighter.pools.get(key):
                before = pool.now
                lost = pool.take(left)
                if lost or key == self.vitals[-1]:
                    changes.append((key, before, pool.now))
                    if lost == left:
                        break
                    left -= lost
        if play.is_read:
            told = (f"{self.display.pools[key]} {show(was)} → {show(now)}" for key, was, now in changes)
            working = steps(working, noted("; ".join(told), fighter))
        play.say(f"{fighter.name} takes {show(amount)} damage from {cause}.", working, "hit")
        self.review(play, fighter)

    def heal(
        self,
        play: Play[S],
        fighter: F,
        amount: Exact,
        cause: str,
        working: Working = NO_WORKING,
        pool: str = "",
    ) -> None:
        """Healing someone at 0 brings them back, so the caller decides whether that is allowed."""
        pool = self.pool_to_heal(pool)
        if pool not in fighter.pools:
            return
        label, before = self.display.pools[pool], fighter.pools[pool].now
        gained = fighter.pools[pool].give(amount)
        change = f"{label} {show(before)} → {show(before + gained)}"
        if play.state[fighter.owner or fighter.name].hidden:  # what it could take would tell how hurt it was
            text = f"{fighter.name} regains up to {show(amount)} {label} from {cause}."
        elif amount and not gained:
            text, change = f"{fighter.name} has full {label} already, so {cause} adds none.", ""
        else:
            text = f"{fighter.name} regains {show(gained)} {label} from {cause}."
        play.say(text, steps(working, noted(change, fighter)), "good")
        self.review(play, fighter)

    def pool_to_heal(self, named: str = "") -> str:
        return named or next(reversed(self.vitals), "")

    def review(self, play: Play[S], fighter: F) -> None:
        """Follow up a change to a fighter's pools, whoever made it."""
        life = fighter.pools.get(self.pool_to_heal())
        if fighter.gone or life is None:
            return
        if fighter.standing and life.now <= 0:
            self.put_out(play, fighter, self.out_at_zero)
        elif not fighter.standing and life.now > 0:
            fighter.out = ""
            play.say(f"{fighter.name} is back in the fight.", tone="good")

    def put_out(self, play: Play[S], fighter: F, why: str, *, gone: bool = False) -> None:
        fighter.out, fighter.gone = why, gone
        play.state.pending = [hit for hit in play.state.pending if hit.target != fighter.name]
        play.say(f"{fighter.name} {'has' if why in DEPARTURES else 'is'} {why}.", tone="out")

    def has_ended(self, state: S) -> bool:
        """A fight that is over may be only one of several, like an encounter on a flight."""
        return state.over and not self.display.sequel(state)

    def no_experience(self, state: S) -> str:
        """Why a battle like this one earns none, if that is a rule."""
        return ""

    def may_forfeit(self, state: S, fighter: F) -> bool:
        return fighter.standing and not fighter.owner and state.winner is None

    # Keeping it moving

    @abstractmethod
    def skip(self, play: Play[S], fighter: F) -> None:
        """Give up all that an awaited fighter is being asked for."""

    def may_move(self, state: S, fighter: F) -> bool:
        """Whether an awaited fighter is free to make a move of their own, and is not only to answer."""
        return not state.hits_on(fighter)

    @property
    def has_orders(self) -> bool:
        return bool(self.Orders.__struct_fields__)

    def usual_orders(self, settings: Any) -> Struct:
        """Sensible standing orders, which answer all that comes before or between a fighter's moves."""
        return self.Orders()

    def standing_answer(self, state: S, fighter: F, orders: Any) -> Command | None:
        """What an awaited fighter's standing orders say to do now, if anything."""
        return None

    def foresee(self, play: Play[S], hits: Sequence[Any]) -> None:
        """For odds: settle these new pending hits at once under `assumed_defence`, with the real rules."""

    # Reading a scenario file, which may say less than a form would. Battles never call these.

    def scenario_settings(self, given: dict[str, Any]) -> dict[str, Any]:
        return given

    def scenario_sheet(self, given: dict[str, Any]) -> dict[str, Any]:
        """`given` is a legal sheet, as the file has it."""
        return given

    def scenario_arguments(self, offer: Offer, given: dict[str, Any]) -> dict[str, Any]:
        return given


AnySystem = System[Any, Any]
