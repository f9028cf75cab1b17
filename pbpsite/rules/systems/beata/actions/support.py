"""Gift moves for yourself or an ally: Healing, Evasion, the two boosts and Transformation."""

from collections.abc import Sequence

from pbpsite.rules.battle import effects
from pbpsite.rules.numbers import count, show
from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.combat import conditions, facts, health, mind, turn
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.sheets.sheet import OWN_FORM
from pbpsite.rules.systems.beata.state import Combatant, Game


def heal(move: Move, play: Game, healer: Combatant, targets: Sequence[str], pool: str) -> None:
    patient = play.state[targets[0]]
    amount = stats.modified(play, healer, stats.from_chart(play, healer, move), "healing")
    turn.make_move(play, healer, move, _uses(healer, move, patient))
    before = patient.pools[pool].now
    play.system.heal(play, patient, amount.value, move.name, amount, pool)
    # Where it stopped short would give away a hidden fighter's maximum.
    gained = (
        f"up to {show(amount.value)}"
        if play.state.master(patient).hidden
        else show(patient.pools[pool].now - before)
    )
    restored = f"{gained} {health.POOLS[pool]}"
    facts.note(play, facts.EFFECT, f"restores {restored} to {patient.name}")
    conditions.cure(play, patient)


def bolster(move: Move, play: Game, user: Combatant, targets: Sequence[str]) -> None:
    """Evasion, Accuracy Boost or Physical Boost. On the user it starts with the next turn."""
    bearer = play.state[targets[0]]
    told = f"{move.name} on {bearer.name} for {count(move.turns, 'turn')}"
    turn.make_move(play, user, move, _uses(user, move, bearer), told)
    effect = conditions.left_by(move.key, user.name)
    effect.fresh = True
    if move.key == "evade" and bearer is not user:
        effect.clock = user.name  # so that it covers five whole rounds, wherever the ally is in the order
    effects.add(play, bearer, effect)
    if move.key == "accuracy":
        for foe in mind.foes(play.state, user):
            effects.end(play, foe, lambda each: each.kind == "evade")


def transform(move: Move, play: Game, fighter: Combatant, form: str) -> None:
    fighter.form = "" if form == OWN_FORM else form
    change = "returns to their own form" if form == OWN_FORM else f"transforms{form and f' into {form}'}"
    turn.make_move(play, fighter, move, f"{fighter.name} {change}.", change)


def _uses(user: Combatant, move: Move, target: Combatant) -> str:
    return f"{user.name} uses {move.name}{'' if target is user else f' on {target.name}'}."
