"""How the apps above this one take part in a change of rules."""

from typing import NamedTuple

from django.dispatch import Signal


class Affected(NamedTuple):
    """A sheet or catalog entry that would break the new rules."""

    kind: str
    name: str
    url: str
    problems: list[str]


# With `community` and `system`, to which it might change. Each receiver returns a list of `Affected`.
rules_proposed = Signal()

# With `community`. A receiver returns True if it holds something that a change of rulebook would strand.
play_begun = Signal()

# With `community`, which is locked and has its new rules, the system `before`, `author`, `cause` and `now`.
rules_changed = Signal()
