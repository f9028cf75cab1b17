"""A draft read back in plain sentences, with its faults."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Path, Problem
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.format import battles, characters
from pbpsite.rules.rulesets.format.ruleset import Passage, RuleSet
from pbpsite.rules.rulesets.guide import GuideWriter
from pbpsite.rulesets.builder.draft import spots
from pbpsite.rulesets.builder.draft.spots import Spot

FAULTS_SHOWN = 20


class PartRow(NamedTuple):
    spot: Spot
    sentences: list[str]
    steps: list[str]
    faults: list[str]


@lru_cache(maxsize=16)
def program_of(data: str) -> Program:
    """Requests share it, so change only a copy of its rule set."""
    return Program(stored.loads(data, RuleSet), unfinished=True)


def checked(ruleset: RuleSet) -> Program:
    return program_of(stored.dumps(ruleset))


def faults_under(program: Program, path: Path) -> list[Problem]:
    return [each for each in program.problems if each.path[: len(path)] == path]


def placed_faults(program: Program) -> list[tuple[Spot, str]]:
    shown = program.problems[:FAULTS_SHOWN]
    return [(spots.holding(program.ruleset, each.path), each.message) for each in shown]


def new_faults(before: Program, after: Program) -> Iterator[Problem]:
    """Parts may have moved and hints changed, so an old fault is known by its list and what it is about."""

    def gist(fault: Problem) -> tuple[Path, str]:
        return fault.path[:1], fault.message.partition("”. ")[0]

    old = Counter(map(gist, before.problems))
    for fault in after.problems:
        old[gist(fault)] -= 1
        if old[gist(fault)] < 0:
            yield fault


def broken_by(program: Program, changed: RuleSet) -> list[Spot]:
    found = (spots.holding(changed, each.path) for each in new_faults(program, checked(changed)))
    return list({each.address: each for each in found}.values())


def row(program: Program, spot: Spot) -> PartRow:
    """A part with a fault cannot be put into words, so it shows the fault."""
    if faults := faults_under(program, spot.path):
        return PartRow(spot, [], [], [each.message for each in faults[:3]])
    reader, part = GuideWriter(program), spot.value
    if isinstance(part, battles.Step):
        return PartRow(spot, reader.steps([part], _usually_on(spot)), [], [])
    steps = reader.steps(part.steps) if isinstance(part, battles.Action | battles.Shared) else []
    sentences = [*_of_a_character(reader, part), *_of_a_fight(reader, part), *_of_the_rest(part)]
    return PartRow(spot, list(filter(None, sentences)), steps, [])


def _usually_on(step: Spot) -> str:
    holder = step.trail[-1].value
    if isinstance(holder, battles.Condition):
        return "the bearer"
    return "yourself" if getattr(holder, "targets", "") == "none" else "the target"


def _of_a_character(reader: GuideWriter, part: Any) -> Iterator[str]:
    match part:
        case characters.Input():
            yield reader.holds(part)
        case characters.PoolRule():
            yield reader.pool(part)
        case characters.Derived():
            yield f"= {reader.program.names.functions[part.key]}"
        case characters.Limit():
            yield f"Otherwise: “{part.message}”"
        case characters.Table():
            yield f"Looked up by {characters.TABLE_KINDS[part.by].lower()}."
        case characters.Check():
            yield f"Roll {reader.program.formulas[part.roll]}."
            yield ", ".join(each.label for each in part.outcomes)


def _of_a_fight(reader: GuideWriter, part: Any) -> Iterator[str]:
    match part:
        case battles.Action():
            yield next(reader.action(part))
        case battles.Answer():
            yield reader.answer(part).removeprefix(f"{part.label}: ")
        case battles.Question():
            yield from map(reader.answer, part.answers)
        case battles.Condition():
            yield reader.condition(part)


def _of_the_rest(part: Any) -> Iterator[str]:
    match part:
        case characters.SampleFighter():
            yield part.about
        case Passage():
            yield part.text.partition("\n")[0][:200]


def unread_stats(program: Program) -> list[str]:
    """The sheet's numbers that make no difference to a fight, even by way of a derived value or a list."""
    ruleset, read = program.ruleset, set[Path]()
    wanted: set[Path] = {
        (name,) for name in ("actions", "questions", "shared", "conditions", "pools", "order")
    }
    while wanted:
        read |= wanted
        used = {
            use.name
            for each in program.located
            if each.place.path[:1] in wanted or each.place.path[:2] in wanted
            for use in each.formula.uses
        }
        used |= {each for alias, named in program.names.aliases if alias in used for each in named}
        wanted = {name.source[:2] for name in used if isinstance(name.source, tuple)} - read
    fields = enumerate(ruleset.sheet)
    return [each.label for index, each in fields if each.kind == "number" and ("sheet", index) not in read]
