"""Characters, the versions of their sheets, their battles and the community's catalog."""

from characters.models.application import Application
from characters.models.character import Character
from characters.models.entry import Entry
from characters.models.entry_version import Cause, EntryVersion
from characters.models.outing import Outing, Result
from characters.models.review import Status
from characters.models.version import Version

__all__ = [
    "Application",
    "Cause",
    "Character",
    "Entry",
    "EntryVersion",
    "Outing",
    "Result",
    "Status",
    "Version",
]
