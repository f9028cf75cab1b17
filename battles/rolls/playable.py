"""The characters that a member can roll for."""

from collections import Counter

from battles.rolls.models import Stream
from characters.models import Character
from characters.models.character import CharacterQuerySet
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored

MOST_SHEETS = 3  # Whose stat rolls the roller shows at once.
SHORT = 3  # Letters in a stat's short name.
WORDS = {"adv", "dis", "min", "max", "abs", "and", "not"}  # These mean something already.


def playable_by(member: Member) -> CharacterQuerySet:
    return Character.objects.active().played_by(member)


def usual_character(member: Member) -> str | None:
    """The id of the character in the member's latest roll or, before their first, of their only one."""
    latest = Stream.objects.filter(member=member, number__gt=0).values_list("head__character", flat=True)
    found = list(latest or playable_by(member).players().values_list("pk", flat=True)[:2])
    return found[0] if len(found) == 1 else None


def stat_rolls(member: Member, chosen: str) -> list[tuple[Character, dict[str, str]]]:
    """For the chosen character, which may be an NPC, or else for the member's own."""
    roster = playable_by(member).with_sheets().select_related("community")
    characters = (chosen.isalnum() and roster.filter(pk=chosen)) or roster.filter(member=member).players()[
        :MOST_SHEETS
    ]
    return [(character, rolls) for character in characters if (rolls := character.stat_rolls())]


def stats_of(character: Character | None) -> dict[str, int]:
    """The names that dice can use, as in 2d6+Strength or, if no other stat starts so, 2d6+Str."""
    if character is None:
        return {}
    catalog, sheet = character.system.catalog, stored.typed(character.current.sheet, character.system.Sheet)
    stats = {label: catalog.number(sheet, key) for key, label in catalog.sheet_numbers.items()}
    starts = Counter(label[:SHORT].casefold() for label in stats)
    short = {label[:SHORT]: value for label, value in stats.items() if starts[label[:SHORT].casefold()] == 1}
    return stats | {
        name: value for name, value in short.items() if name.isalpha() and name.lower() not in WORDS
    }
