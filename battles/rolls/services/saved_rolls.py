"""Rolls that a member keeps at hand."""

from battles.rolls.models import SavedRoll
from battles.rolls.services.free_rolls import full_label
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.dice.expressions import Notation
from pbpsite.rules.problems import Refusal

MOST_SAVED = 50


def save_roll(
    member: Member, notation: Notation, typed: str, label: str, character: Character | None
) -> None:
    fields = {"expression": notation.understood, "label": full_label(notation, label), "character": character}
    if notation.values:  # As understood, it would keep today's stats for ever.
        fields |= {"expression": typed.strip(), "label": label}
    if member.saved_rolls.filter(**fields).exists():
        return
    if member.saved_rolls.count() >= MOST_SAVED:
        raise Refusal(f"You can keep {MOST_SAVED} saved rolls. Remove one first.")
    SavedRoll.objects.create(member=member, **fields)


def forget_roll(member: Member, pk: int) -> None:
    member.saved_rolls.filter(pk=pk).delete()
