"""Weapons, and the range of each. Range only matters in a team battle."""

SHORT, DUAL, LONG = "short", "dual", "long"

WEAPONS = {
    SHORT: ("sword", "dual blades", "hammer", "shield", "gauntlets", "knives", "daggers"),
    DUAL: ("spear", "lance", "trident", "offensive magic"),
    LONG: ("bow", "crossbow", "whip", "defensive magic"),
}
RANGES = {weapon: reach for reach, weapons in WEAPONS.items() for weapon in weapons}
MAGIC = ("offensive magic", "defensive magic")
THROWABLE = tuple(weapon for weapon in WEAPONS[DUAL] if weapon not in MAGIC)
