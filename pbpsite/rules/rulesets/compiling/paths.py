"""Where steps can lead, and so which of an action's names have a meaning at each formula."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.compiling.names import DEALT, ENTRY, TARGET, USER, Names
from pbpsite.rules.rulesets.format.battles import Action, Step
from pbpsite.rules.rulesets.format.ruleset import RuleSet

Known = frozenset[Hashable]  # the sources of names


class StepList(NamedTuple):
    path: Path
    steps: list[Step]


def blocks(ruleset: RuleSet) -> dict[tuple[str, str], list[StepList]]:
    """Every list of steps, by the kind and key of the part that has it."""
    found = {
        (kind, part.key): [StepList((kind, index), part.steps)]
        for kind in ("actions", "shared", "conditions")
        for index, part in enumerate(getattr(ruleset, kind))
    }
    for index, question in enumerate(ruleset.questions):
        answers = enumerate(question.answers)
        found["questions", question.key] = [
            StepList(("questions", index, "answers", n), a.steps) for n, a in answers
        ]
    return found


def leads_to(step: Step) -> tuple[str, str] | None:
    kinds = {
        "run": ("shared", step.shared),
        "ask": ("questions", step.question),
        "add": ("conditions", step.condition),
    }
    return kinds.get(step.do)


def reachable(every: dict[tuple[str, str], list[StepList]], steps: list[Step], *kinds: str) -> Iterator[Step]:
    """These steps, and those that they lead to in parts of these kinds, each once."""
    seen, left = set(), list(steps)
    while left:
        yield (step := left.pop())
        if (to := leads_to(step)) and to[0] in kinds and to not in seen:
            seen.add(to)
            left += [each for block in every.get(to, ()) for each in block.steps]


def known_by_place(names: Names) -> tuple[dict[Path, Known], Known]:
    """What is known at each action, answer, condition and step; and all that has to be made known."""
    ruleset, every = names.ruleset, blocks(names.ruleset)
    supplied = [*names.rows.values(), *names.values.values()]
    everything = frozenset({TARGET, USER, DEALT, ENTRY, *(name.source for name in supplied)})
    given = {("actions", action.key): _chosen(names, action) for action in ruleset.actions}
    made = {to: _made(names, reachable(every, [Step(do="run", shared=to[1])], "shared")) for to in every}
    known: dict[Path, Known] = {}

    def follow(block: StepList, so_far: Known) -> Iterator[tuple[tuple[str, str], Known]]:
        for index, step in enumerate(block.steps):
            known[*block.path, "steps", index] = so_far
            if to := leads_to(step):
                yield to, so_far
            so_far |= made.get(("shared", step.shared), frozenset()) | _made(names, iter([step]))

    left = dict.fromkeys([*given, *(to for to in every if to[0] == "conditions")])
    while left:
        part, _ = left.popitem()
        for block in every.get(part, ()):
            known[block.path] = given.get(part, everything)
            # A condition's steps happen on a later turn, when the action that gave it is forgotten.
            start = frozenset({USER}) if part[0] == "conditions" else known[block.path]
            for to, so_far in follow(block, start):
                if to not in given or not so_far <= given[to]:
                    given[to], left[to] = given.get(to, frozenset()) | so_far, None
    for unused in (block for found in every.values() for block in found if block.path not in known):
        known[unused.path] = everything
    return known, everything


def _chosen(names: Names, action: Action) -> Known:
    row = [names.rows[action.picks].source] if action.picks in names.rows else []
    return frozenset({USER, ENTRY, *row, *([TARGET] if action.targets != "none" else [])})


def _made(names: Names, steps: Iterator[Step]) -> Known:
    return frozenset(
        names.values[name_key(step.name)].source if step.name else DEALT
        for step in steps
        if step.name or step.do == "damage"
    )
