"""The eight stats, and the other numbers that gear and effects can change."""

STATS = {
    "strength": "Strength",
    "dexterity": "Dexterity",
    "resolve": "Resolve",
    "resistance": "Resistance",
    "acrobatics": "Acrobatics",
    "focus": "Focus",
    "mana": "Mana",
    "luck": "Luck",
}
USES = {
    "strength": "Added to melee attacks.",
    "dexterity": "Added to ranged and thrown attacks.",
    "resolve": "Added when you tank. Each point gives 2 more HP.",
    "resistance": "Added to saves against effects.",
    "acrobatics": "Added when you dodge.",
    "focus": "Added to spell rolls, never to their damage.",
    "mana": "Each point gives 2 more mana.",
    "luck": "You may re-roll a die that shows this or less.",
}
POOLS = {"hp": "HP", "mana": "Mana"}
POOL_PER_POINT = 2

ATTACK_STATS = {"melee": "strength", "ranged": "dexterity", "spell": "focus"}
DEFENCE_STATS = {"tank": "resolve", "dodge": "acrobatics"}
ROLLED = {key: label for key, label in STATS.items() if key not in ("mana", "luck")}

# Mana is left out: it only sizes a pool, and pools are fixed when the battle starts.
MODIFIABLE = ROLLED | {
    "luck": "Luck",
    "rolls": "All rolls",
    "attack": "Attack rolls",
    "defence": "Defence rolls",
    "damage": "Physical damage",
    "armour": "Armour",
}
