"""Keeping battle rooms up to date with what changes outside their logs."""

from typing import Any

from battles.models import Battle


def redraw(**lookups: Any) -> None:
    """The rooms of the battles that match are drawn afresh, and open ones see the change."""
    Battle.objects.filter(**lookups).redraw()
