"""What a rule set says about a character sheet: limits, derived figures, checks and levels."""

import math
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from pbpsite.dice.expressions import Band
from pbpsite.dice.formulas.running import Run
from pbpsite.dice.notation import NotationError, parse
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Fields, Group, Number, Rows
from pbpsite.rules.inputs.sheets import Figure, LevelLadder, Rank, SheetRules, repeats
from pbpsite.rules.numbers import show
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.compiling.sheet_fields import ROW_NAME
from pbpsite.rules.rulesets.format.characters import LARGEST, Check
from pbpsite.rules.rulesets.playing.state import Combatant, Settings
from pbpsite.rules.rulesets.playing.steps import filled_in


class Sheets(SheetRules[Struct, Settings]):
    def __init__(self, program: Program) -> None:
        self.program, self.ruleset = program, program.ruleset
        self.numbers = [field.key for field in self.ruleset.sheet if field.kind == "number"]
        if levels := self.ruleset.levels:
            in_purse = not levels.pool
            ranks = [
                Rank(
                    rank.label,
                    rank.reached_by,  # type: ignore[arg-type]
                    rank.experience if in_purse and rank.reached_by == "experience" else None,
                )
                for rank in levels.ranks
            ]
            self.ladder = LevelLadder(levels.field, ranks, first=program.fields[levels.field].least)

    def fighter(self, sheet: Struct | dict[str, Any], name: str = "", side: str = "") -> Combatant:
        """With no pools yet. A battle holds its sheets as plain values."""
        values = sheet if isinstance(sheet, dict) else _usable(fields_of(type(sheet)), structs.asdict(sheet))
        return Combatant(name=name, side=side, sheet=values, base={key: values[key] for key in self.numbers})

    def problems(self, sheet: Struct, *, npc: bool) -> Iterator[Problem]:
        context, others = Context(self.fighter(sheet)), "players" if npc else "npcs"
        for field in self.ruleset.sheet:
            value = context.me.sheet[field.key]
            if field.who == others and value and value != fields_of(type(sheet))[field.key].default:
                yield Problem(
                    (field.key,), f"{field.label} is only for {'player characters' if npc else 'NPCs'}."
                )
            for index, name in repeats(row[ROW_NAME] for row in value) if field.kind == "list" else ():
                yield Problem((field.key, index, ROW_NAME), f"Two rows are called {name}.")
        for limit in self.ruleset.limits:
            if limit.who != others and not self.program.formulas[limit.rule].value(Run(context)):
                message = filled_in(self.program, context, limit.message, lambda _owners: False)
                yield Problem((limit.field,) if limit.field else (), message)

    def not_for(self, *, npc: bool) -> list[str]:
        return [field.key for field in self.ruleset.sheet if field.who == ("players" if npc else "npcs")]

    def unused(self, sheet: Struct) -> list[str]:
        """A sheet does not say whose it is, so it is taken for an NPC's if it has any of their values."""
        fields = fields_of(type(sheet))
        blank = [
            each for each in self.ruleset.sheet if getattr(sheet, each.key) in ("", fields[each.key].default)
        ]
        npc = any(each.who == "npcs" and each not in blank for each in self.ruleset.sheet)
        return [each.key for each in blank if each.who == ("players" if npc else "npcs")]

    def tagline(self, sheet: Struct) -> str:
        if not self.ladder:
            return ""
        level, label = getattr(sheet, self.ladder.field), self.program.fields[self.ladder.field].label
        titles = {number: rank.title for number, rank in enumerate(self.ladder.ranks, self.ladder.first)}
        return f"{label} {level} {titles.get(level, '')}".strip()

    def figures(self, sheet: Struct, settings: Settings) -> list[Figure]:
        context, figures = Context(self.fighter(sheet)), []
        for pool in self.ruleset.pools:
            if pool.most and not pool.unseen:
                working = self.program.formulas[pool.most].work(Run(context)).working
                figures.append(Figure(pool.label, show(self.program.names.most(pool, Run(context))), working))
        for part in self.ruleset.derived:
            formula = self.program.names.functions[part.key]
            if not part.takes and formula.reach().dice:
                figures.append(Figure(part.label, self._notation(context, part.formula), str(formula)))
            elif not part.takes:
                worked = formula.work(Run(context))
                figures.append(Figure(part.label, show(worked.value), worked.working))
        return figures

    def rolls(self, sheet: Struct, settings: Settings) -> dict[str, str]:
        """A check that this sheet cannot roll, such as a pool of no dice, has no button."""
        context, found = Context(self.fighter(sheet)), {}
        for check in self.ruleset.checks:
            try:
                found[check.label] = parse(
                    self._notation(context, check.roll) + self._bands(context, check)
                ).understood
            except NotationError:
                continue
        return found

    def _notation(self, context: Context, text: str) -> str:
        context.spelling = True
        notation = self.program.formulas[text].as_notation(Run(context))
        context.spelling = False
        return notation

    def _bands(self, context: Context, check: Check) -> str:
        bands: list[Band] = []
        for outcome in check.outcomes:
            least = (
                math.ceil(self.program.formulas[outcome.least].value(Run(context))) if outcome.least else None
            )
            # A later outcome takes over whatever totals it shares with an earlier one.
            bands = [each for each in bands if each.least is None or least is None or each.least < least]
            bands.append(Band(least, re.sub(r"[{};:]", ",", outcome.label)))
        return f" {{{'; '.join(map(str, bands))}}}" if bands else ""

    def after_battle(self, sheet: Struct, fighter: Combatant) -> Struct:
        return self._carried(sheet, fighter, 1)

    def undo_battle(self, sheet: Struct, fighter: Combatant) -> Struct:
        return self._carried(sheet, fighter, -1)

    def _carried(self, sheet: Struct, fighter: Combatant, sign: int) -> Struct:
        """By the battle's own gain or loss, since the character may have fought elsewhere meanwhile."""
        context, changes = Context(self.fighter(sheet)), {}
        for key, began in fighter.began.items():
            rule = self.program.pools.get(key)
            if rule and rule.lasts and (moved := sign * (int(fighter.pools[key].now) - began)):
                changes[key] = min(max(0, self.program.names.now(rule, Run(context)) + moved), LARGEST)
        if (levels := self.ruleset.levels) and levels.pool in changes:
            level = context.me.base[levels.field]
            reached = self._level(level, changes[levels.pool], sign)
            # A level that they brought to the battle may be a GM's gift, and rest on no experience.
            changes[levels.field] = max(reached, min(level, fighter.base.get(levels.field, level)))
        return structs.replace(sheet, **changes)

    def _level(self, level: int, experience: int, sign: int) -> int:
        ranks = self.ruleset.levels.ranks if self.ruleset.levels else []
        numbered = enumerate(ranks[1:], self.ladder.first + 1 if self.ladder else 0)
        needed = {number: rank.experience for number, rank in numbered if rank.reached_by == "experience"}
        while sign > 0 and needed.get(level + 1, math.inf) <= experience:
            level += 1
        while sign < 0 and needed.get(level, 0) > experience:
            level -= 1
        return level


def _usable(fields: Fields, values: dict[str, Any]) -> dict[str, Any]:
    """A sheet from an earlier version of the rules may lack a value, or hold one of another kind."""
    return {key: _usable_value(field, values.get(key)) for key, field in fields.items()}


def _usable_value(field: Field, value: Any) -> Any:
    if isinstance(field, Number):
        return value if isinstance(value, int) else field.default
    if isinstance(field, Rows) and isinstance(field.item, Group):
        rows = value if isinstance(value, list) else []
        return [_usable(field.item.fields, row) for row in rows if isinstance(row, dict)]
    try:
        return field.clean(value)
    except Invalid:
        return field.default or ""
