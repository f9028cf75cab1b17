"""Environmental Change: one at a time, timed by its caster's turns, and open to anyone whom it suits."""

from collections.abc import Collection

from pbpsite.rules.battle import effects, stored
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.beata.combat import conditions, turn
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.state import Battle, Combatant, Game

KIND = "environment"


def change(move: Move, play: Game, caster: Combatant, name: str, targets: Collection[str]) -> None:
    told = f"{name or 'the environment'}: +{charts.BOOST} to gift attacks for {move.turns} turns"
    turn.make_move(play, caster, move, f"{caster.name} changes the environment{name and f': {name}'}.", told)
    for fighter in play.state.fighters:
        effects.end(play, fighter, lambda effect: effect.kind == KIND)
    effect = conditions.left_by(KIND, caster.name)
    effect.name, effect.fresh = name or move.name, True
    effects.add(play, caster, effect)
    mark(play, {caster.name, *targets})


def current(state: Battle) -> Effect | None:
    return next((each.effect(KIND) for each in gainers(state)), None)


def gainers(state: Battle) -> list[Combatant]:
    return [fighter for fighter in state.standing() if fighter.effect(KIND)]


def mark(play: Game, fighters: Collection[str]) -> None:
    """Exactly these gain, for as long as the environment has left."""
    effect = current(play.state)
    for fighter in play.state.standing():
        if fighter.name not in fighters:
            effects.end(play, fighter, lambda each: each.kind == KIND)
        elif effect and not fighter.effect(KIND):
            effects.add(play, fighter, stored.copy(effect))


def claim(play: Game, fighter: Combatant) -> None:
    play.say(f"{fighter.name} claims that the environment suits their gift.")
    mark(play, [each.name for each in (fighter, *gainers(play.state))])
