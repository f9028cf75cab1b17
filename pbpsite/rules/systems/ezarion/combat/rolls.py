"""The one roll of the game: a die, a stat and any modifiers."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import structs

from pbpsite.rules.numbers import show
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Game, Roll, Term
from pbpsite.rules.systems.ezarion.stats import MODIFIABLE
from pbpsite.rules.working import terms_of

LARGEST_PAIR = 100  # sides


def terms(play: Game, fighter: Combatant, key: str) -> list[Term]:
    """A stat as the log shows it: the points, then each piece of gear or effect that changes it."""
    changes = [(effect.stats[key], effect.name) for effect in fighter.effects if key in effect.stats]
    return [(play.stat(fighter, key) - sum(by for by, _ in changes), MODIFIABLE[key]), *changes]


def modifiers(play: Game, fighter: Combatant, *keys: str, gear: Iterable[Term] = ()) -> Roll:
    """A roll whose die has yet to be thrown."""
    parts = [*(term for key in (*keys, "rolls") for term in terms(play, fighter, key)), *gear]
    added = terms_of(parts)
    return Roll(face=0, bonus=int(added.value), terms=added.text)


def bonus(fighter: Combatant, *keys: str) -> int:
    """What `modifiers` would add, without using up a one-off modifier."""
    return sum(map(fighter.stat, (*keys, "rolls")))


def prospect(state: Battle, added: int, total: int) -> str:
    """What the die must show to reach a total."""
    sides, face = state.settings.die, total - added
    if face > sides:
        return "No face of the die is enough."
    if face <= 1:
        return "Any face of the die is enough."
    return f"The die must show {face} or more ({show(Fraction(100 * (sides - face + 1), sides))}%)."


def throw(play: Game, roll: Roll) -> Roll:
    return structs.replace(roll, face=play.roll(play.state.settings.die))


def counts_as_one(play: Game) -> bool:
    """Only the difference of the attack and defence dice matters, so odds try each difference once.

    The attack's die then shows 1, and `defence.foresee` draws a pair of faces.
    """
    return play.is_exhaustive and play.state.settings.die <= LARGEST_PAIR


def may_reroll(play: Game, fighter: Combatant, roll: Roll) -> bool:
    """Luck looks at the die alone, whatever the modifiers."""
    return roll.face <= play.stat(fighter, "luck")


def again(play: Game, fighter: Combatant, roll: Roll) -> Roll:
    new = throw(play, roll)
    play.say(f"{fighter.name} calls on Luck to re-roll the {roll.face}.", new.working(fighter))
    return new
