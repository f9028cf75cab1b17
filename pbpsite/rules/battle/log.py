"""What happened, line by line."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import Struct, structs

Die = tuple[int, int]  # sides, face
Tone = Literal["", "hit", "miss", "good", "out"]


class LogLine(Struct, omit_defaults=True):
    """`text` is what an onlooker sees. Stats, pool levels and sums belong in `working`.

    A line names every fighter whose numbers it uses, which is how `conceal` finds them.
    """

    text: str
    working: str = ""
    dice: list[Die] = []
    tone: Tone = ""
    facts: dict[str, str] = {}  # as public as `text`; for a system's own post format

    def names_any(self, names: Collection[str]) -> bool:
        return any(name in self.text or name in self.working for name in names)

    @property
    def steps(self) -> list[str]:
        return self.working.split("; ") if self.working else []


def conceal(lines: Iterable[LogLine], hidden: Collection[str]) -> list[LogLine]:
    return [structs.replace(line, working="") if line.names_any(hidden) else line for line in lines]
