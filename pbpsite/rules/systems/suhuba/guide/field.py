"""The rules page: range in duels, and positions in team battles."""

from pbpsite.rules.descriptions.guide import Part, Section, Table, from_text, inferred, seen_in_play
from pbpsite.rules.systems.suhuba.actions.attacks import CHARGE_NEEDS
from pbpsite.rules.systems.suhuba.actions.movement import RETREAT_NEEDS
from pbpsite.rules.systems.suhuba.settings import Settings
from pbpsite.rules.systems.suhuba.sheets.weapons import DUAL, LONG, SHORT, WEAPONS

REACHES = {SHORT: "Both of you are at melee", DUAL: "Always", LONG: "Either of you is at long range"}


def sections(settings: Settings) -> list[Section]:
    retreat = f"needs {RETREAT_NEEDS} or more on a plain d20" if settings.retreat_rolls else "always works"
    setting = inferred(f"Here, Retreat {retreat}. Whether it is rolled is a setting.")
    return [Section("range", "Range", [*RANGE, setting, *RANGE_RULINGS]), Section("teams", "Teams", TEAMS)]


RANGE = [
    (
        "A duel opens with both fighters in range. Retreat leaves range in one go, and Move covers half "
        "the distance in either direction. While you are retreating you make no attack or counter, though "
        "you can still dodge, trip, heal and use items."
    ),
    (
        "Charge is three d20s, and only for someone out of range who is not a magic user. With "
        f"{CHARGE_NEEDS} or more on the first you arrive, and the other two are your hit and damage dice. "
        "With less, you stumble."
    ),
]
RANGE_RULINGS = [
    from_text("A charge divides its damage by 4 in place of the usual 2, as the book's example does."),
    inferred("Half-way out is still in range, and half-way back is still out of it."),
    from_text("Out of range in a duel, nobody attacks, not even with a bow or a spell."),
    inferred(
        "Retreating covers the whole turn in which you try it, even if you fail, and all your time out of "
        "range. It rules out attacks, counters, retaliations and most specials, and nothing else."
    ),
    inferred("If one side just keeps running, a GM decides what happens."),
]
TEAMS: list[Part] = [
    (
        "In a team battle everyone is either at melee or at long range, and is so towards all the others. "
        "Retreat takes you to long range, and being charged drags you to melee. You cannot charge someone "
        "who is in range, or retreat from someone who is not. Every other rule holds as in a duel."
    ),
    Table(
        "Weapon ranges",
        ("Range", "Weapons", "Can attack when"),
        [(reach.capitalize(), ", ".join(names), REACHES[reach]) for reach, names in WEAPONS.items()],
    ),
    inferred("The last column is our reading: the book names the ranges without setting them out."),
    seen_in_play("A long-range weapon cannot be used up close, unless a special allows it."),
    inferred("Magic is never thrown, and support spells reach any ally."),
    inferred(
        "Three or more fighters make a team battle. All begin at melee, except that a long-range weapon may "
        "choose long range. A charge leaves both fighters at melee, and changing position takes two Moves."
    ),
    (
        "A dual weapon used at a distance is thrown. You get it back by charging, with a body slam for the "
        "attack, or by giving a whole turn to fetching it, which cannot fail."
    ),
    inferred(
        "Until then you make no weapon attack or counter. The slam is worked out as a charge, and arriving "
        "recovers the weapon even if the slam misses."
    ),
]
