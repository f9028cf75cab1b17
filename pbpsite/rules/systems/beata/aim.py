"""Choosing whom to attack."""

from dataclasses import dataclass, replace

from pbpsite.rules.inputs.fields import Several
from pbpsite.rules.offers import targets
from pbpsite.rules.systems.beata.state import Combatant


@dataclass(frozen=True)
class Aim:
    foes: list[Combatant]
    barred: dict[str, str]  # who cannot be chosen, with the reason
    several: bool = False

    @property
    def reachable(self) -> list[Combatant]:
        return [each for each in self.foes if each.name not in self.barred]

    @property
    def field(self) -> Several:
        only = self.reachable[0] if len(self.reachable) == 1 else None
        field = targets(self.foes, None if self.several else 1, barred=self.barred, default=only)
        return replace(field, ordered=False)

    @property
    def suggested(self) -> dict[str, list[str]]:
        """Everyone for a Multi Attack. Otherwise the one opponent of a duel, whatever they have summoned."""
        likely = [each.name for each in self.reachable if self.several or not each.owner]
        return {"targets": likely} if self.several or len(likely) == 1 else {}

    @property
    def why_not(self) -> str:
        return "" if self.reachable else next(iter(self.barred.values()), "There is nobody left to attack.")
