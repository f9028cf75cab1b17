"""Changing and cancelling pending hits."""

from collections.abc import Iterator
from typing import Any

from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Hit
from pbpsite.rules.battle.stored import plain
from pbpsite.rules.inputs.fields import Number
from pbpsite.rules.numbers import Exact, show
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.rules.working import noted

GROUP = "Pending hits"


def powers(system: AnySystem, state: AnyState) -> Iterator[Offer]:
    for hit in state.pending:
        fields = {
            key: Number(label, 0, 99_999, fractional=system.fractional, default=plain(getattr(hit, key)))
            for key, label in hit.editable.items()
        }
        shows = (hit.source, hit.target)
        shared: dict[str, Any] = {
            "fixed": {"hit": str(hit.id)},
            "group": GROUP,
            "hint": system.display.incoming(state, hit),
        }
        if fields:
            yield Offer("change_hit", f"Change {_title(hit)}", _change, fields, shows=shows, **shared)
        yield Offer("cancel_hit", f"Cancel {_title(hit)}", _cancel, **shared)


def _title(hit: Hit) -> str:
    return f"{hit.source}'s {hit.name} on {hit.target}"


def _find(state: AnyState, hit: str) -> Hit:
    found: Hit = next(each for each in state.pending if str(each.id) == hit)
    return found


def _change(play: Play[Any], hit: str, **numbers: Exact) -> None:
    found, changes = _find(play.state, hit), []
    for key, number in numbers.items():
        before = getattr(found, key)
        setattr(found, key, type(before)(number))
        if number != before:
            changes.append(f"{found.editable[key]} {show(before)} → {show(number)}")
    if not changes:
        raise Refusal("Those are the numbers that it has already.")
    whose = [each for each in play.state.fighters if each.name in (found.source, found.target)]
    play.say(f"{_title(found)} is changed.", noted("; ".join(changes), *whose))


def _cancel(play: Play[Any], hit: str) -> None:
    found = _find(play.state, hit)
    play.state.pending.remove(found)
    play.say(f"{_title(found)} is cancelled.")
