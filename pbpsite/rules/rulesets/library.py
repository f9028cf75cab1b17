"""The ways to get a system from a rule set. Each raises `Invalid`, with every fault and its place.

A rule set travels as TOML text (`files.to_text`) and is stored as plain data (`files.to_data`).
"""

import json
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any

from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.system import RuleSetSystem

KEY = "own"  # of every system that is built here; `digest` tells them apart
MOST_KEPT = 64
_FOLDER = resources.files(__package__) / "starters"
_SUFFIX = ".toml"


def from_file(path: Path) -> RuleSetSystem:
    """Each fault's place is in its message, in words."""
    try:
        with path.open(encoding="utf-8") as file:
            data = files.data_in(file.read(files.MOST_CHARACTERS + 1))
    except OSError as error:
        raise Invalid.because(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise Invalid.because(f"{path} is not UTF-8 text. Save it as that, and try again.") from error
    try:
        return from_data(data)
    except Invalid as invalid:
        raise Invalid(Problem((), files.in_words(each, data)) for each in invalid.problems) from invalid


def from_text(text: str) -> RuleSetSystem:
    return from_data(files.data_in(text))


def from_data(data: Any) -> RuleSetSystem:
    """Reads the data each time. For a published version, `from_json` is much quicker."""
    return from_json(json.dumps(files.to_data(files.from_data(data))))


@lru_cache(maxsize=MOST_KEPT)
def from_json(text: str) -> RuleSetSystem:
    """From the JSON of `files.to_data`. A recent one is not built again."""
    return RuleSetSystem(files.from_data(json.loads(text)), KEY)


@cache
def starter_keys() -> list[str]:
    return sorted(
        each.name.removesuffix(_SUFFIX) for each in _FOLDER.iterdir() if each.name.endswith(_SUFFIX)
    )


def starter_text(key: str) -> str:
    return (_FOLDER / f"{key}{_SUFFIX}").read_text("utf-8")


@cache
def starter(key: str) -> RuleSetSystem:
    """`key` is one of `starter_keys()`."""
    return from_text(starter_text(key))
