"""A battle as plain data. Each system extends these structs with what only it needs.

A fighter's name is unique within a battle and never changes there, so it is also the fighter's key.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from pbpsite.rules.abilities import Ability

DRAW = "draw"


class Pool(Struct):
    now: Fraction
    most: Fraction

    @classmethod
    def full(cls, most: int | Fraction) -> "Pool":
        return cls(Fraction(most), Fraction(most))

    def take(self, amount: int | Fraction) -> Fraction:
        """Lower the pool, never below 0. Returns how much it really lost."""
        lost = Fraction(amount) if amount < self.now else self.now
        self.now -= lost
        return lost

    def give(self, amount: int | Fraction) -> Fraction:
        gained = Fraction(min(self.most - self.now, amount))
        self.now += gained
        return gained


class Effect(Struct, kw_only=True):
    """Anything that is on a fighter for a while."""

    name: str
    kind: str = ""  # the system's own tag; rules test this, because users choose names
    source: str = ""
    note: str = ""
    harmful: bool = False  # what a cure removes
    stats: dict[str, int] = {}
    damage: Fraction = Fraction(0)  # at each tick
    healing: Fraction = Fraction(0)
    loses: str = ""  # one of the system's `catalog.losses`
    turns: int | None = None  # None lasts until something ends it
    clock: str = ""  # whose turns count it; by default the bearer's
    edge: Literal["start", "end"] = "end"  # the moment of that turn at which it counts down
    fresh: bool = False  # made during the clock's turn, which neither ticks nor counts
    once: bool = False  # gone after the first command that uses one of its stats
    passive: bool = False


class Rider(Struct, kw_only=True):
    """One block of a catalog entry with its dice already rolled, so that landing it draws none."""

    name: str
    on: str
    when: str
    working: str = ""
    about: list[str] = []  # whose numbers the working uses; if it names nobody, anyone's
    save: int | None = None  # still to be rolled, in systems where saving is a choice
    damage: Fraction = Fraction(0)
    healing: Fraction = Fraction(0)
    pool: str = ""  # by default, the last of the system's `vitals`
    revives: bool = False
    effect: Effect | None = None
    cures: str | None = None  # "" is every harmful effect


class Hit(Struct, kw_only=True):
    """An attack that has been made and not yet settled."""

    editable: ClassVar[dict[str, str]] = {"damage": "Damage"}  # the numbers that a GM may change

    id: int = 0
    source: str
    target: str
    name: str
    damage: Fraction = Fraction(0)
    riders: list[Rider] = []


class Question(Struct, kw_only=True):
    """A free-text catalog entry that has been used, and whose result someone must settle."""

    by: str
    ability: str
    targets: list[str]


class SecretChoice(Struct, kw_only=True):
    """A command that has been checked, and waits unplayed until everyone has chosen."""

    by: str
    do: str = ""
    args: dict[str, Any] = {}
    label: str
    salt: str = ""  # added by whoever stores it, so that its hash gives nothing away


class Fighter(Struct, kw_only=True):
    name: str
    side: str
    sheet: Any
    npc: bool = False
    hidden: bool = False  # only GMs see the numbers
    owner: str = ""  # a summon is played by whoever plays its owner
    out: str = ""  # why they no longer fight: "knocked out", "forfeited", ...
    gone: bool = False  # left the battle, so healing cannot bring them back
    pools: dict[str, Pool] = {}
    base: dict[str, int] = {}
    effects: list[Effect] = []
    abilities: list[Ability] = []
    turns: int = 0  # own turns ended so far
    used: dict[str, int] = {}  # times used, by a name that a GM can read
    fewest: dict[str, int] = {}  # of each consumable, the least that was left when more was given
    ready: dict[str, int] = {}  # the value of `turns` at which each can be used again

    @property
    def standing(self) -> bool:
        return not self.out

    def stat(self, key: str) -> int:
        """Base plus active effects. While resolving an action use `Play.stat`, which spends one-offs."""
        total = self.base.get(key, 0)
        for effect in self.effects:
            total += effect.stats.get(key, 0)
        return total

    def effect(self, kind: str) -> Effect | None:
        for effect in self.effects:
            if effect.kind == kind:
                return effect
        return None

    def loses(self, what: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.loses == what and not effect.fresh), None)

    def use(self, name: str, cooldown: int = 0) -> None:
        """Used on own turn T, it is ready on turn T + cooldown."""
        self.used[name] = self.used.get(name, 0) + 1
        if cooldown:
            self.ready[name] = self.turns + cooldown

    def fewest_left(self, held: Ability) -> int:
        """Gifts are used first, so this many of what the fighter brought have never been touched."""
        left = max(0, (held.quantity or 0) - self.used.get(held.name, 0))
        return min(left, self.fewest.get(held.name, left))

    def turns_until(self, name: str) -> int:
        return max(0, self.ready.get(name, 0) - self.turns)


class FighterWithHp(Fighter, kw_only=True):
    """For the many systems that have a pool called `hp`. The engine itself needs none."""

    @property
    def hp(self) -> Fraction:
        return self.pools["hp"].now


F = TypeVar("F", bound=Fighter)
H = TypeVar("H", bound=Hit)


class State(Struct, Generic[F, H], kw_only=True):
    settings: Any
    fighters: list[F] = []  # in joining order
    order: list[str] = []  # whoever is out keeps their place, in case they come back
    round: int = 0
    turn: str = ""  # whose turn it is, or last was
    turn_open: bool = False
    waiting: list[str] = []
    needs_gm: str = ""  # a question that only a GM's power answers
    gm_alert: str = ""  # something for a GM to see to, while play goes on
    pending: list[H] = []
    hits_made: int = 0
    questions: list[Question] = []
    choices: dict[str, SecretChoice] = {}  # by fighter; rules may ask who has chosen, and never what
    paused: bool = False
    stalled: bool = False  # a command ran out of steps, so no rule runs until a GM says so
    winner: str | None = None  # a side, or DRAW
    called: bool = False  # the result was set by a GM, so the rules no longer decide it

    def __getitem__(self, name: str) -> F:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise KeyError(name)

    @property
    def over(self) -> bool:
        """There can be a winner and still something to decide, such as the loser's fate."""
        return self.winner is not None and not self.waiting and not self.needs_gm

    def has_turn(self, fighter: Fighter) -> bool:
        return self.turn_open and self.turn == fighter.name

    def standing(self) -> list[F]:
        return [fighter for fighter in self.fighters if not fighter.out]

    def enemies(self, of: Fighter) -> list[F]:
        return [fighter for fighter in self.standing() if fighter.side != of.side]

    def team(self, of: Fighter) -> list[F]:
        """Everyone standing on that side, the fighter included."""
        return [fighter for fighter in self.standing() if fighter.side == of.side]

    def allies(self, of: Fighter) -> list[F]:
        return [fighter for fighter in self.team(of) if fighter is not of]

    def after(self, name: str) -> Iterator[F]:
        """Everyone in turn order, from the one after `name` round to `name`."""
        start = self.order.index(name) + 1 if name in self.order else 0
        return (self[other] for other in self.order[start:] + self.order[:start])

    def hits_on(self, fighter: Fighter) -> list[H]:
        return [hit for hit in self.pending if hit.target == fighter.name]

    def add_hit(self, hit: H) -> H:
        self.hits_made += 1
        hit.id = self.hits_made
        self.pending.append(hit)
        return hit


AnyState = State[Any, Any]
S = TypeVar("S", bound=AnyState)


def hits_by_name(hits: Iterable[H]) -> dict[str, H]:
    """Oldest first, by their attacker's name. A second from Ila is "Ila #2"."""
    seen: Counter[str] = Counter()
    named = {}
    for hit in hits:
        seen[hit.source] += 1
        named[hit.source if seen[hit.source] == 1 else f"{hit.source} #{seen[hit.source]}"] = hit
    return named
