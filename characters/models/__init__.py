"""Characters, the versions of their sheets, their battles and the community's catalog."""

from characters.models.application import Application
from characters.models.catalog_entry import CatalogEntry, Cause, EntryVersion
from characters.models.character import Character, Claim
from characters.models.participation import BattleResult, Participation
from characters.models.review import ReviewStatus
from characters.models.version import Version

__all__ = [
    "Application",
    "BattleResult",
    "CatalogEntry",
    "Cause",
    "Character",
    "Claim",
    "EntryVersion",
    "Participation",
    "ReviewStatus",
    "Version",
]
