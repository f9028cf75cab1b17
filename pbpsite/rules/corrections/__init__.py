"""The powers that a GM has in every system. Each is an offer, played through the engine like any other."""

from collections.abc import Iterator

from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.corrections import effects, flow, groups, hits, values
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import AnySystem


def powers(system: AnySystem, state: AnyState) -> Iterator[Offer]:
    if state.called:
        return
    own = list(system.powers(state))
    yield from (offer for offer in own if "fighter" not in offer.fixed)
    yield from hits.powers(system, state)
    yield from flow.powers(system, state)
    yield from groups.powers(system, state)
    for fighter in state.fighters:
        if not fighter.gone:
            yield from values.powers(system, fighter)
            yield from effects.powers(system, state, fighter)
        yield from flow.powers_over(system, state, fighter)
    yield from (offer for offer in own if "fighter" in offer.fixed)  # the rarer, so listed after the common
