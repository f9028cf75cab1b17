"""The difference between two states, as data that runs both ways.

A log entry stores one, so old battles are rebuilt, stepped through and undone without any rule code.
A step is `{"at": path, "was": value, "now": value}`; "was" is missing for an addition, "now" for a removal.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

Step = dict[str, Any]


def between(old: dict[str, Any], new: dict[str, Any]) -> list[Step]:
    return list(_steps([], old, new))


def apply(state: dict[str, Any], change: Sequence[Step]) -> None:
    for step in change:
        _put(state, step, "now")


def revert(state: dict[str, Any], change: Sequence[Step]) -> None:
    for step in reversed(change):
        _put(state, step, "was")


def _steps(path: list[str | int], old: Any, new: Any) -> Iterator[Step]:
    if isinstance(old, dict) and isinstance(new, dict):
        shared: list[Any] = [key for key in old if key in new]
        removed, added = [key for key in old if key not in new], [key for key in new if key not in old]
    elif isinstance(old, list) and isinstance(new, list):
        shared = list(range(min(len(old), len(new))))
        removed, added = list(reversed(range(len(new), len(old)))), list(range(len(old), len(new)))
    else:
        yield {"at": path, "was": old, "now": new}
        return
    for key in shared:
        if old[key] != new[key]:
            yield from _steps([*path, key], old[key], new[key])
    yield from ({"at": [*path, key], "was": old[key]} for key in removed)
    yield from ({"at": [*path, key], "now": new[key]} for key in added)


def _put(state: Any, step: Step, side: str) -> None:
    *path, key = step["at"]
    for part in path:
        state = state[part]
    if side not in step:
        del state[key]
    elif isinstance(state, list) and key == len(state):
        state.append(deepcopy(step[side]))
    else:
        state[key] = deepcopy(step[side])
