"""A rule set's sheet as declared fields, which give it a form, an importer and a legality check."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.notation import NotationError, parse_amount
from pbpsite.rules.inputs.fields import Choice, Field, Flag, Group, Number, Rows, Text
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.format.characters import LARGEST, Column, Input, SheetField
from pbpsite.rules.rulesets.format.ruleset import RuleSet

MOST_DICE = 50
ROW_NAME = "name"


@lru_cache(maxsize=1024)
def dice_formula(text: str) -> Formula:
    return Formula(text or "0", {}, strict=False)


@dataclass(frozen=True, eq=False)
class DiceField(Text):
    def read(self, raw: Any) -> str:
        text = super().read(raw)
        try:
            dice = parse_amount(text or "0").dice
            dice_formula(text)
        except NotationError as error:
            raise Invalid.because(f"{self.label} must be dice, such as 1d8+1. {error.message}") from error
        if dice > MOST_DICE:
            raise Invalid.because(f"{self.label} can have at most {MOST_DICE} dice.")
        return text


def stat_options(ruleset: RuleSet, column: Column) -> dict[str, str]:
    numbers = {each.key: each.label for each in ruleset.sheet if each.kind == "number"}
    known = numbers | {each.key: each.label for each in ruleset.derived if not each.takes}
    return {key: known[key] for key in column.stats if key in known} or numbers


def declared(ruleset: RuleSet, part: Input) -> Field:
    """Its default is what a sheet holds when it says nothing. Raises `Invalid` for a bad one."""
    field = _bare(ruleset, part)
    if isinstance(part, SheetField):
        field = replace(field, section=part.section, staff=part.who == "gm", help=part.help)
    return replace(field, default=field.read(part.default)) if part.default and part.kind != "list" else field


def _bare(ruleset: RuleSet, part: Input) -> Field:
    match part.kind:
        case "number":
            nearest = min(max(0, part.least), part.most)
            granted = ruleset.levels is not None and ruleset.levels.field == part.key
            # A number left out is 0, unless it is one that this sheet's player does not fill in.
            given = isinstance(part, SheetField) and (granted or part.who != "everyone")
            default = part.least if granted else nearest if given else 0
            suggested = None if default == nearest or part.default or granted else nearest
            return Number(
                part.label, part.least, part.most, default=default, suggested=suggested, help=part.help
            )
        case "flag":
            return Flag(part.label, default=False, help=part.help)
        case "dice":
            return DiceField(part.label, optional=True, help=part.help)
        case "text":
            long = isinstance(part, SheetField)
            return Text(part.label, 500 if long else 200, optional=True, help=part.help)
    if isinstance(part, SheetField) and part.kind == "list":
        columns = {column.key: declared(ruleset, column) for column in part.columns}
        row = Group((part.row or "row").capitalize(), {ROW_NAME: Text("Name"), **columns})
        return Rows(part.label, row, most=part.rows, default=[])
    options = {option.key: option.label for option in part.options}
    if isinstance(part, Column) and part.kind == "stat":
        options = stat_options(ruleset, part)
    return Choice(part.label, options, default=next(iter(options), ""), help=part.help)


def sheet_struct(ruleset: RuleSet) -> type[msgspec.Struct]:
    fields = {part.key: declared(ruleset, part) for part in ruleset.sheet}
    for pool in ruleset.pools:
        if pool.lasts:
            hint = "What is carried from battle to battle. Blank starts afresh."
            fields[pool.key] = Number(
                pool.label, 0, LARGEST, optional=True, staff=True, section="Kept", help=hint
            )
    return struct_of("Sheet", fields)


def struct_of(name: str, fields: dict[str, Field]) -> type[msgspec.Struct]:
    def default(field: Field) -> Any:
        return "" if isinstance(field, Text) and field.default is None else field.default

    return msgspec.defstruct(
        name, [(key, Annotated[Any, each], default(each)) for key, each in fields.items()]
    )
