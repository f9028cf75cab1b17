"""The numbers that effects can change, and sums that show each change by name."""

from fractions import Fraction

from pbpsite.rules.catalog.amounts import Amount
from pbpsite.rules.numbers import plus, show
from pbpsite.rules.systems.beata import charts
from pbpsite.rules.systems.beata.moves import Move
from pbpsite.rules.systems.beata.state import Combatant, Game

STATS = {
    "damage": "Attack damage",
    "gift_damage": "Gift damage",
    "martial_damage": "Martial damage",
    "strike": "Summon's strike",
    "healing": "Healing",
    "dodge": "Dodge rolls",
    "aim": "Rolls against Evasion",
    "shake_off": "Rolls against Dazzle",
    "gift": charts.RANKS["gift"],
    "martial": charts.RANKS["martial"],
}


def modified(play: Game, fighter: Combatant, start: Amount, *keys: str) -> Amount:
    """Never below 0."""
    value = max(Fraction(0), start.value + sum(play.stat(fighter, key) for key in keys))
    terms = "".join(plus(fighter.base.get(key, 0), STATS[key]) for key in keys)
    terms += "".join(plus(each.stats.get(key, 0), each.name) for each in fighter.effects for key in keys)
    return Amount(value, f"{start.working}{terms} = {show(value)}" if terms else start.working)


def from_chart(play: Game, fighter: Combatant, move: Move) -> Amount:
    play.stat(fighter, move.rank)  # spends a one-off change of rank
    level = fighter.level(move.rank)
    amount = charts.amount(move.key, level)
    return Amount(Fraction(amount), f"{amount} at {charts.RANKS[move.rank]} {level}")


def d10(play: Game, fighter: Combatant, stat: str, needed: int) -> tuple[bool, str]:
    """Whether the roll succeeds, and its working."""
    bonus = fighter.stat(stat)
    face = play.roll(10, lambda face: face + bonus >= needed)
    total = modified(play, fighter, Amount(Fraction(face), f"d10: {face}"), stat)
    return total.value >= needed, f"{total.working}, needing {needed}"
