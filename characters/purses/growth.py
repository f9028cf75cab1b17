"""What a character's experience has unlocked, and what it can buy."""

from dataclasses import dataclass
from functools import cached_property

from characters import legality, levels
from characters.models import Character
from characters.purses.models import GrowthTable, Purse
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Number
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class BuyableStat:
    key: str
    label: str
    value: int
    price: int


def table_of(community: Community) -> GrowthTable:
    return GrowthTable.objects.filter(community=community).first() or GrowthTable(community=community)


def open_steps(system: AnySystem) -> list[levels.LevelStep]:
    """Those that the owner can price. The rules themselves say how the others are reached."""
    return [step for step in levels.steps(system)[1:] if step.reached_by in ("application", "gm")]


def open_stats(system: AnySystem) -> dict[str, Number]:
    ladder = system.sheets.ladder
    closed = {*legality.staff_keys(system), ladder and ladder.field}
    return {
        key: field
        for key, field in fields_of(system.Sheet).items()
        if isinstance(field, Number) and not (key in closed or field.fractional or field.optional)
    }


class Growth:
    def __init__(self, character: Character) -> None:
        self.character, self.system, self.sheet = character, character.system, character.current.sheet
        self.counter = character.community.counters.experience()
        self.step = levels.next_step(self.system, self.sheet)

    @cached_property
    def _table(self) -> GrowthTable:
        return table_of(self.character.community) if self.counter else GrowthTable()

    @cached_property
    def _thresholds(self) -> dict[int | None, int]:
        by_rules = {step.level: step.experience for step in levels.steps(self.system)}
        by_owner = {step.level: self._table.levels.get(str(step.level)) for step in open_steps(self.system)}
        return {level: amount for level, amount in (by_rules | by_owner).items() if amount is not None}

    @cached_property
    def purse(self) -> Purse:
        return self.character.purses.filter(counter=self.counter).first() or Purse()

    @property
    def earned(self) -> int:
        return self.purse.earned

    @property
    def needed(self) -> int | None:
        """For the next level, if experience brings it."""
        return self._thresholds.get(self.step.level) if self.step and self.counter else None

    @property
    def has_unlocked(self) -> bool:
        return self.needed is not None and self.earned >= self.needed

    @property
    def is_above_its_experience(self) -> bool:
        needed = self._thresholds.get(levels.level_of(self.system, self.sheet), 0)
        return self.counter is not None and self.earned < needed

    @property
    def stats(self) -> list[BuyableStat]:
        return [
            BuyableStat(key, field.label, self.sheet.get(key) or 0, self._table.stats[key])
            for key, field in open_stats(self.system).items()
            if key in self._table.stats
        ]
