"""What a fighter may do on their turn. Nothing happens out of turn in Shin."""

from collections.abc import Iterator

from pbpsite.rules.inputs.fields import Number
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems.shin.actions import builder, stances
from pbpsite.rules.systems.shin.combat import chain, path
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game

GROUP = "Other"


def offers(system: AnySystem, state: Battle, fighter: Combatant) -> Iterator[Offer]:
    if fighter.name not in state.waiting:
        return
    for offer in _turn(system, state, fighter):
        offer.ignores = () if state.settings.field else ("move_to",)  # without a field, no walk matters
        yield offer


def _turn(system: AnySystem, state: Battle, fighter: Combatant) -> Iterator[Offer]:
    yield from builder.offers(system, state, fighter)
    walk = path.walk_field(state, fighter)
    hint = "Take half damage until your next turn."
    yield Offer("defend", "Defend", stances.defend, walk, group=GROUP, hint=hint, rule="defend", default=True)
    hint = "Give up this turn, and the attacks of your next are a critical."
    yield Offer("focus", "Focus", stances.focus, walk, group=GROUP, hint=hint, rule="critical")
    if state.settings.field:
        yield _walk_offer(state, fighter)
    for move in state.moves_of(fighter):
        if not move.strikes:
            yield Offer(
                "action",
                move.name,
                stances.act,
                walk,
                fixed={"action": move.name},
                why_not=chain.beyond_dex(fighter, move.name, move.cost),
                group=GROUP,
                cost=f"{move.cost} cc",
                hint="On its own it takes the turn. It can also be a link in a combo.",
                rule="actions",
            )
    yield Offer("pass", "Pass", stances.wait, walk, group=GROUP, hint="Let the turn go by.", rule="order")


def _walk_offer(state: Battle, fighter: Combatant) -> Offer:
    first, last = path.stretch(state, fighter)
    stuck = "has already moved this turn" if fighter.moved else "has nowhere to walk"
    return Offer(
        "move",
        "Walk",
        _walk,
        {"move_to": Number("Walk to", first, last, help=f"{fighter.name} is at {fighter.position} ft.")},
        suggested={"move_to": _towards_the_fight(state, fighter, first, last)},
        why_not=f"{fighter.name} {stuck}." if first == last else "",
        group=GROUP,
        cost="free",
        hint=f"Walk to anywhere from {first} to {last} ft, then choose your action.",
        rule="field",
        closes_in=True,
    )


def _towards_the_fight(state: Battle, fighter: Combatant, first: int, last: int) -> int:
    spot = path.approach(state, fighter, path.nearest(state, fighter)[0], state.weapon_of(fighter).range)
    return next((each for each in (spot, first) if each != fighter.position), last)


def _walk(play: Game, fighter: Combatant, move_to: int) -> None:
    if move_to == fighter.position:
        raise Invalid.because(f"{fighter.name} is already at {move_to} ft.", "move_to")
    path.walk(play, fighter, move_to)
