"""What low HP and low Stamina set off, once the action that caused them has been resolved."""

from fractions import Fraction

from pbpsite.rules.numbers import show
from pbpsite.rules.systems.trainee.state import Combatant, Game
from pbpsite.rules.systems.trainee.stats import DIE, LOW, RUSH, SUCCESS, divided
from pbpsite.rules.working import noted


def follow_up(play: Game) -> None:
    """Whoever acted comes last, since their power is resolved before they pay for it in adrenaline."""
    state = play.state
    for fighter in sorted(state.fighters, key=lambda each: each.name == state.turn):
        if fighter.standing:
            _cross_thresholds(play, fighter)
        _remember(fighter)


def _cross_thresholds(play: Game, fighter: Combatant) -> None:
    if fighter.hp <= LOW < fighter.last_hp and fighter.stamina:
        half = divided(f"Stamina {show(fighter.stamina)}", fighter.stamina, 2)
        fighter.pools["stamina"].now = Fraction(half.value)
        play.say(f"{fighter.name} is badly hurt, and their Stamina halves.", half.of(fighter), "hit")
    if fighter.stamina >= fighter.last_stamina or fighter.stamina > LOW:
        return
    if fighter.exhausted:
        play.say(f"{fighter.name} has no strength left to fight, and will try to flee.", tone="hit")
    elif fighter.rush_ready and not fighter.rush_waived:
        roll_adrenaline(play, fighter)


def roll_adrenaline(play: Game, fighter: Combatant) -> None:
    pool, face, bonus = fighter.pools["stamina"], play.roll(DIE), play.stat(fighter, "adrenaline")
    before, rush = pool.now, face + bonus >= SUCCESS
    pool.now = max(before, Fraction(RUSH)) if rush else Fraction(0)
    stretch = max(Fraction(0), pool.now - pool.most)
    pool.most += stretch
    fighter.surplus += stretch
    working = noted(str(face), fighter).plus(bonus, "modifier").then(f" against {SUCCESS}")
    working = working.step(f"Stamina {show(before)} → {show(pool.now)}")
    if rush:
        play.say(f"{fighter.name} is frightened, but gets a rush of adrenaline.", working, "good")
    else:
        play.say(
            f"{fighter.name} is frightened and finds no adrenaline, so will try to flee.", working, "hit"
        )
    _remember(fighter)


def _remember(fighter: Combatant) -> None:
    pool = fighter.pools["stamina"]
    fighter.last_hp, fighter.last_stamina = fighter.hp, pool.now
    if pool.now > LOW or fighter.exhausted:
        fighter.rush_ready = pool.now > LOW
    # What adrenaline lent beyond the base cannot be refilled once it is spent.
    if not fighter.surplus and pool.now <= pool.most:
        return
    spent = min(fighter.surplus, pool.most - pool.now)
    pool.most -= spent
    fighter.surplus = min(fighter.surplus - spent, pool.most)
