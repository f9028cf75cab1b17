"""Keeping a GM's private notes."""

from battles.models import Battle, GmNotes


def save(battle: Battle, text: str) -> None:
    """The battle's version stays as it is, so that no player's room shows that anything was written."""
    GmNotes.objects.update_or_create(battle=battle, defaults={"text": text})
