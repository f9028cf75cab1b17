"""Faults in how a rule set's parts fit together, found without reading a formula."""

import difflib
from collections.abc import Iterable, Iterator

from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.problems import Invalid, Path, Problem
from pbpsite.rules.rulesets.compiling import sheet_fields
from pbpsite.rules.rulesets.format.battles import (
    STEP_FIELDS,
    Action,
    Answer,
    Condition,
    Order,
    Question,
    Step,
)
from pbpsite.rules.rulesets.format.characters import Check, Input, Levels, Part, PoolRule, SheetField
from pbpsite.rules.rulesets.format.fields import PartKey, key_from
from pbpsite.rules.rulesets.format.ruleset import NAMED_IN_FORMULAS, Place, RuleSet, places

TAKEN_COMMANDS = ("pass", "forfeit", "use", "settle", "choose", "join", "act", "accept", "decline")
TAKEN_NAMES = ("target", "user", "self")

Fault = tuple[str, str]  # the field at fault, and why


def faults(ruleset: RuleSet) -> Iterator[Problem]:
    yield from _clashes(_names(ruleset), TAKEN_NAMES)
    yield from _clashes(_parts(("actions",), ruleset.actions), TAKEN_COMMANDS)
    for kind in ("questions", "shared", "checks"):
        yield from _clashes(_parts((kind,), getattr(ruleset, kind)))
    if not ruleset.actions and not ruleset.open_table:
        yield Problem(("actions",), "Add an action, or let players do the sums.")
    for place in places(ruleset):
        if isinstance(place.field, PartKey):
            yield from _missing_part(ruleset, place, place.field)
        yield from _clashes_inside(place)
        yield from (Problem((*place.path, key), why) for key, why in _faults_of(ruleset, place.value))


def _parts(path: Path, parts: Iterable[Part]) -> Iterator[tuple[Path, list[str]]]:
    return (((*path, index, "label"), [part.label, part.key]) for index, part in enumerate(parts))


def _names(ruleset: RuleSet) -> Iterator[tuple[Path, list[str]]]:
    """All that share the formulas' one set of names."""
    for kind in NAMED_IN_FORMULAS:
        yield from _parts((kind,), getattr(ruleset, kind))
    yield from ((("sheet", index, "row"), [each.row]) for index, each in enumerate(ruleset.sheet) if each.row)
    steps = [place for place in places(ruleset) if isinstance(place.value, Step) and place.value.name]
    values = {name_key(place.value.name): place for place in reversed(steps)}
    yield from (((*place.path, "name"), [place.value.name]) for place in reversed(values.values()))


def _clashes(named: Iterable[tuple[Path, list[str]]], reserved: Iterable[str] = ()) -> Iterator[Problem]:
    """Labels differ, and so do keys. A label may spell another's key, as after a renaming, and then wins."""
    labels = dict.fromkeys(reserved, "one of the site's own words") | {"": "a blank"}
    keys = dict(labels)
    for path, spellings in named:
        own = list(zip(map(name_key, spellings), (labels, keys), strict=False))
        if clash := next((taken[word] for word, taken in own if word in taken), ""):
            yield Problem(
                path, f"“{spellings[0]}” would be confused with {clash}. Give it another name or key."
            )
        for word, taken in own:
            taken[word] = f"“{spellings[0]}”"


def _clashes_inside(place: Place) -> Iterator[Problem]:
    if isinstance(place.value, Input):
        yield from _clashes(_parts((*place.path, "options"), place.value.options))
    if isinstance(place.value, SheetField):
        yield from _clashes(_parts((*place.path, "columns"), place.value.columns), [sheet_fields.ROW_NAME])
    if isinstance(place.value, Question):
        yield from _clashes(_parts((*place.path, "answers"), place.value.answers), ["forfeit", "use"])


def _missing_part(ruleset: RuleSet, place: Place, field: PartKey) -> Iterator[Problem]:
    parts = [
        part for name in field.among for part in getattr(ruleset, name) if not getattr(part, "takes", "")
    ]
    known = {each.key: each.label for each in parts if field.kind in ("", getattr(each, "kind", field.kind))}
    if place.value not in known:
        nearest = difflib.get_close_matches(key_from(place.value), known, 1, 0)
        hint = f"The nearest is {known[nearest[0]]}." if nearest else "Add one first."
        yield Problem(
            place.path, f"There is no such {field.kind or field.label.lower()}: “{place.value}”. {hint}"
        )


def _faults_of(ruleset: RuleSet, part: object) -> Iterable[Fault]:
    match part:
        case Input():
            return _input(ruleset, part)
        case PoolRule():
            return _pool(part)
        case Levels():
            return _levels(ruleset, part)
        case Order():
            return _order(ruleset, part)
        case Step():
            return _step(ruleset, part)
        case Answer():
            return _answer(ruleset, part)
        case Question():
            return _question(part)
        case Condition():
            return _condition(part)
        case Check():
            return _check(part)
    return ()


def _input(ruleset: RuleSet, part: Input) -> Iterator[Fault]:
    if part.kind == "number" and part.least > part.most:
        yield "most", f"The highest value, {part.most}, is below the lowest."
    elif (part.kind == "choice") != bool(part.options):
        yield "options", "A choice needs options, and no other kind of field has them."
    elif part.kind == "stat" and not any(each.kind == "number" for each in ruleset.sheet):
        yield "kind", "The sheet has no number for this to name."
    elif part.default and part.kind != "list":
        try:
            sheet_fields.declared(ruleset, part)
        except Invalid as invalid:
            yield "default", str(invalid)
    if isinstance(part, SheetField) and part.kind != "list" and (part.columns or part.row):
        yield "kind", 'Only a list (kind = "list") has rows and columns.'
    if isinstance(part, SheetField) and part.row and key_from(part.row) in ("targets", "ability", "fighter"):
        yield "row", f"“{part.row}” is one of the site's own words. Give it another name."


def _pool(pool: PoolRule) -> Iterator[Fault]:
    if pool.puts_out and not (pool.most or pool.start):
        yield "most", "This pool would start at 0 and put everyone out. Give it a maximum."


def _levels(ruleset: RuleSet, levels: Levels) -> Iterator[Fault]:
    field = next((each for each in ruleset.sheet if each.key == levels.field), None)
    if field and (field.least < 0 or not 1 <= len(levels.ranks) <= field.most - field.least + 1):
        yield (
            "ranks",
            f"{field.label} must start at 0 or more, and have a value for each level: name one at least.",
        )
    earned = any(rank.reached_by == "experience" for rank in levels.ranks[1:])
    if earned and levels.pool and not any(pool.lasts and pool.key == levels.pool for pool in ruleset.pools):
        yield "pool", "Levels reached by experience need a pool that lasts between battles, or none."


def _order(ruleset: RuleSet, order: Order) -> Iterator[Fault]:
    if order.kind in ("once", "each_round") and not order.by:
        yield "by", "Say what decides the order, such as Speed or 1d20 + Speed."
    if order.kind in ("joining", "free") and order.by:
        yield "by", "This kind of order has no use for a formula."
    if order.kind == "secret" and (order.actions != "1" or ruleset.open_table):
        yield "kind", "With secret choices, a turn is one of the rule set's own actions."


def _step(ruleset: RuleSet, step: Step) -> Iterator[Fault]:
    needed, allowed = STEP_FIELDS[step.do]
    for key, field in fields_of(Step).items():
        given = getattr(step, key) not in ("", False, field.default)
        if key in needed and not given:
            yield key, f"A “{step.do}” step needs this."
        elif given and key not in ("do", "when", "each", *needed, *allowed):
            yield key, f"A “{step.do}” step has no use for this."
    if (
        step.do in ("damage", "heal")
        and not step.pool
        and not any(pool.takes_damage for pool in ruleset.pools)
    ):
        yield "pool", "No pool takes damage. Mark one as taking it, or name one here."


def _answer(ruleset: RuleSet, answer: Answer) -> Iterator[Fault]:
    if len({cost.pool for cost in answer.costs}) < len(answer.costs):
        yield "costs", "Give each pool once."
    if not isinstance(answer, Action):
        return
    if answer.default and (answer.targets != "none" or answer.picks):
        yield "default", "An action that is played for someone can have no target and no row to choose."
    if answer.priority and ruleset.order.kind != "secret":
        yield "priority", "A priority matters only when everyone chooses in secret."
    if any(each.key == answer.picks and not each.row for each in ruleset.sheet):
        yield "picks", "Say on the sheet what one row of that list is called."


def _question(question: Question) -> Iterator[Fault]:
    if not question.answers or question.answers[0].requires or question.answers[0].costs:
        yield "answers", "The first answer must always be possible, with no requirement and no cost."


def _condition(condition: Condition) -> Iterator[Fault]:
    if len({change.stat for change in condition.stat_changes}) < len(condition.stat_changes):
        yield "stat_changes", "Give each stat once."
    if (condition.lasts == "turns") != bool(condition.turns):
        yield "turns", 'A number of turns goes with lasts = "turns", and each needs the other.'
    if condition.loses_turn and condition.lasts in ("bearer_turn", "roll"):
        yield "lasts", "With this, no turn would be lost or it would never end. Give it a number of turns."


def _check(check: Check) -> Iterator[Fault]:
    starts = [bool(outcome.least) for outcome in check.outcomes]
    if starts and (len(starts) == 1 or starts[0] or not all(starts[1:])):
        yield "outcomes", "Give two outcomes or more, lowest first. Each but the first says where it starts."
