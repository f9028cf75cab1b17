"""A sample community, with which a system shows itself off."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pbpsite.rules.commands import Entrant


@dataclass(frozen=True)
class DemoSheets:
    """The sheets of a demo's fighters, by name."""

    sheets: Mapping[str, dict[str, Any]]
    npcs: Collection[str] = ()

    def side(self, side: str, *names: str, **options: Any) -> list[Entrant]:
        """These fighters on one side. `options` answer the system's `joining` fields."""
        return [
            Entrant(name=name, side=side, sheet=self.sheets[name], npc=name in self.npcs, options=options)
            for name in names
        ]


@dataclass(frozen=True)
class DemoBattle:
    title: str
    entrants: Sequence[Entrant]
    settings: dict[str, Any] = field(default_factory=dict)  # only those that it changes


@dataclass(frozen=True)
class Demo:
    community: str
    about: str
    battles: Sequence[DemoBattle]
    descriptions: dict[str, str] = field(default_factory=dict)  # by fighter's name
