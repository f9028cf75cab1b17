"""Running counts of the faces that the usual dice have shown."""

from collections.abc import Iterable

COUNTED_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
Counts = dict[str, list[int]]


def with_faces(counts: Counts, drawn: Iterable[tuple[int, int]]) -> Counts:
    """Adds the faces to `counts`, and returns it."""
    for sides, face in drawn:
        if sides in COUNTED_SIDES:
            counts.setdefault(str(sides), [0] * sides)[face - 1] += 1
    return counts
