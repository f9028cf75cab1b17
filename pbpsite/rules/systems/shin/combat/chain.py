"""Reading a declared combo into links, each with its cost and targets, and checking that it is allowed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pbpsite.rules.abilities import Ability
from pbpsite.rules.catalog.offers import uses_left
from pbpsite.rules.inputs.fields import Values
from pbpsite.rules.numbers import count, show
from pbpsite.rules.problems import Path, Problem
from pbpsite.rules.systems.shin.combat import path
from pbpsite.rules.systems.shin.sheets.moves import FINISHER_COST, OPENER, Move, Spell
from pbpsite.rules.systems.shin.state import Battle, Combatant

Technique = Move | Spell | Ability
MOST_LINKS = 50


@dataclass(frozen=True, slots=True)
class Link:
    technique: Technique
    cost: int
    targets: list[Combatant]
    asked_at: Path  # the field to blame


def price(technique: Technique, resource: str) -> int:
    """What it costs in "cc" or in "sp"."""
    match technique:
        case Move():
            return technique.cost if resource == "cc" else 0
        case Spell():
            return FINISHER_COST if resource == "cc" else technique.sp
    return sum(cost.amount for cost in technique.costs if cost.resource == resource)


def spreads(state: Battle, technique: Technique) -> bool:
    """Whether its user can choose more than one target for it."""
    match technique:
        case Move():
            return (technique.radius or 1) > 1 and state.settings.radius == "target_count"
        case Spell():
            return technique.targets != 1
    return technique.most_targets != 1


def linkable(state: Battle, fighter: Combatant) -> dict[str, Move | Ability]:
    """By name: the weapon's moves, a GM's actions, and catalog entries that have a combo cost."""
    found: dict[str, Move | Ability] = {move.name: move for move in state.moves_of(fighter)}
    for ability in fighter.abilities:
        if ability.usable and price(ability, "cc"):
            found[f"{ability.name} (catalog)" if ability.name in found else ability.name] = ability
    return found


def quickest(state: Battle, fighter: Combatant) -> list[Move]:
    """The cheapest attack on their sheet, as many times as Dex pays for."""
    attacks = [move for move in fighter.sheet.known_moves(state.settings) if move.multiplier and move.cost]
    move = min(attacks, key=lambda move: move.cost, default=None)
    return [move] * min(MOST_LINKS, budget(fighter) // move.cost) if move else []


def spell_named(fighter: Combatant, name: str) -> Spell:
    return next(spell for spell in fighter.sheet.spells if spell.name == name)


def read(
    state: Battle,
    user: Combatant,
    targets: Sequence[str],
    moves: Sequence[Values],
    spell: str | None = None,
    spell_targets: Sequence[str] = (),
) -> list[Link]:
    known = linkable(state, user)
    links = [Link(OPENER, 0, [state[targets[0]]], ("targets",))]
    for index, row in enumerate(moves):
        technique, aim = known[row["move"]], row.get("target")
        chosen = _aimed(state, user, technique, aim, targets)
        links.append(
            Link(technique, price(technique, "cc"), chosen, ("moves", index, "target" if aim else "move"))
        )
    if spell:
        finisher = spell_named(user, spell)
        names = spell_targets or targets[: finisher.targets]
        links.append(Link(finisher, FINISHER_COST, [state[name] for name in names], ("spell",)))
    return links


def _aimed(
    state: Battle, user: Combatant, technique: Move | Ability, aim: str | None, targets: Sequence[str]
) -> list[Combatant]:
    chosen = [state[name] for name in dict.fromkeys([aim or targets[0], *targets])]
    if isinstance(technique, Move):
        if not technique.strikes:
            return []
        return path.caught(state, user, chosen, technique.radius) if technique.radius else chosen[:1]
    if technique.targets in ("self", "ally"):
        return [state[aim] if aim and technique.targets == "ally" else user]
    return [each for each in chosen if each.side == chosen[0].side][: technique.most_targets]


def _reach(state: Battle, user: Combatant, technique: Technique) -> tuple[int, str] | None:
    """How far it carries, and what to call it. None for any distance."""
    if isinstance(technique, Ability) and technique.any_range:
        return None
    if isinstance(technique, Move) or (isinstance(technique, Ability) and technique.attack == "weapon"):
        return state.weapon_of(user).range, f"{user.name}'s weapon"
    return path.SPELL_RANGE, technique.name


def out_of_reach(state: Battle, user: Combatant, spot: int, technique: Technique, target: Combatant) -> str:
    reach = _reach(state, user, technique)
    return path.too_far(state, spot, target, *reach) if reach and target is not user else ""


def budget(fighter: Combatant) -> int:
    return max(0, fighter.stat("dex"))


def beyond_dex(fighter: Combatant, name: str, cost: int) -> str:
    dex = budget(fighter)
    return f"{name} costs {cost} cc, and Dex is {dex}." if cost > dex else ""


def problems(state: Battle, user: Combatant, spot: int, links: Sequence[Link]) -> list[Problem]:
    """Everything wrong with the chain, each fault once."""
    found = [
        *_overspending(user, links),
        *(each for link in links for each in _misaim(state, user, spot, link)),
    ]
    first: dict[str, Problem] = {}
    for problem in found:
        first.setdefault(problem.message, problem)
    return list(first.values())


def _overspending(user: Combatant, links: Sequence[Link]) -> Iterator[Problem]:
    cost, dex = sum(link.cost for link in links), budget(user)
    if cost > dex:
        yield Problem(("moves",), f"This combo costs {cost} cc, which is {cost - dex} more than Dex {dex}.")
    sp, left = sum(price(link.technique, "sp") for link in links), user.pools["sp"].now
    if sp > left:
        yield Problem(("moves",), f"This combo costs {sp} Sp, and {show(left)} is left.")
    times = Counter(link.technique.name for link in links if isinstance(link.technique, Ability))
    for ability in user.abilities:
        limits = [uses_left(user, ability), 1 if ability.cooldown else None]
        most = min((limit for limit in limits if limit is not None), default=len(links))
        if times[ability.name] > most:
            yield Problem(("moves",), f"{ability.name} can be used only {count(most, 'time')} in this combo.")


def _misaim(state: Battle, user: Combatant, spot: int, link: Link) -> Iterator[Problem]:
    technique = link.technique
    if isinstance(technique, Spell) and technique.targets and len(link.targets) > technique.targets:
        yield Problem(link.asked_at, f"{technique.name} takes at most {count(technique.targets, 'target')}.")
    aimed_at = technique.targets if isinstance(technique, Ability) else "enemy"
    # A Radius carries past the weapon's range, so only a move's main target is measured.
    for target in link.targets[:1] if isinstance(technique, Move) else link.targets:
        if aimed_at != "anyone" and (aimed_at == "enemy") == (target.side == user.side):
            yield Problem(link.asked_at, f"{technique.name} cannot be aimed at {target.name}.")
        elif reason := out_of_reach(state, user, spot, technique, target):
            yield Problem(link.asked_at, reason)
