"""Help for a formula box: the names that it can take, how it reads, and what it gives for a sample."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.formulas.limits import past_limits
from pbpsite.dice.formulas.parser import spelled
from pbpsite.dice.formulas.running import Run
from pbpsite.dice.formulas.tree import Name, Scope, scope_of
from pbpsite.dice.grammar.sums import name_key
from pbpsite.dice.notation import NotationError
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Fields, Values, clean_each
from pbpsite.rules.numbers import show
from pbpsite.rules.problems import Invalid, Path
from pbpsite.rules.rulesets.compiling import paths
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.names import TARGET, USER, Names, argument
from pbpsite.rules.rulesets.compiling.program import BRACES, PEOPLE, Program, meaningless
from pbpsite.rules.rulesets.compiling.sheet_fields import ROW_NAME, sheet_struct
from pbpsite.rules.rulesets.format.battles import Step
from pbpsite.rules.rulesets.format.characters import Derived, SampleFighter
from pbpsite.rules.rulesets.format.fields import Sentence
from pbpsite.rules.rulesets.playing.state import Combatant
from pbpsite.rules.rulesets.sheets import Sheets
from pbpsite.rulesets.builder.draft import spots
from pbpsite.web.forms.declared.typed import typed_values

FUNCTIONS = ["if(", "min(", "max(", "floor(", "ceil(", "round(", "abs(", "and", "or", "not"]
SAMPLE_ARGUMENT = 12
_READ_FROM = ("sheet", "tables", "derived", "pools", "levels")


class ReadBack(NamedTuple):
    text: str = ""
    sample: str = ""
    fault: str = ""


def sample_sheet(fields: Fields, sample: SampleFighter) -> Values:
    """Brought up to date: without the fields that have gone, and with those that are new."""
    return typed_values(fields, sample.sheet)


def two_samples(samples: list[SampleFighter]) -> list[SampleFighter]:
    return [*samples, *(SampleFighter(name=name) for name in ("Rowan", "Sage")[len(samples) :])]


class FormulaHelp:
    """For the formulas of the part at `path`, which may be a new one at the end of its list."""

    def __init__(self, program: Program, path: Path, takes: str = "") -> None:
        self.program, self.path, self.takes = program, path, takes
        own = [argument(Derived(label="", formula="", takes=takes), path)] if takes else []
        self.scope: Scope = {**program.names.scope, **scope_of(*own)}

    @cached_property
    def _unknown(self) -> paths.Known:
        names, path = self.program.names, self.path
        if "steps" in path and path[-1] == len(self._steps):
            probe = stored.copy(names.ruleset)
            getattr(spots.holding(probe, path[:-2]).value, "steps", []).append(Step(do="stop"))
            names = Names(probe)
        known, supplied = paths.known_by_place(names)
        here = known.get(path, frozenset())
        if path[0] == "questions" and path not in known:  # a new answer knows what the first does
            here = known.get((*path[:-1], 0), supplied)
        return supplied - here | ({TARGET} if path[0] == "actions" and "steps" not in path else set())

    @cached_property
    def _steps(self) -> list[Step]:
        return spots.holding(self.program.ruleset, self.path[:-2]).value.steps if "steps" in self.path else []

    def names(self) -> dict[str, list[str]]:
        """By heading, each as it is typed."""
        names, scope = self.program.names, self.scope
        own = [name for name in names.own if name.source != (*self.path, "label")]
        supplied = [
            *names.rows.values(),
            *names.values.values(),
            scope["dealt"],
            scope["round"],
            scope["entry"],
        ]
        found = {
            "Here": [
                *([spelled(self.takes)] if self.takes else []),
                *_spellings([name for name in supplied if name.source not in self._unknown]),
            ],
            "The fighter": _spellings(own),
            "Tables": _spellings(names.tables),
        }
        for who in (TARGET, USER) if self.path[0] != "actions" else (TARGET,):
            if who not in self._unknown:
                found[f"The {who}"] = [f"{who}.{each}" for each in (*found["The fighter"], "standing")]
        return {title: each for title, each in found.items() if each} | {"Sums": FUNCTIONS}

    def reading(self, field: Field, text: str) -> ReadBack:
        try:
            text = field.read(text) if text.strip() else ""
            if isinstance(field, Sentence):
                return ReadBack(
                    sample=BRACES.sub(lambda braces: self._in_braces(braces[1]), text) * ("{" in text)
                )
            return self._read(self._formula(text, dice=getattr(field, "dice", False))) if text else ReadBack()
        except Invalid as invalid:
            return ReadBack(fault=str(invalid))

    def _formula(self, text: str, *, dice: bool) -> Formula:
        try:
            formula = Formula(text, self.scope if self.path[0] != "tables" else {})
        except NotationError as error:
            raise Invalid.because(error.message) from error
        if fault := next(meaningless(formula, self._unknown), past_limits(formula.reach())):
            raise Invalid.because(fault)
        if formula.reach().dice and not dice:
            raise Invalid.because("No dice can be rolled here.")
        return formula

    def _read(self, formula: Formula) -> ReadBack:
        if not (formula.uses or formula.reach().dice) and str(formula) == formula.text:
            return ReadBack()
        if not (context := self._context):
            return ReadBack(str(formula))
        worked = formula.work(_run(context))
        against = f" against {context.target.name}" * (context.target.name in worked.owners)
        given = f", given {SAMPLE_ARGUMENT}" * bool(self.takes)
        lead = "One roll for" if formula.reach().dice else "For"
        sample = f"{lead} {context.me.name}{against}{given}: {worked.working or show(worked.value)}"
        return ReadBack(str(formula), sample)

    def _in_braces(self, text: str) -> str:
        context, word = self._context, name_key(text)
        if word in (*PEOPLE, *self.program.rows):
            if context is None:
                return text
            person = context.target if word == TARGET else context.me
            return person.name if word in PEOPLE else str(context.memory.row.get(ROW_NAME, text))
        formula = self._formula(text, dice=False)
        return show(formula.value(_run(context))) if context else text

    @cached_property
    def _context(self) -> Context | None:
        """None while something that a formula may read has a fault."""
        ruleset = self.program.ruleset
        if any(each.path[0] in _READ_FROM for each in self.program.problems):
            return None
        fields = fields_of(sheet_struct(ruleset))
        one, other = (self._fighter(fields, each) for each in two_samples(ruleset.samples)[:2])
        context = Context(one, round_=1)
        context.targets, context.argument = [other], SAMPLE_ARGUMENT
        picks = (
            getattr(spots.holding(ruleset, self.path[:2]).value, "picks", "") if self._in_an_action else ""
        )
        for row in (one.sheet.get(picks) or [])[:1]:
            context.memory.picked, context.memory.row = picks, row
        for step in self._steps[: int(self.path[-1])] if self._steps else ():
            with suppress(Invalid):
                if step.name:
                    run = _run(context)
                    value = self._formula(step.amount, dice=True).value(run)
                    context.memory.keep(name_key(step.name), value, set())
                    context.memory.keep(f"{name_key(step.name)}.natural", run.natural, set())
        return context

    @property
    def _in_an_action(self) -> bool:
        return self.path[0] == "actions" and int(self.path[1]) < len(self.program.ruleset.actions)

    def _fighter(self, fields: Fields, sample: SampleFighter) -> Combatant:
        fresh, _ = clean_each(fields, typed_values(fields, {}))
        values, _ = clean_each(fields, sample_sheet(fields, sample))
        return Sheets(self.program).fighter(fresh | values, sample.name)


def _run(context: Any) -> Run:
    chance = Random(0)  # noqa: S311 (only a sample, which should not flicker as its formula is typed)
    return Run(context, lambda sides: chance.randint(1, sides))


def _spellings(names: list[Name]) -> list[str]:
    return [each for name in names for each in _ways_to_write(name)]


def _ways_to_write(name: Name) -> Iterator[str]:
    label = spelled(name.label)
    members = [f"{label}.{spelled(each.label)}" for each in dict.fromkeys(name.members.values())]
    if name.kind == "list":
        yield from (f"count({label})", *(f"sum({each})" for each in members))
        return
    if name.read:
        yield f"{label}(" if name.takes else label
    yield from (each.replace('."max"', ".max") for each in members)
