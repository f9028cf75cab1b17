"""A rule set as TOML text or plain data, and back."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomli_w

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of, read
from pbpsite.rules.inputs.fields import Field, Group, Rows, fold
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.rulesets.format.characters import Part
from pbpsite.rules.rulesets.format.fields import PartKey, key_from
from pbpsite.rules.rulesets.format.ruleset import FORMAT, RuleSet, places, put

MOST_CHARACTERS = 200_000
TOO_LONG = f"A rule set can have at most {MOST_CHARACTERS:,} characters."
# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
_CODE_BLOCK = re.compile(r"\A(?:```\w*|\[code\])|(?:```|\[/code\])\s*+\Z", re.IGNORECASE)


def data_in(text: str) -> dict[str, Any]:
    """A file's values, unchecked. Raises `Invalid` if it is not TOML."""
    if len(text) > MOST_CHARACTERS:
        raise Invalid.because(TOO_LONG)
    try:
        if _LONG_DOTTED_KEY.search(text):
            raise RecursionError
        # Copied from a forum, it may be in a code block and be indented with no-break spaces.
        return tomllib.loads(
            _CODE_BLOCK.sub("", text.removeprefix("\ufeff")).replace("\N{NO-BREAK SPACE}", " ")
        )
    except RecursionError:
        raise Invalid.because("This file's values are nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise Invalid.because(f"This is not a rule-set file, which is TOML. {error}.") from None
    except ValueError:
        raise Invalid.because("A number in this file has thousands of digits.") from None


def from_data(data: Any) -> RuleSet:
    """With every key filled in. Raises `Invalid` for any value that its field refuses."""
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise Invalid.because(f'A rule set starts with: format = "{FORMAT}".', "format")
    ruleset = read(RuleSet, data)
    everything = list(places(ruleset))
    for place in everything:
        if isinstance(place.value, Part):
            place.value.key = place.value.key or key_from(place.value.label)
    for place in everything:
        if isinstance(place.field, PartKey):
            parts = [part for name in place.field.among for part in getattr(ruleset, name)]
            if all(part.key != place.value for part in parts):
                named = (part.key for part in parts if fold(part.label) == fold(place.value))
                put(place, next(named, place.value))
    if len(stored.dumps(ruleset)) > MOST_CHARACTERS:
        raise Invalid.because(TOO_LONG)
    return ruleset


def to_data(ruleset: RuleSet) -> dict[str, Any]:
    """Plain values with every key and no defaults, to store or to fill a form."""
    data: dict[str, Any] = stored.plain(ruleset)
    return data


def to_text(ruleset: RuleSet) -> str:
    brief = stored.copy(ruleset)
    for place in places(brief):
        if isinstance(place.value, Part) and place.value.key == key_from(place.value.label):
            place.value.key = ""
    return tomli_w.dumps(to_data(brief), multiline_strings=True, indent=2)


def digest(ruleset: RuleSet) -> str:
    """The same for any two files that say the same, whatever their comments and layout."""
    canonical = json.dumps(to_data(ruleset), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


def in_words(problem: Problem, data: Any) -> str:
    """With its place as an owner would say it: Action “Strike”, Step 2, amount: …"""
    field: Field | None = Group("", fields_of(RuleSet))
    steps: list[str] = []
    for step in problem.path:
        if isinstance(field, Rows) and isinstance(step, int):
            field, data = field.item, data[step] if isinstance(data, list) and step < len(data) else None
            label = data.get("label") if isinstance(data, Mapping) else None
            steps[-1] = (
                f"{field.label} “{label[:60]}”"
                if label and isinstance(label, str)
                else f"{field.label} {step + 1}"
            )
        else:
            field = field.fields.get(str(step)) if isinstance(field, Group) else None
            data = data.get(step) if isinstance(data, Mapping) else None
            steps.append(str(step)[:60])
    return f"{', '.join(steps)}: {problem.message}" if steps else problem.message
