"""Moves against an enemy, gift and martial."""

from collections.abc import Sequence
from fractions import Fraction

from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.actions import summons
from pbpsite.rules.systems.beata.combat import facts, health, hits, turn
from pbpsite.rules.systems.beata.sheets import moves
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.state import Attack, Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working


def attack(
    move: Move,
    play: Game,
    attacker: Combatant,
    targets: Sequence[str],
    *,
    with_summons: bool = False,
    immune: bool = False,
    curable: bool = True,
    mode: str = "",
    heals: str | None = None,
) -> None:
    hits.take_all(play, attacker)
    if with_summons:
        summons.strike(play, attacker, targets[:1])
    aimed = [play.state[name] for name in targets if play.state[name].standing]
    if not aimed:
        play.say(f"The target is already down, so {attacker.name} keeps the move.")
        return
    turn.make_move(play, attacker, move, f"{attacker.name} uses {move.name} on {', '.join(targets)}.")
    if immune:
        told = {facts.EFFECT: "sees through Evasion"}
        play.say(f"{attacker.name} claims an immunity that sees through Evasion.", facts=told)
    found = [target for target in aimed if immune or move.key == "ace" or hits.finds(play, attacker, target)]
    amount = _damage(play, attacker, move)
    for target in found:
        hit = Attack(
            source=attacker.name,
            master=attacker.name,
            target=target.name,
            name=move.name,
            move=move.key,
            damages=move.damages,
            damage=Fraction(amount.value if move.damages else 0),
            direct=move.key == "drain" or (move.damages and attacker.effect("accuracy") is not None),
            tick=int(amount.value) if move.key == "status" else 0,
            curable=curable,
            mode=mode,
            heals=(heals or attacker.name) if move.key == "drain" else "",
        )
        hits.send(play, hit, amount if amount.value or move.damages else NO_WORKING)
    if recoil := moves.recoil(move, attacker.level("gift")):
        health.recoil(play, attacker, recoil)


def _damage(play: Game, attacker: Combatant, move: Move) -> Working:
    """Boosts and Weakening change attacks that deal damage, never a Status Infliction's ticks."""
    chart = stats.from_chart(play, attacker, move)
    return stats.modified(play, attacker, chart, f"{move.rank}_damage", "damage") if move.damages else chart
