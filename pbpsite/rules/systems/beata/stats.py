"""The numbers that effects can change, and sums that show each change by name."""

from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.state import Combatant, Game
from pbpsite.rules.working import Working, terms_of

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


def modified(play: Game, fighter: Combatant, start: Working, *keys: str) -> Working:
    """Never below 0."""
    value = max(0, start.value + sum(play.stat(fighter, key) for key in keys))
    own = [(fighter.base.get(key, 0), STATS[key]) for key in keys]
    effects = [(each.stats.get(key, 0), each.name) for each in fighter.effects for key in keys]
    terms = terms_of(own + effects, fighter)
    return (start + terms).equals(value) if terms.text else start.of(fighter).then("", value)


def from_chart(play: Game, fighter: Combatant, move: Move) -> Working:
    play.stat(fighter, move.rank)  # spends a one-off change of rank
    level = fighter.level(move.rank)
    amount = play.state.settings.amount(move.key, level)
    return Working(amount, f"{amount} at {charts.RANKS[move.rank]} {level}").of(fighter)


def d10(play: Game, fighter: Combatant, stat: str, needed: int) -> tuple[bool, Working]:
    """Whether the roll succeeds, and its working."""
    bonus = fighter.stat(stat)
    face = play.roll(10, lambda face: face + bonus >= needed)
    total = modified(play, fighter, Working(face, f"d10: {face}"), stat)
    return total.value >= needed, total.then(f", needing {needed}")
