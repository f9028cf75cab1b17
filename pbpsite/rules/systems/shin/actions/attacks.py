"""Playing a combo, or a spell on its own."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from pbpsite.rules.abilities import Ability, Cost
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.shin.combat import chain, path
from pbpsite.rules.systems.shin.combat.chain import Link
from pbpsite.rules.systems.shin.combat.volley import Volley
from pbpsite.rules.systems.shin.sheets.moves import Spell, recited
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game
from pbpsite.rules.working import noted


def combo(play: Game, user: Combatant, move_to: int | None = None, **declared: Any) -> None:
    links = chain.read(play.state, user, **declared)
    _set_out(play, user, move_to, links)
    cost = f"{sum(link.cost for link in links)} cc of Dex {chain.budget(user)}"
    play.say(f"{user.name} attacks: {_spelled_out(links)}.", noted(cost, user))
    _follow(play, user, links)


def cast(play: Game, user: Combatant, spell: str, targets: list[str], move_to: int | None = None) -> None:
    links = lone_spell(play.state, user, spell, targets)
    _set_out(play, user, move_to, links)
    play.say(f"{user.name} casts {_spelled_out(links)}.")
    _follow(play, user, links)


def lone_spell(state: Battle, user: Combatant, spell: str, targets: list[str]) -> list[Link]:
    """With no opener and no combo cost, so that any Dex can cast."""
    return [Link(chain.spell_named(user, spell), 0, [state[name] for name in targets], ("targets",))]


def _set_out(play: Game, user: Combatant, move_to: int | None, links: Sequence[Link]) -> None:
    spot = path.destination(play.state, user, move_to)
    if problems := chain.problems(play.state, user, spot, links):
        raise Invalid(problems)
    path.walk(play, user, move_to)


def _follow(play: Game, user: Combatant, links: Sequence[Link]) -> None:
    volley = Volley(play.state, user, user.position, play.stat)
    for link in links:
        technique = link.technique
        if isinstance(technique, Ability):
            Use(play, user, technique, link.targets, {"volley": volley}).resolve()
            continue
        if isinstance(technique, Spell) and technique.sp:
            play.system.catalog.spend(play, user, Cost("sp", technique.sp))
        volley.add(technique, link.targets)
        volley.roll_status(play, technique, link.targets)
    volley.land(play)
    user.acted = True


def _spelled_out(links: Sequence[Link]) -> str:
    """Such as "Opener, Slash on Wolf; Stab on Bat"."""
    runs = groupby(links, key=lambda link: ", ".join(target.name for target in link.targets))
    return "; ".join(
        f"{recited(link.technique.name for link in run)}{on and f' on {on}'}" for on, run in runs
    )
