"""All that a fighter may do now, the most pressing first."""

from collections.abc import Iterator

from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.beata import answer_offers, environment, limits, move_offers, strike_offers, turn
from pbpsite.rules.systems.beata.state import Battle, Combatant


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    if not fighter.standing:
        return
    if fighter.owner:
        yield from strike_offers.of_summon(state, fighter)
    elif state.has_turn(fighter):
        yield from _on_own_turn(state, fighter)
    else:
        yield from answer_offers.out_of_turn(state, fighter)


def _on_own_turn(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    under_attack = bool(state.hits_on(fighter))
    yield from answer_offers.shake_off(state, fighter)
    if under_attack:
        yield from answer_offers.on_own_turn(state, fighter)
    yield from strike_offers.of_owner(state, fighter)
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
