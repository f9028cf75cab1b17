"""The circumstances in which an entry is made."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from battles.models.log_entry import EntryText, new_salt
from pbpsite.communities.models import Member
from pbpsite.rules.battle.log import LogLine


@dataclass(frozen=True)
class EntryContext:
    """Who makes an entry, and with what. A deadline has no author."""

    author: Member | None
    key: str = ""
    nonce: bytes = b""
    reason: str = ""
    agreed: Sequence[str] = ()
    roller: Member | None = None  # whose stream the dice come from, if not the author's

    @property
    def member(self) -> Member:
        if self.author is None:
            raise PermissionDenied
        return self.author

    @property
    def dice_owner(self) -> Member | None:
        return self.roller or self.author

    def words(self, label: str, lines: list[LogLine]) -> EntryText:
        author = self.author.name if self.author else ""
        return EntryText(new_salt(), label, lines, author, self.reason, [*self.agreed])
