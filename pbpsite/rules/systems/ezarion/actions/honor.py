"""Honor combat: no dice. The room keeps the turn order, and players report their own HP and mana."""

from collections.abc import Iterator
from fractions import Fraction

from pbpsite.rules.battle import turns
from pbpsite.rules.inputs.fields import Field, Number, Text
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.state import Combatant, Game
from pbpsite.rules.systems.ezarion.stats import POOLS
from pbpsite.rules.working import noted


def turn_offers(fighter: Combatant) -> Iterator[Offer]:
    fields = {"deed": Text("What you do", 200, optional=True), **_pool_fields(fighter)}
    hint = "Say where the last post left you, and hand the turn on."
    yield Offer("pass", "Finish my turn", _finish, fields, hint=hint, rule="methods", default=True)


def report_offer(fighter: Combatant) -> Offer:
    hint = "Record a wound or a recovery at any time. At 0 HP you are out."
    return Offer("report", "Report HP and mana", _report, _pool_fields(fighter), hint=hint, rule="methods")


def _pool_fields(fighter: Combatant) -> dict[str, Field]:
    return {
        key: Number(f"{POOLS[key]} now", 0, int(pool.most), default=int(pool.now))
        for key, pool in fighter.pools.items()
    }


def _finish(play: Game, fighter: Combatant, deed: str, **pools: int) -> None:
    play.say(f"{fighter.name}: {deed}" if deed else f"{fighter.name} takes a turn.")
    if any(fighter.pools[key].now != now for key, now in pools.items()):
        _report(play, fighter, **pools)
    turns.end_turn(play)


def _report(play: Game, fighter: Combatant, **pools: int) -> None:
    changed = {key: now for key, now in pools.items() if now != fighter.pools[key].now}
    changes = [f"{POOLS[key]} {show(fighter.pools[key].now)} → {now}" for key, now in changed.items()]
    for key, now in changed.items():
        fighter.pools[key].now = Fraction(now)
    play.say(f"{fighter.name} reports their HP and mana.", noted("; ".join(changes) or "no change", fighter))
    play.system.review(play, fighter)
