"""Each move in a sentence and in a few words, for its offer, the sheet and the rules page."""

from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheets import charts, moves
from pbpsite.rules.systems.beata.sheets.moves import MOVES, Move

_TURNS = {key: move.turns for key, move in MOVES.items()}

HINTS = {
    "standard": "An ordinary attack with your gift.",
    "power": f"Hits harder, and costs you {charts.RECOIL} in recoil.",
    "multi": "Hits every enemy that you choose.",
    "ace": f"It cannot be dodged or evaded, and a Block or Protection takes only {charts.ACE_BLUNTED} off.",
    "drain": f"Goes straight to HP, and gives {charts.DRAIN_GAIN} HP back when it lands.",
    "status": f"Poison or the like: damage at the end of each of their next {_TURNS['status']} turns.",
    "immobilize": "The target loses a move.",
    "weaken": f"Takes {charts.WEAKENING} off each of their attacks for {_TURNS['weaken']} turns.",
    "dazzle": f"For {_TURNS['dazzle']} turns they need {charts.SHAKES_OFF_ON} or more on a d10 to move.",
    "mind": "Until damage breaks it, the target is your ally, your human shield or disarmed.",
    "heal": "Restores HP or SP, and ends Status Infliction and most Weakening.",
    "protect": "Stops one hit on you or an ally, at no harm to you.",
    "redirect": "You take nothing, and the attacker takes half of the damage.",
    "evade": f"For {_TURNS['evade']} turns, attackers need {charts.FINDS_EVADER_ON} or more on a d10 to hit.",
    "accuracy": f"Ends enemy Evasion, and attacks skip SP for {_TURNS['accuracy']} turns.",
    "boost": f"Adds {charts.BOOST} to martial attacks for {_TURNS['boost']} turns.",
    "environment": f"For {_TURNS['environment']} turns, adds {charts.BOOST} to every gift that it suits.",
    "summon_big": f"A creature with {charts.BIG_SUMMON_HP} HP that strikes on each of your later turns.",
    "summon_small": "A creature that strikes on each of your later turns, until one hit destroys it.",
    "transform": "Changes your form, which unlocks that form's moves.",
    "slash": "A cut with a blade.",
    "lunge": "A thrust with a blade or a lance.",
    "bash": "A blow with a club, a staff or another blunt weapon.",
    "ranged": "A shot or a thrown weapon.",
    "physical": "Fists and feet.",
    "cheap": "A dirty trick: no damage, but the target loses a move.",
    "block": "Stops one hit on you. Block for an ally, and you take the hit instead.",
    "dodge": f"Avoids one hit on {charts.DODGES_ON} or more on a d10.",
}
ACE_HINT = f"An Ace Attack cuts through this, and deals only {charts.ACE_BLUNTED} less."

# What the chart's number is, where it is not plain damage.
UNITS = {
    "heal": "HP or SP",
    "status": "damage a turn",
    "multi": "damage to each",
    "drain": "damage to HP",
    "summon_big": "damage a strike",
    "summon_small": "damage a strike",
}
# For moves with no row in a chart.
GISTS = {
    "cheap": "stuns",
    "immobilize": "stuns",
    "weaken": f"their attacks -{charts.WEAKENING}",
    "dazzle": "they roll to move",
    "mind": "turns or disarms them",
    "evade": "most attacks miss",
    "accuracy": "attacks skip SP",
    "boost": f"martial attacks +{charts.BOOST}",
    "environment": f"gift attacks +{charts.BOOST}",
    "transform": "changes form",
}


def unit(move: Move) -> str:
    return UNITS.get(move.key, "damage")


def terms(move: Move, level: int, settings: Settings, *, gist: bool) -> str:
    """What it does, its recoil and its limit, as in "100 damage, 20 recoil, once a fight"."""
    does = GISTS.get(move.key) or f"{settings.amount(move.key, level)} {unit(move)}"
    recoil = moves.recoil(move, level)
    parts = [does if gist else "", f"{recoil} recoil" if recoil else "", moves.limit(move)]
    return ", ".join(filter(None, parts))
