"""The two ways in which the rules say no: to what was typed, and to what was attempted."""

from collections.abc import Iterable
from dataclasses import dataclass

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    """What is wrong, and where: ("weapons", 0, "damage"), or () for the whole."""

    path: Path
    message: str

    def __str__(self) -> str:
        where = ".".join(str(step + 1) if isinstance(step, int) else step for step in self.path)
        return f"{where}: {self.message}" if where else self.message


class Refusal(Exception):
    """A command that the rules do not allow, with the reason in a player's words."""


class Invalid(Refusal):
    """A refusal that can point at the fields at fault."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(" ".join(problem.message for problem in self.problems))

    @classmethod
    def because(cls, message: str, *path: str | int) -> "Invalid":
        return cls([Problem(path, message)])

    def under(self, step: str | int) -> list[Problem]:
        return [Problem((step, *problem.path), problem.message) for problem in self.problems]
