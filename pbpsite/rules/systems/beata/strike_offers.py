"""What is offered before the turn's move: the summons' strikes."""

from collections.abc import Callable, Iterator

from pbpsite.rules.inputs.fields import Fields, Several, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.beata import limits, mind, summons, turn
from pbpsite.rules.systems.beata.aim import Aim
from pbpsite.rules.systems.beata.state import Battle, Combatant

RESTING = "A summon strikes once a turn, from the turn after it arrives."


def of_owner(state: Battle, owner: Combatant) -> Iterator[Offer]:
    if not state.summons(owner):
        return
    foes = mind.foes(state, owner)
    aim = Aim(foes, mind.spared(state, owner, foes))
    ready = options([each.name for each in turn.strikers(state, owner)])
    which = Several("Only these summons", ready, advanced=True, help="By default, all that are ready.")
    why_not = (limits.fatal(state, owner) or aim.why_not) if ready else RESTING
    yield _offer("Summons strike", summons.strike, aim, {"summons": which}, why_not)


def of_summon(state: Battle, creature: Combatant) -> Iterator[Offer]:
    owner = state.master(creature)
    if state.has_turn(owner) and creature.may_strike and not creature.loses("turn"):
        aim = Aim(mind.foes(state, creature), {})
        if aim.reachable and not limits.fatal(state, owner):
            yield _offer("Strike", summons.strike_alone, aim, {})


def _offer(label: str, run: Callable[..., None], aim: Aim, more: Fields, why_not: str = "") -> Offer:
    return Offer(
        "strike",
        label,
        run,
        {"targets": aim.field, **more},
        suggested=aim.suggested,
        why_not=why_not,
        group="Before your move",
        cost="free",
        hint="Once a turn, before your move. Anything incoming on you lands first.",
        rule="summons",
        attack=True,
    )
