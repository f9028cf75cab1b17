"""Setting a fighter's numbers by hand."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.inputs.fields import Choice, Number
from pbpsite.rules.numbers import Exact, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem
from pbpsite.rules.working import noted


def powers(system: AnySystem, fighter: Fighter) -> Iterator[Offer]:
    fields = {
        "value": Choice("Value", _settable(system, fighter)),
        "to": Number("New value", -99_999, 99_999, fractional=True),
    }
    fixed = {"fighter": fighter.name}
    yield Offer("set", "Set a value", _set, fields, fixed=fixed, hint="A pool, stat, use or cooldown.")
    if fighter.npc:
        label = "Reveal stats" if fighter.hidden else "Hide stats"
        hint = "" if fighter.hidden else "Receipts of earlier rolls stay open, with the numbers in them."
        yield Offer("reveal" if fighter.hidden else "hide", label, _toggle_hidden, fixed=fixed, hint=hint)


def _settable(system: AnySystem, fighter: Fighter) -> dict[str, str]:
    pools, stats = system.display.pools, {**system.catalog.stats, **system.display.stats}
    limited = [ability.name for ability in fighter.abilities if ability.uses]
    cooling = [ability.name for ability in fighter.abilities if ability.cooldown]
    return {
        **{f"pool:{key}": pools[key] for key in fighter.pools},
        **{f"most:{key}": f"Maximum {pools[key]}" for key in fighter.pools},
        **{f"base:{key}": f"{stats[key]}, before effects" for key in fighter.base if key in stats},
        **{f"used:{name}": f"Uses spent of {name}" for name in [*fighter.used, *limited]},
        **{f"ready:{name}": f"Turns until {name} is ready" for name in [*fighter.ready, *cooling]},
    }


def _set(play: Play[Any], fighter: str, value: str, to: Fraction) -> None:
    who = play.state[fighter]
    label = _settable(play.system, who)[value]
    kind, key = value.split(":", 1)
    if to < 0 and kind != "base":
        raise Invalid.because(f"{label} cannot be below 0.", "to")
    if to.denominator != 1 and not (kind in ("pool", "most") and play.system.fractional):
        raise Invalid.because(f"{label} must be a whole number.", "to")
    before = _replace(who, kind, key, to)
    play.say(f"Set for {fighter}: {label}.", noted(f"{show(before)} → {show(to)}", who))
    play.system.review(play, who)


def _replace(fighter: Fighter, kind: str, key: str, to: Fraction) -> Exact:
    before: Exact
    match kind:
        case "pool":
            pool = fighter.pools[key]
            if to > pool.most:
                raise Invalid.because(f"The maximum is {show(pool.most)}. Raise that first.", "to")
            before, pool.now = pool.now, to
        case "most":
            pool = fighter.pools[key]
            before, pool.most, pool.now = pool.most, to, min(pool.now, to)
        case "base":
            before, fighter.base[key] = fighter.base[key], int(to)
        case "used":
            before, fighter.used[key] = fighter.used.get(key, 0), int(to)
        case _:
            before, fighter.ready[key] = fighter.turns_until(key), fighter.turns + int(to)
    return before


def _toggle_hidden(play: Play[Any], fighter: str) -> None:
    who = play.state[fighter]
    who.hidden = not who.hidden
    play.say(f"{fighter}'s stats are now {'hidden' if who.hidden else 'shown'}.")
