"""What a community can start from: a starter, which its owner can change, or a built-in rulebook."""

import math

from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format.ruleset import NAMED_IN_FORMULAS, RuleSet
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.system import AnySystem


def starters() -> dict[str, RuleSetSystem]:
    """The one with no actions of its own, which fits any game, and then the fullest first."""
    found = {key: library.starter(key) for key in library.starter_keys()}
    return dict(sorted(found.items(), key=lambda pair: -(len(pair[1].ruleset.actions) or math.inf)))


def on_offer() -> dict[str, object]:
    return {"starters": starters().items(), "systems": systems.registered()}


def named(key: str) -> AnySystem | None:
    if key in systems.MODULES:
        return systems.system(key)
    return library.starter(key) if key in library.starter_keys() else None


def with_own_parts(start: RuleSet, own: RuleSet) -> RuleSet:
    """`start`, and then whatever `own` says about characters under a name that `start` does not use."""
    joined = stored.copy(start)
    own, parts = stored.copy(own), [part for kind in NAMED_IN_FORMULAS for part in getattr(start, kind)]
    taken = {fold(name) for part in parts for name in (part.key, part.label)}
    for field in own.sheet:
        field.row = "" if fold(field.row) in taken else field.row
    for kind in NAMED_IN_FORMULAS:
        getattr(joined, kind).extend(
            each for each in getattr(own, kind) if not taken & {fold(each.key), fold(each.label)}
        )
    checks = {check.key for check in start.checks}
    joined.checks += [check for check in own.checks if check.key not in checks]
    joined.words += [passage for passage in own.words if passage not in start.words]
    joined.levels = start.levels or own.levels
    return joined
