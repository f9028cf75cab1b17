"""What happened, line by line."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import Struct, structs

from pbpsite.rules.working import Working

Die = tuple[int, int]  # sides, face
Tone = Literal["", "hit", "miss", "good", "out"]


class LogLine(Struct, omit_defaults=True):
    """`text` is what an onlooker sees. Stats, pool levels and sums belong in `working`.

    `about` names the fighters whose numbers the working uses. A line without it may use anyone's.
    """

    text: str
    working: str = ""
    dice: list[Die] = []
    tone: Tone = ""
    facts: dict[str, str] = {}  # as public as `text`; for a system's own post format
    about: list[str] | None = None

    @classmethod
    def of(cls, text: str, working: Working, tone: Tone = "") -> "LogLine":
        if not working.text:
            return cls(text, tone=tone)
        return cls(text, working.text, tone=tone, about=sorted(set(working.about)))

    def gives_away(self, hidden: Collection[str]) -> bool:
        if not (self.working and hidden):
            return False
        return self.about is None or any(name in hidden for name in self.about)

    @property
    def steps(self) -> list[str]:
        return self.working.split("; ") if self.working else []


def conceal(lines: Iterable[LogLine], hidden: Collection[str]) -> list[LogLine]:
    return [structs.replace(line, working="") if line.gives_away(hidden) else line for line in lines]
