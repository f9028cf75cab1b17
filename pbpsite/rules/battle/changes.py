"""The difference between two states, as data.

A log entry stores one, so old battles are rebuilt, stepped through and undone without any rule code.
A step is `{"at": path, "now": value}`, or the path alone for a removal.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

Step = dict[str, Any]


def between(old: dict[str, Any], new: dict[str, Any]) -> list[Step]:
    return list(_steps([], old, new))


def apply(state: dict[str, Any], change: Sequence[Step]) -> None:
    for step in change:
        *path, key = step["at"]
        holder: Any = state
        for part in path:
            holder = holder[part]
        if "now" not in step:
            del holder[key]
        elif isinstance(holder, list) and key == len(holder):
            holder.append(deepcopy(step["now"]))
        else:
            holder[key] = deepcopy(step["now"])


def _steps(path: list[str | int], old: Any, new: Any) -> Iterator[Step]:
    if isinstance(old, dict) and isinstance(new, dict):
        shared: list[Any] = [key for key in old if key in new]
        removed, added = [key for key in old if key not in new], [key for key in new if key not in old]
    elif isinstance(old, list) and isinstance(new, list):
        shared = list(range(min(len(old), len(new))))
        removed, added = list(reversed(range(len(new), len(old)))), list(range(len(old), len(new)))
    else:
        yield {"at": path, "now": new}
        return
    for key in shared:
        if old[key] != new[key]:
            yield from _steps([*path, key], old[key], new[key])
    yield from ({"at": [*path, key]} for key in removed)
    yield from ({"at": [*path, key], "now": new[key]} for key in added)
