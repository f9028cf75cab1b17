"""A battle as one reader may see it. Hidden numbers are left out here, before any page or post is made."""

from dataclasses import dataclass

from pbpsite.rules.battle import effects, sides
from pbpsite.rules.battle.state import AnyState, Fighter, Pool
from pbpsite.rules.catalog import questions
from pbpsite.rules.catalog.offers import remaining
from pbpsite.rules.descriptions.display import Track
from pbpsite.rules.numbers import count, show
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True, slots=True)
class Bar:
    key: str
    label: str
    now: str
    most: str
    vital: bool  # damage comes off it
    kind: str


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    now: int
    base: int


@dataclass(frozen=True, slots=True)
class Chip:
    name: str
    details: str
    harmful: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.details})" if self.details else self.name


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    side: str
    npc: bool
    owner: str
    out: str
    awaited: bool
    hidden: bool
    pools: list[Bar]
    stats: list[Stat]
    effects: list[Chip]
    notes: list[str]

    @property
    def vitals(self) -> list[Bar]:
        return [bar for bar in self.pools if bar.vital]


@dataclass(frozen=True, slots=True)
class Scene:
    cards: list[Card]
    order: list[str]
    round: int
    waiting: list[str]
    prompts: list[str]
    incoming: list[str]
    board: list[str]
    track: Track | None
    paused: bool
    winner: str | None
    over: bool


def hidden_from(state: AnyState, *, gm: bool) -> set[str]:
    """The fighters whose numbers this reader may not see: hidden NPCs and their summons."""
    names = set() if gm else {fighter.name for fighter in state.fighters if fighter.hidden}
    return names | {fighter.name for fighter in state.fighters if fighter.owner in names}


def see(system: AnySystem, state: AnyState, *, gm: bool = False, actor: str | None = None) -> Scene:
    hidden, display = hidden_from(state, gm=gm), system.display
    actor = actor or next(iter(state.waiting), None)
    return Scene(
        cards=[card(system, state, fighter, concealed=fighter.name in hidden) for fighter in state.fighters],
        order=[name for name in state.order if state[name].standing],
        round=state.round,
        waiting=state.waiting,
        prompts=prompts(system, state, gm=gm),
        incoming=[display.incoming(state, hit) for hit in state.pending],
        board=list(display.board(state)),
        track=display.track(state, state[actor] if actor and actor not in hidden else None),
        paused=state.paused,
        winner=state.winner,
        over=state.over,
    )


def summary(state: AnyState) -> str:
    if state.over:
        return sides.result(state)
    return "Paused" if state.paused else f"Waiting for {', '.join(state.waiting) or 'a GM'}"


def prompts(system: AnySystem, state: AnyState, *, gm: bool = False) -> list[str]:
    """What a GM is asked may tell of anyone's numbers, so players read it only while nobody is hidden."""
    if state.paused:
        return ["Nobody acts until the battle resumes."]
    if state.questions:
        return [questions.prompt(state)]
    matter = state.needs_gm or state.gm_alert
    for_a_gm = "A GM has something to decide." if hidden_from(state, gm=gm) else f"For a GM: {matter}"
    if state.needs_gm:
        return [for_a_gm]
    asked = list(dict.fromkeys(system.display.prompt(state, state[name]) for name in state.waiting))
    return [*asked, for_a_gm] if matter else asked


def card(system: AnySystem, state: AnyState, fighter: Fighter, *, concealed: bool) -> Card:
    display = system.display
    bare = concealed or not display.numbers_matter(state, fighter)
    pools = {} if bare else display.shown_pools(fighter)
    stats = {} if bare else {key: label for key, label in display.stats.items() if key in fighter.base}
    notes = [] if bare else [*display.notes(state, fighter), *_ability_notes(fighter)]
    return Card(
        name=fighter.name,
        side=fighter.side,
        npc=fighter.npc,
        owner=fighter.owner,
        out=fighter.out,
        awaited=fighter.name in state.waiting,
        hidden=fighter.hidden or concealed,
        pools=[_bar(system, key, pool) for key, pool in pools.items()],
        stats=[Stat(label, fighter.stat(key), fighter.base[key]) for key, label in stats.items()],
        effects=chips(system, fighter, concealed=concealed),
        notes=[*display.status(state, fighter), *notes],
    )


def _bar(system: AnySystem, key: str, pool: Pool) -> Bar:
    kind = "health" if key == system.pool_to_heal() else "mana"
    return Bar(key, system.display.pools[key], show(pool.now), show(pool.most), key in system.vitals, kind)


def chips(system: AnySystem, fighter: Fighter, *, concealed: bool) -> list[Chip]:
    return [
        Chip(effect.name, effects.describe(system, effect), effect.harmful)
        for effect in fighter.effects
        if fighter.standing and not (concealed and effect.passive)
    ]


def _ability_notes(fighter: Fighter) -> list[str]:
    notes = []
    for ability in fighter.abilities:
        turns = fighter.turns_until(ability.name)
        facts = ", ".join(
            filter(None, [remaining(fighter, ability), (turns and f"ready in {count(turns, 'turn')}") or ""])
        )
        notes.append(f"{ability.name}: {facts}" if facts else ability.name)
    return notes
