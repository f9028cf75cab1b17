"""The form for any one part of a rule set."""

import re
from collections.abc import Iterator
from typing import Any

from django.http import QueryDict

from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.form import ability_fields, form_values, read_ability
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Fields, Flag, Group, Values
from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rulesets.builder.draft import changing, reading
from pbpsite.rulesets.builder.draft.formulas import FormulaHelp
from pbpsite.rulesets.builder.draft.sections import INNER
from pbpsite.rulesets.builder.draft.spots import Spot
from pbpsite.rulesets.builder.forms import fields
from pbpsite.rulesets.builder.forms.formula_boxes import FormulaBoxes
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.forms.declared.typed import typed_values

UNFINISHED = "unfinished"  # the button that saves a part with its faults
DROP = "drop"  # the tick that lets a change of kind take columns or options with it
_NAMES = ("label", "key", "row", "name")  # two things of one name could not be told apart again


class PartForm(FormulaBoxes, DeclaredEditForm):
    """Once it is valid, `changed` is the whole rule set with this part in it."""

    changed: RuleSet
    may_stay_unfinished = False

    def __init__(self, program: Program, spot: Spot, kind: str, data: QueryDict | None) -> None:
        self.program, self.spot, self.kind = program, spot, kind
        declared = self.fields_shown()
        initial = {} if spot.value is None else typed_values(declared, self.stored())
        super().__init__(declared, data, initial, check=self.faults, staff=True)
        takes = self.typed["takes"].strip() if spot.name == "derived" else ""
        self.help = FormulaHelp(program, spot.path or ("name",), takes)

    def fields_shown(self) -> Fields:
        shown: dict[str, Field] = fields.shown(self.program.ruleset, self.spot, self.kind)
        for key in {"columns", "options"} - {*fields.keys_of(self.spot, self.kind)}:
            if lost := ", ".join(each.label for each in getattr(self.spot.value, key, ())):
                shown[DROP] = Flag(f"Remove its {key}", help=f"This kind of field has no place for {lost}.")
        return shown

    def stored(self) -> Any:
        return stored.plain(self.spot.value)

    def faults(self, values: Values) -> list[Problem]:
        if not values.get(DROP, True):
            return [Problem((DROP,), "Tick this to go ahead, or cancel to keep them.")]
        self.changed = changing.saved(self.program.ruleset, self.spot, self._whole(values))
        program = reading.checked(self.changed)
        found = [*self._own_faults(program), *self._clashes(program, values)]
        self.may_stay_unfinished = bool(found) and not any(each.path[-1] in _NAMES for each in found)
        return [] if self.may_stay_unfinished and UNFINISHED in self.data else found

    def _own_faults(self, program: Program) -> Iterator[Problem]:
        """Not those of its steps or answers, which have pages of their own."""
        for fault in reading.faults_under(program, self.spot.path):
            path = fault.path[len(self.spot.path) :]
            if path[:1] == ("options",) and not (
                path[1:] and int(path[1]) < len(self.typed.get("options", ()))
            ):
                yield Problem((fields.MORE_OPTIONS, *path[2:]), fault.message)
            elif path and path[0] in self.spot.fields and path[0] not in INNER:
                yield Problem(path, fault.message)

    def _clashes(self, program: Program, values: Values) -> Iterator[Problem]:
        """Of two parts with one name, the checker blames the later, which may not be this one."""
        spot = self.spot
        for fault in reading.new_faults(self.program, program):
            if fault.path[-1] in _NAMES and fault.path[: len(spot.path)] != spot.path:
                for key in (key for key in _NAMES if values.get(key) and f"“{values[key]}”" in fault.message):
                    yield Problem((key,), fault.message)

    def _whole(self, given: Values) -> Values:
        """As the format holds them. What this kind of part has no use for is emptied."""
        spot = self.spot
        values = {key: "" if each is None else each for key, each in stored.plain(given).items()}
        values.pop(DROP, None)
        if fields.MORE_OPTIONS in values:
            labels = re.split(r"[\n\t]", values.pop(fields.MORE_OPTIONS))
            if len(labels) == 1 and not values.get("options"):  # nobody wants a choice of one
                labels = re.split(r"[,;/]", labels[0])
            try:
                values["options"] = spot.fields["options"].clean([*values.get("options", []), *labels])
            except Invalid as invalid:
                raise Invalid.because(invalid.problems[0].message, fields.MORE_OPTIONS) from invalid
        if self.kind:
            unused = spot.fields.keys() - {*fields.keys_of(spot, self.kind), spot.kind_key}
            values |= {key: spot.fields[key].clean(None) for key in unused} | {spot.kind_key: self.kind}
        if self.kind == "list" and spot.value is None and not values["row"]:
            values["row"] = changing.row_name(values["label"])
        if spot.name == "conditions" and values["lasts"] != "turns":
            values["turns"] = ""
        if spot.name == "order" and values["kind"] in ("joining", "free"):
            values["by"] = ""
        return values


class SampleForm(PartForm):
    """A sample fighter, on the sheet that the draft itself makes."""

    def __init__(self, system: RuleSetSystem, spot: Spot, data: QueryDict | None) -> None:
        self.system = system
        super().__init__(system.program, spot, "", data)

    def fields_shown(self) -> Fields:
        return {**self.spot.fields, "sheet": Group("Sheet", fields_of(self.system.Sheet))}

    def faults(self, values: Values) -> list[Problem]:
        try:
            read_sheet(self.system, values["sheet"], npc=values["npc"])
        except Invalid as invalid:
            return invalid.under("sheet")
        self.changed = changing.saved(self.program.ruleset, self.spot, stored.plain(values))
        return []


class ExampleForm(SampleForm):
    """An example for the catalog, on the catalog's own form."""

    def fields_shown(self) -> Fields:
        return ability_fields(self.system)

    def stored(self) -> Any:
        try:
            return form_values(self.system, read_ability(self.system, self.spot.value))
        except Invalid:
            return self.spot.value

    def faults(self, values: Values) -> list[Problem]:
        read_ability(self.system, values)
        self.changed = changing.saved(self.program.ruleset, self.spot, stored.plain(values))
        return []
