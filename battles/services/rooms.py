"""What a room shows from outside its battle's log."""

from typing import Any

from battles.models import Battle, GmNotes


def redraw(**lookups: Any) -> None:
    """The rooms of the battles that match are drawn afresh, and open ones see the change."""
    Battle.objects.filter(**lookups).redraw()


def save_notes(battle: Battle, text: str) -> None:
    """The battle's version stays as it is, so that no player's room shows that anything was written."""
    GmNotes.objects.update_or_create(battle=battle, defaults={"text": text})
