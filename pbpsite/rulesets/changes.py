"""What differs between two sets of rules, in the words of their rules pages."""

from dataclasses import dataclass

from pbpsite.rules.descriptions.guide import Part, Ruling, Section, Table
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class RuleDifference:
    title: str
    gone: list[str]
    come: list[str]


def in_full(system: RuleSetSystem) -> list[RuleDifference]:
    return [RuleDifference(each.title, [], _lines(each)) for each in system.reader.guide().sections]


def between(before: AnySystem, after: AnySystem) -> list[RuleDifference]:
    if not (isinstance(before, RuleSetSystem) and isinstance(after, RuleSetSystem)):
        return [RuleDifference("The rulebook", [before.name], [after.name])]
    old, new = _sections(before), _sections(after)
    changes = []
    for anchor, section in (old | new).items():
        was, now = (_lines(each[anchor]) if anchor in each else [] for each in (old, new))
        gone, come = [line for line in was if line not in now], [line for line in now if line not in was]
        if was != now and not (gone or come):
            gone, come = was, now  # only their order changed
        if anchor in old and old[anchor].title != section.title:
            gone, come = [f"Called {old[anchor].title}.", *gone], [f"Called {section.title}.", *come]
        if gone or come:
            changes.append(RuleDifference(section.title, gone, come))
    if before.ruleset.examples != after.ruleset.examples:
        changes.append(RuleDifference("Example catalog entries", [], ["These have changed."]))
    return changes


def _sections(system: RuleSetSystem) -> dict[str, Section]:
    heading = Section("", "Name and summary", [system.name, system.blurb])
    return {each.anchor: each for each in (heading, *system.reader.guide().sections)}


def _lines(section: Section) -> list[str]:
    return [line for part in section.parts for line in _in_lines(part) if line]


def _in_lines(part: Part) -> list[str]:
    if not isinstance(part, Table):
        return [part.text if isinstance(part, Ruling) else part]
    heads = [f"{head}: " if len(part.head) > 2 else "" for head in part.head[1:]]
    return [
        f"{part.caption}, {first}: "
        + "; ".join(f"{head}{cell}" for head, cell in zip(heads, rest, strict=False))
        for first, *rest in part.rows
    ]
