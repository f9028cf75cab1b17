"""Everything that a rule set's formulas can name, and how each is read.

A name's `source` is the path of the text that declares it, or a word for one that an action supplies.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.formulas.limits import either
from pbpsite.dice.formulas.running import Run
from pbpsite.dice.formulas.tree import Bounds, Name, scope_of
from pbpsite.dice.grammar.sums import name_key
from pbpsite.dice.numbers import Number, half_up
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.sheet_fields import MOST_DICE, dice_formula, stat_options
from pbpsite.rules.rulesets.compiling.tables import LookUp
from pbpsite.rules.rulesets.format.battles import Condition, Step
from pbpsite.rules.rulesets.format.characters import LARGEST, Column, Derived, Input, PoolRule, SheetField
from pbpsite.rules.rulesets.format.ruleset import RuleSet, places

TARGET, USER, DEALT, ENTRY = "target", "user", "dealt", "entry"
NATURAL = ".natural"
MOST_STACKS = 20
FLAG, USUAL = Bounds(0, 1), Bounds(-99, 99)
ROUNDINGS: dict[str, Callable[[Number], int]] = {"down": math.floor, "nearest": half_up, "up": math.ceil}
_TAKES: dict[str, tuple[Literal["number", "choice"], ...]] = {
    "number": ("number",),
    "choice": ("choice",),
    "two_choices": ("choice", "choice"),
}


class Names:
    """The checker fills `formulas`, `functions` and `look_ups`, and each name's reach, before any is read."""

    def __init__(self, ruleset: RuleSet) -> None:
        self.ruleset = ruleset
        self.whole = ROUNDINGS[ruleset.rounding]
        self.formulas: dict[str, Formula] = {}  # by their text
        self.functions: dict[str, Formula] = {}  # derived values, by key
        self.look_ups: dict[str, LookUp] = {}
        self.aliases: list[tuple[Name, list[Name]]] = []  # each reaches as far as any of those
        self.own = list(self._of_a_fighter())
        self.stats = {name.key: name for name in self.own if name.kind == "number" and not name.takes}
        self.tables = [
            Name(each.label, partial(self._cell, each.key), takes=_TAKES[each.by], key=each.key, source=path)
            for path, each in _listed(ruleset, "tables")
        ]
        self.rows = {each.key: self._row(path, each) for path, each in _listed(ruleset, "sheet") if each.row}
        self.values: dict[str, Name] = {}
        for place in places(ruleset):
            if isinstance(step := place.value, Step) and step.name:
                self.values.setdefault(name_key(step.name), _value(step.name, (*place.path, "name")))
        self.declared = [*self.own, *self.tables, *self.rows.values(), *self.values.values()]
        standing = Name("standing", lambda run: int(run.subject.me.standing), FLAG)
        holders = [
            Name(who, members=scope_of(*(self._of(who, name) for name in (standing, *self.own))), source=who)
            for who in (TARGET, USER)
        ]
        self.scope = scope_of(standing, *_supplied()) | scope_of(*self.declared) | scope_of(*holders)

    def _of_a_fighter(self) -> Iterator[Name]:
        for path, field in _listed(self.ruleset, "sheet"):
            if field.kind == "list":
                yield _list(path, field)
            elif field.kind == "number":
                yield _input(path, field, partial(_stat, field.key))
            elif field.kind != "text":
                yield _input(path, field, partial(_on_sheet, field.key))
        for path, each in _listed(self.ruleset, "derived"):
            takes = _TAKES["number"] if each.takes else ()
            yield Name(each.label, partial(self._derived, each), takes=takes, key=each.key, source=path)
        for path, pool in _listed(self.ruleset, "pools"):
            most = Name("max", partial(self.most, pool))
            yield Name(pool.label, partial(self.now, pool), members=scope_of(most), key=pool.key, source=path)
        for path, each in _listed(self.ruleset, "conditions"):
            reach = Bounds(0, MOST_STACKS) if each.stacks else FLAG
            yield Name(each.label, partial(_stacks, each), reach, key=each.key, source=path)

    def _of(self, who: str, name: Name) -> Name:
        """The same name, read from the action's target or user."""
        read = name.read

        def borrowed(run: Run, *arguments: Any) -> Any:
            context: Context = run.subject
            me, context.me = context.me, getattr(context, who)
            value = read and read(run, *arguments)
            context.me = me
            return value

        members = scope_of(*(self._of(who, each) for each in dict.fromkeys(name.members.values())))
        alias = replace(name, read=borrowed, members=members)
        self.aliases.append((alias, [name]))
        return alias

    def _row(self, path: Path, field: SheetField) -> Name:
        members = []
        for index, column in enumerate(field.columns):
            where, cell = (*path[:-1], "columns", index, "label"), partial(_in_row, field.key, column)
            if column.kind == "stat":
                members.append(
                    Name(column.label, partial(self._named_stat, cell), key=column.key, source=where)
                )
                named = [self.stats[key] for key in stat_options(self.ruleset, column) if key in self.stats]
                self.aliases.append((members[-1], named))
            elif column.kind != "text":
                members.append(_input(where, column, cell))
        return Name(field.row, members=scope_of(*members), source=(*path[:-1], "row"))

    def _named_stat(self, cell: Callable[[Run], Any], run: Run) -> Any:
        context: Context = run.subject
        me, context.me = context.me, context.user
        stat = self.stats.get(cell(run))
        value = stat.read(run) if stat and stat.read else 0
        context.me = me
        return value

    def _derived(self, part: Derived, run: Run, argument: Number = 0) -> Any:
        context: Context = run.subject
        before, context.argument = context.argument, argument
        value = _nested(self.functions[part.key], run)
        context.argument = before
        change = 0 if part.takes else _stat(part.key, run)
        return value + change if change else value

    def _cell(self, key: str, run: Run, *wanted: Number | str) -> Any:
        return _nested(self.look_ups[key].find(*wanted), run)

    def most(self, rule: PoolRule, run: Run) -> int:
        me = run.subject.me
        run.owners.add(me.name)
        if pool := me.pools.get(rule.key):
            return int(pool.most)
        least = int(rule.puts_out and rule.takes_damage)
        return (
            min(max(least, self.whole(self.formulas[rule.most].value(run))), LARGEST)
            if rule.most
            else LARGEST
        )

    def now(self, rule: PoolRule, run: Run) -> int:
        """Outside a battle, what it would start at."""
        me = run.subject.me
        run.owners.add(me.name)
        if pool := me.pools.get(rule.key):
            return int(pool.now)
        kept: int | None = me.sheet.get(rule.key)
        return self.afresh(rule, run) if kept is None else min(kept, self.most(rule, run))

    def afresh(self, rule: PoolRule, run: Run) -> int:
        if not rule.start:
            return self.most(rule, run) if rule.most else 0
        return min(max(0, self.whole(self.formulas[rule.start].value(run))), self.most(rule, run))

    def measure_aliases(self) -> None:
        for alias, originals in self.aliases:
            alias.reach = either([each.reach for each in originals] or [FLAG])


def is_condition(effect: Effect, condition: Condition) -> bool:
    """A GM or a catalog entry can give a condition by its name alone."""
    return effect.kind == condition.key or effect.name.casefold() == condition.label.casefold()


def argument(part: Derived, path: Path) -> Name:
    return Name(part.takes, lambda run: run.subject.argument, USUAL, source=(*path, "takes"))


def _listed(ruleset: RuleSet, kind: str) -> Iterator[tuple[Path, Any]]:
    return (((kind, index, "label"), part) for index, part in enumerate(getattr(ruleset, kind)))


def _nested(formula: Formula, run: Run) -> Any:
    return formula.as_notation(run) if run.subject.spelling and formula.reach().dice else formula.value(run)


def _stat(key: str, run: Run) -> int:
    context: Context = run.subject
    me = context.me
    run.owners.add(me.name)
    if not me.effects:
        return me.base.get(key, 0)
    context.consulted.add((me.name, key))
    return context.play.stat(me, key) if context.play else me.stat(key)


def _on_sheet(key: str, run: Run) -> Any:
    run.owners.add(run.subject.me.name)
    return run.subject.me.sheet[key]


def _in_row(list_key: str, column: Column, run: Run) -> Any:
    """Steps that several actions share may be reached with no such row."""
    context: Context = run.subject
    run.owners.add(context.user.name)
    if context.memory.picked == list_key:
        return context.memory.row[column.key]
    return 0 if column.kind in ("number", "flag") else ""


def _stacks(condition: Condition, run: Run) -> int:
    context: Context = run.subject
    if not context.me.effects:
        return 0
    context.consulted.add((context.me.name, condition.key))
    stacks = sum(is_condition(effect, condition) for effect in context.me.effects)
    return stacks if condition.stacks else min(stacks, 1)


def _input(path: Path, part: Input, read: Callable[[Run], Any]) -> Name:
    name = Name(part.label, read, Bounds(part.least, part.most), key=part.key, source=path)
    if part.kind == "flag":
        name.read, name.reach = lambda run: int(read(run)), FLAG
    elif part.kind == "dice":
        name.read, name.reach = (
            lambda run: _nested(dice_formula(read(run)), run),
            Bounds(0, 99, MOST_DICE, 30),
        )
    elif part.kind == "choice":
        options = (
            Name(each.label, partial(_fixed, each.key), kind="choice", key=each.key, source=where)
            for index, each in enumerate(part.options)
            for where in [(*path[:-1], "options", index, "label")]
        )
        name.kind, name.options = "choice", scope_of(*options)
    return name


def _fixed(value: str, _run: Run) -> str:
    return value


def _list(path: Path, field: SheetField) -> Name:
    def cells(key: str, run: Run) -> list[int]:
        return [int(row[key]) if key else 1 for row in _on_sheet(field.key, run)]

    columns = [
        Name(column.label, partial(cells, column.key), reach, "list", key=column.key, source=where)
        for index, column in enumerate(field.columns)
        if column.kind in ("number", "flag")
        for where in [(*path[:-1], "columns", index, "label")]
        for reach in [
            Bounds(min(0, column.least) * field.rows, max(1, column.most) * field.rows, 0, field.rows)
        ]
    ]
    reach = Bounds(0, field.rows, 0, field.rows)
    return Name(
        field.label, partial(cells, ""), reach, "list", members=scope_of(*columns), key=field.key, source=path
    )


def _value(label: str, path: Path) -> Name:
    def read(key: str, run: Run) -> Number:
        context: Context = run.subject
        run.owners.update(context.memory.owners.get(key, ()))
        return context.memory.value(key)

    natural = Name("natural", partial(read, name_key(label) + NATURAL), USUAL)
    return Name(label, partial(read, name_key(label)), members=scope_of(natural), source=path)


def _supplied() -> list[Name]:
    """An owner's own label takes the place of any of these."""

    def from_entry(attribute: str, run: Run) -> int:
        return int(getattr(run.subject.memory.entry, attribute, 0))

    entry = [
        Name("bonus", partial(from_entry, "bonus"), USUAL),
        Name("sure", partial(from_entry, "sure"), FLAG),
    ]
    return [
        Name("Round", lambda run: run.subject.round, Bounds(0, 99)),
        Name(DEALT, lambda run: run.subject.memory.dealt, Bounds(0, LARGEST), source=DEALT),
        Name(ENTRY, members=scope_of(*entry), source=ENTRY),
    ]
