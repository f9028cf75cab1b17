"""Each change that an owner can make, as a changed copy of the rule set."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, count
from typing import Any

from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Rows, Values
from pbpsite.rules.problems import Path, Refusal
from pbpsite.rules.rulesets import renaming
from pbpsite.rules.rulesets.format.characters import Part
from pbpsite.rules.rulesets.format.fields import LONGEST_LABEL, key_from
from pbpsite.rules.rulesets.format.ruleset import NAMED_IN_FORMULAS, RuleSet, places
from pbpsite.rulesets.builder.draft.reading import checked
from pbpsite.rulesets.builder.draft.spots import Spot


def saved(ruleset: RuleSet, spot: Spot, values: Values) -> RuleSet:
    """With these values in the part, which is added if it is new. Formulas follow a change of name."""
    before = stored.plain(spot.value) or {}
    for path, label in _new_names(spot, values):
        ruleset = _renamed(_with_name_free(ruleset, spot, label), spot, path, label)
    for label in _names_in(values):
        ruleset = _with_name_free(ruleset, spot, label)
    data = stored.plain(ruleset)
    if spot.value is None and spot.parent:
        rows = _list_with_room(data, spot.parent)
        rivals = _rivals(data, spot, rows)
        key = {"key": values["key"] or _free_key(values["label"], rivals)} if "key" in spot.fields else {}
        rows.append(_with_option_keys(values) | key)
    elif spot.name == "examples":
        data["examples"][spot.path[-1]] = values
    else:
        part = data.setdefault(spot.path[0], {}) if len(spot.path) == 1 else _at(data, spot.path)
        # A formula that its owner left alone may have just followed a name.
        part |= {key: value for key, value in _with_option_keys(values).items() if value != before.get(key)}
    return stored.typed(data, RuleSet)


def moved(ruleset: RuleSet, spot: Spot, by: int) -> RuleSet:
    data, index = stored.plain(ruleset), int(spot.path[-1])
    rows = _at(data, spot.path[:-1])
    rows.insert(max(0, index + by), rows.pop(index))
    return stored.typed(data, RuleSet)


def duplicated(ruleset: RuleSet, rows_at: Spot, spot: Spot) -> RuleSet:
    data, twin = stored.plain(ruleset), stored.plain(spot.value)
    rows = _list_with_room(data, rows_at)
    for name in ("label", "row") if "key" in twin else ("name",) if spot.name != "steps" else ():
        if twin.get(name):
            taken = {name_key(row.get(key, "")) for row in rows for key in (name, "key")}
            twin[name] = next(each for each in _numbered(twin[name], " ") if name_key(each) not in taken)
    if "key" in twin:
        twin["key"] = _free_key(twin["label"], _rivals(data, spot, rows))
    rows.insert(int(spot.path[-1]) + 1, twin)
    return stored.typed(data, RuleSet)


def removed(ruleset: RuleSet, spot: Spot) -> RuleSet:
    data = stored.plain(ruleset)
    del _at(data, spot.path[:-1])[spot.path[-1]]
    return stored.typed(data, RuleSet)


def row_name(label: str) -> str:
    """A first guess at what one row of a list is called: a weapon, of Weapons."""
    one = re.sub(r"(?<=\w[^s])s$", "", label.lower())
    return one if one != label.lower() and not one.endswith("ie") else f"{label.lower()[:34]} entry"


def _at(data: Any, path: Path) -> Any:
    return reduce(lambda holder, step: holder[step], path, data)


def _list_with_room(data: Any, spot: Spot) -> list[Any]:
    if isinstance(spot.field, Rows) and spot.is_full:
        raise Refusal(f"{spot.title}: there is room for {spot.field.most} at most.")
    rows: list[Any] = _at(data, spot.path[:-1]).setdefault(spot.path[-1], [])
    return rows


def _numbered(name: str, joint: str) -> Iterator[str]:
    return chain([name], (f"{name[: LONGEST_LABEL - 4].rstrip('_ ')}{joint}{n}" for n in count(2)))


def _free_key(label: str, rows: Iterable[Values]) -> str:
    taken = {row.get("key") for row in rows}
    return next(key for key in _numbered(key_from(label), "_") if key not in taken)


def _rivals(data: Any, spot: Spot, rows: list[Any]) -> list[Any]:
    """The parts whose keys this one's must differ from."""
    shared = len(spot.path) == 2 and spot.path[0] in NAMED_IN_FORMULAS
    return [row for kind in NAMED_IN_FORMULAS for row in data.get(kind, ())] if shared else rows


def _names_in(values: Values) -> list[str]:
    options = [option["label"] for option in values.get("options", ())]
    return [values[key] for key in ("label", "row", "name") if values.get(key)] + options


def _with_name_free(ruleset: RuleSet, spot: Spot, name: str) -> RuleSet:
    """A renamed part keeps its key, and formulas may call it by that until another part takes the name."""
    for place in list(places(ruleset)):
        part, is_option = place.value, "options" in place.path
        if not isinstance(part, Part) or (is_option and place.path[:-2] != spot.path):
            continue
        if name_key(part.key) == name_key(name) != name_key(part.label):
            ruleset = renaming.set_free(checked(ruleset), (*place.path, "label"))
    return ruleset


def _with_option_keys(values: Values) -> Values:
    options = values.get("options", [])
    for option in options:
        option["key"] = option["key"] or _free_key(option["label"], options)
    return values


def _new_names(spot: Spot, values: Values) -> Iterator[tuple[Path, str]]:
    part = spot.value
    for key in ("name",) if spot.name == "steps" else ("label", "row", "takes"):
        old, new = getattr(part, key, ""), values.get(key)
        if isinstance(old, str) and old and new and old != new:
            yield (*spot.path, key), new
    labels = {option["key"]: option["label"] for option in values.get("options", ())}
    for index, option in enumerate(getattr(part, "options", ())):
        if labels.get(option.key, option.label) != option.label:
            yield (*spot.path, "options", index, "label"), labels[option.key]


def _renamed(ruleset: RuleSet, spot: Spot, path: Path, label: str) -> RuleSet:
    renamed = renaming.rename(checked(ruleset), path, label)
    if spot.name != "steps" or spot.parent is None:
        return renamed
    # Other steps may give a value of this name. They keep it, and so do the formulas that follow them.
    name = name_key(spot.value.name)
    if sum(name_key(step.name) == name for step in spot.parent.value) > 1:
        return ruleset
    data, own = stored.plain(ruleset), spot.parent.path
    _at(data, own)[:] = _at(stored.plain(renamed), own)
    only_here = stored.typed(data, RuleSet)
    return only_here if name in checked(only_here).names.values else renamed
