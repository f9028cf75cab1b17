"""SP over HP: what damage does."""

from pbpsite.rules.numbers import Exact, show
from pbpsite.rules.systems.beata.combat import facts, mind
from pbpsite.rules.systems.beata.state import Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working, noted, steps

POOLS = {"sp": "SP", "hp": "HP"}


def hurt(
    play: Game,
    fighter: Combatant,
    amount: Exact,
    cause: str,
    working: Working = NO_WORKING,
    *,
    direct: bool = False,
) -> None:
    """SP goes first and the rest spills into HP, unless the damage is direct."""
    changes, left = [], amount
    for key in ["hp"] if direct else POOLS:
        pool = fighter.pools[key]
        if lost := pool.take(left):
            changes.append(f"{POOLS[key]} {show(pool.now + lost)} → {show(pool.now)}")
            left -= lost
    text = f"{fighter.name} takes {show(amount)} damage{' straight to HP' if direct else ''} from {cause}."
    play.say(text, steps(working, noted("; ".join(changes), fighter)), "hit")
    if amount:
        mind.release(play, fighter)
    play.system.review(play, fighter)


def wear(play: Game, fighter: Combatant, amount: Exact, cause: str) -> None:
    """Recoil, and damage that comes every turn."""
    hurt(play, fighter, amount, cause, direct=play.state.settings.recoil_and_status_hit == "hp")


def recoil(play: Game, fighter: Combatant, amount: int) -> None:
    wear(play, fighter, amount, "recoil")
    facts.note(play, facts.EFFECT, f"{amount} recoil")


def tick(play: Game, fighter: Combatant) -> None:
    for effect in [each for each in fighter.effects if not each.fresh]:
        if effect.damage and fighter.standing:
            wear(play, fighter, effect.damage, effect.name)
        if effect.healing and fighter.standing:
            play.system.heal(play, fighter, effect.healing, effect.name)
