"""What the apps above hear about a transfer, and add to its page."""

from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from characters.purses.models import Transfer
from pbpsite import posts
from pbpsite.web.text import absolute_url


@dataclass(frozen=True)
class Note:
    text: str
    address: str
    link: str  # its words

    @property
    def line(self) -> posts.Line:
        return [f"{self.text} ", posts.Link(absolute_url(self.address), self.link)]


# Sent by a transfer inside the transaction that reverses it.
transfer_reversed = Signal()
# Sent by a transfer that is being shown. Each receiver returns a list of notes.
transfer_shown = Signal()


def notes_on(transfer: Transfer) -> list[Note]:
    answers: list[Any] = transfer_shown.send(transfer)
    return [note for _, notes in answers for note in notes]
