"""The name by which a command picks out one of the hits pending on a fighter."""

from collections import Counter
from collections.abc import Iterable

from pbpsite.rules.battle.state import H


def by_name(hits: Iterable[H]) -> dict[str, H]:
    """Oldest first, by their attacker's name. A second from Ila is "Ila #2"."""
    seen: Counter[str] = Counter()
    named = {}
    for hit in hits:
        seen[hit.source] += 1
        named[hit.source if seen[hit.source] == 1 else f"{hit.source} #{seen[hit.source]}"] = hit
    return named
