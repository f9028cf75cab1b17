"""All that a fighter may do now, the most pressing first."""

from collections.abc import Callable, Iterable, Iterator

from pbpsite.rules.inputs.fields import Fields, Several, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.beata.actions import answer_offers, environment, move_offers, summons
from pbpsite.rules.systems.beata.actions.move_offers import Aim
from pbpsite.rules.systems.beata.combat import limits, mind, turn
from pbpsite.rules.systems.beata.state import Battle, Combatant


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    if not fighter.standing:
        return
    if fighter.owner:
        yield from _strike_of_summon(state, fighter)
    elif state.has_turn(fighter):
        yield from _on_own_turn(state, fighter)
    else:
        yield from answer_offers.out_of_turn(state, fighter)


def offers_for(state: Battle, fighter: Combatant, key: str) -> Iterable[Offer]:
    if key in move_offers.PLACES and fighter.standing and not fighter.owner and state.has_turn(fighter):
        return [move_offers.Moves(state, fighter).attack(key)]
    return offers(state, fighter)


def _on_own_turn(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    under_attack = bool(state.hits_on(fighter))
    yield from answer_offers.shake_off(state, fighter)
    if under_attack:
        yield from answer_offers.on_own_turn(state, fighter)
    yield from _strikes_of_owner(state, fighter)
    yield from move_offers.Moves(state, fighter)
    if not under_attack:
        yield from answer_offers.on_own_turn(state, fighter)
    yield from _gain(state, fighter)
    yield Offer(
        "pass",
        "End the turn" if limits.no_move(fighter) else "Pass",
        turn.give_up,
        group="Other",
        cost=answer_offers.DEFEATS if limits.fatal(state, fighter) else "",
        hint="Take anything incoming, and end your turn.",
        rule="turns",
        default=not under_attack and not answer_offers.must_shake_off(state, fighter),
    )


def _gain(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    if (place := environment.current(state)) and not fighter.effect(environment.KIND):
        yield Offer(
            "gain",
            f"Gain from {place.name}",
            environment.claim,
            group="Other",
            cost="free",
            hint="The environment suits your gift too. The claim can be challenged.",
            rule="environment",
        )


RESTING = "A summon strikes once a turn, from the turn after it arrives."


def _strikes_of_owner(state: Battle, owner: Combatant) -> Iterator[Offer]:
    if not state.summons(owner):
        return
    foes = mind.foes(state, owner)
    aim = Aim(foes, mind.spared(state, owner, foes))
    ready = options([each.name for each in turn.strikers(state, owner)])
    which = Several("Only these summons", ready, advanced=True, help="By default, all that are ready.")
    why_not = (limits.fatal(state, owner) or aim.why_not) if ready else RESTING
    yield _strike_offer("Summons strike", summons.strike, aim, {"summons": which}, why_not)


def _strike_of_summon(state: Battle, creature: Combatant) -> Iterator[Offer]:
    owner = state.master(creature)
    if state.has_turn(owner) and creature.may_strike and not creature.loses("turn"):
        aim = Aim(mind.foes(state, creature), {})
        if aim.reachable and not limits.fatal(state, owner):
            yield _strike_offer("Strike", summons.strike_alone, aim, {})


def _strike_offer(label: str, run: Callable[..., None], aim: Aim, more: Fields, why_not: str = "") -> Offer:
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
