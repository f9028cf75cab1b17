"""A rule set with every formula read and measured, or every reason why it cannot be."""

import graphlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.formulas.limits import either, past_limits
from pbpsite.dice.formulas.tree import Bounds, Name, Scope, scope_of
from pbpsite.dice.grammar.sums import name_key
from pbpsite.dice.notation import NotationError
from pbpsite.rules.problems import Invalid, Path, Problem
from pbpsite.rules.rulesets.compiling import paths, structure
from pbpsite.rules.rulesets.compiling.names import TARGET, Names, argument
from pbpsite.rules.rulesets.compiling.tables import LookUp
from pbpsite.rules.rulesets.format.battles import Step
from pbpsite.rules.rulesets.format.characters import LARGEST, Derived, Input, Table
from pbpsite.rules.rulesets.format.fields import FormulaText, Sentence, key_from
from pbpsite.rules.rulesets.format.ruleset import Place, RuleSet, places

MOST_OFFER_STEPS = 20_000  # of formulas, to list what one fighter may do
MOST_FAULTS = 50  # finding the nearest name for each of thousands would take seconds
BRACES = re.compile(r"\{([^{}]*)\}")
PEOPLE = ("self", "user", "target")


class Located(NamedTuple):
    place: Place
    formula: Formula
    offset: int = 0  # within a sentence


class Program:
    """Raises `Invalid`, with every fault. Afterwards, `formulas` holds each formula under its text.

    An `unfinished` one keeps its faults in `problems` instead. It serves an editor, and cannot be played.
    """

    def __init__(self, ruleset: RuleSet, *, unfinished: bool = False) -> None:
        self.ruleset = ruleset
        self.problems = list(structure.faults(ruleset))
        self.names = Names(ruleset)
        self.formulas = self.names.formulas
        self.rows = {name_key(name.label): key for key, name in self.names.rows.items()}
        self.located: list[Located] = []
        everything = list(places(ruleset))
        self._read_tables(everything)
        for place in everything:
            self._read(place)
            if len(self.problems) >= MOST_FAULTS and not unfinished:
                raise Invalid([*self.problems[:MOST_FAULTS], Problem((), "Put these right to see any more.")])
        self._find_circular_steps()
        if self._measure():
            self._check_formulas()
        if self.problems:
            order = {place.path: index for index, place in enumerate(everything)}
            by_place = sorted(
                self.problems, key=lambda each: order.get(each.path, order.get(each.path[:-1], 0))
            )
            self.problems = list(dict.fromkeys(by_place))
            if not unfinished:
                raise Invalid(self.problems)
        self.costs = {text: 1 + formula.reach().steps // 10 for text, formula in self.formulas.items()}
        self.pools = {pool.key: pool for pool in ruleset.pools}
        self.actions = {action.key: action for action in ruleset.actions}
        self.questions = {question.key: question for question in ruleset.questions}
        self.shared = {shared.key: shared for shared in ruleset.shared}
        self.conditions = {condition.key: condition for condition in ruleset.conditions}
        self.fields = {field.key: field for field in ruleset.sheet}
        self.named = {use.name.key or use.name.source for each in self.located for use in each.formula.uses}
        every = paths.blocks(ruleset)
        self.attacks = {
            action.key
            for action in ruleset.actions
            if action.targets in ("enemy", "anyone")
            and any(
                step.do == "damage" for step in paths.reachable(every, action.steps, "shared", "questions")
            )
        }

    def _fault(self, path: Path, message: str) -> None:
        self.problems.append(Problem(path, message))

    def _read_tables(self, everything: list[Place]) -> None:
        keys: dict[str, set[str]] = {}
        for options in (at.value.options for at in everything if isinstance(at.value, Input)):
            by_key = {each.key: each.key for each in options}
            for spelling, key in (by_key | {key_from(each.label): each.key for each in options}).items():
                keys.setdefault(spelling, set()).add(key)
        for index, (table, name) in enumerate(zip(self.ruleset.tables, self.names.tables, strict=True)):
            try:
                look_up = self.names.look_ups[table.key] = LookUp(table, lambda key: keys.get(key, set()))
            except Invalid as invalid:
                self._fault(("tables", index, "cells"), str(invalid))
                continue
            reach = either([cell.reach() for cell in look_up.cells.values()])
            name.reach = reach._replace(steps=reach.steps + len(look_up.ranges) // 10)

    def _read(self, place: Place) -> None:
        if isinstance(place.field, Sentence):
            for braces in BRACES.finditer(place.value):
                if name_key(braces[1]) not in (*PEOPLE, *self.rows):
                    self._parse(place, braces[1], self.names.scope, braces.start(1))
        elif isinstance(part := place.holder, Derived) and place.path[-1] == "formula":
            own = scope_of(argument(part, place.path[:-1])) if part.takes else {}
            if formula := self._parse(place, place.value, {**self.names.scope, **own} if own else None):
                self.names.functions[part.key] = formula
        elif isinstance(place.field, FormulaText) and not isinstance(place.holder, Table):
            self._parse(place, place.value, self.names.scope)

    def _parse(self, place: Place, text: str, scope: Scope | None, offset: int = 0) -> Formula | None:
        usual = scope is None or scope is self.names.scope
        try:
            formula = (usual and self.formulas.get(text)) or Formula(text, scope or self.names.scope)
        except NotationError as error:
            self._fault(place.path, f"At character {offset + error.position + 1}: {error.message}")
            return None
        if usual:
            self.formulas[text] = formula
        self.located.append(Located(place, formula, offset))
        return formula

    def _find_circular_steps(self) -> None:
        runs = {
            each.key: {step.shared for step in each.steps if step.do == "run"} for each in self.ruleset.shared
        }
        try:
            graphlib.TopologicalSorter(runs).prepare()
        except graphlib.CycleError as error:
            shared = {each.key: (index, each.label) for index, each in enumerate(self.ruleset.shared)}
            loop = [shared[key] for key in reversed(error.args[1])]
            names = " → ".join(label for _, label in loop)
            self._fault(("shared", loop[0][0], "steps"), f"These follow each other for ever: {names}.")

    def _measure(self) -> bool:
        """Give each name its reach, after those of the names that it uses. False if they form a loop."""
        own = {name.source[:2]: name for name in self.names.own if isinstance(name.source, tuple)}
        defining: dict[Name, list[Located]] = {name: [] for name in self.names.own}
        for each in self.located:
            if each.place.path[0] in ("derived", "pools") and each.place.path[-1] != "gain":
                defining[own[each.place.path[:2]]].append(each)
        uses = {
            name: [use.name for each in found for use in each.formula.uses if use.name in defining]
            for name, found in defining.items()
        }
        try:
            order = list(graphlib.TopologicalSorter(uses).static_order())
        except graphlib.CycleError as error:
            loop = error.args[1][::-1]
            names = " → ".join(name.label for name in loop)
            self._fault(defining[loop[0]][0].place.path, f"These depend on each other in a loop: {names}.")
            return False
        for name in order:
            _measure_name(name, defining[name])
        self.names.measure_aliases()
        for each in self.located * 2:  # a value may be named further down the file than it is used
            if isinstance(step := each.place.holder, Step) and step.name and each.place.path[-1] == "amount":
                name = self.names.values[name_key(step.name)]
                name.reach = Bounds(*either([name.reach, each.formula.reach()])[:2])
        return True

    def _check_formulas(self) -> None:
        known, supplied = paths.known_by_place(self.names)
        rows, offer_steps = {field.key: field.rows for field in self.ruleset.sheet}, 0
        for place, formula, _ in self.located:
            path, reach = place.path, formula.reach()
            here = next(
                (known[path[:end]] for end in range(len(path), 0, -1) if path[:end] in known), frozenset()
            )
            if path[0] == "actions" and "steps" not in path:
                here -= {TARGET}  # it is worked out before any target is chosen
                offer_steps += reach.steps * rows.get(self.ruleset.actions[int(path[1])].picks, 1)
            for problem in meaningless(formula, supplied - here):
                self._fault(path, problem)
            if problem := past_limits(reach):
                self._fault(path, problem)
            elif reach.dice and not getattr(place.field, "dice", False):
                self._fault(path, "No dice can be rolled here.")
            elif path[0] == "checks" and path[-1] == "roll" and not formula.suits_the_roller():
                self._fault(
                    path, "A check adds up or counts dice. Its outcomes test the total, so it cannot."
                )
        if offer_steps > MOST_OFFER_STEPS:
            self._fault(("actions",), "The actions' requirements, costs and uses take too much working out.")


def _measure_name(name: Name, defining: list[Located]) -> None:
    reaches = {each.place.path[-1]: each.formula.reach() for each in defining}
    if "formula" in reaches:
        name.reach = reaches["formula"]
    elif "max" in name.members and name.kind == "number":
        most = min(reaches["most"].most, LARGEST) if "most" in reaches else LARGEST
        steps, depth = (
            sum(each.steps for each in reaches.values()),
            either([Bounds(), *reaches.values()]).depth,
        )
        name.reach = name.members["max"].reach = Bounds(0, max(1, most), 0, steps + 1, depth + 1)


def meaningless(formula: Formula, unknown: paths.Known) -> Iterator[str]:
    for use in formula.uses:
        if use.name.source in unknown:
            named = "natural" in use.name.members or use.name.source == "dealt"
            why = "no earlier step gives it a value" if named else "no action supplies it at this point"
            yield f"At character {use.start + 1}: “{use.name.label}” has no meaning here, as {why}."
