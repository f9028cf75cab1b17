"""What an action is likely to do: its odds, and the system's own preview."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import msgspec

from battles.access import Viewer
from battles.views.fragments import SHELF
from battles.views.panel import Panel
from pbpsite.communities.declared import DeclaredForm
from pbpsite.rules import engine, stored
from pbpsite.rules.commands import Command
from pbpsite.rules.fields import Choice, Several
from pbpsite.rules.log import LogLine, conceal
from pbpsite.rules.numbers import show
from pbpsite.rules.odds import MOST_WORK, odds
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal


@dataclass(frozen=True)
class Chances:
    target: str
    hit: str
    damage: str
    knockout: str
    exact: bool
    assuming: str


@dataclass
class Forecast:
    chances: list[Chances] = field(default_factory=list)
    lines: list[LogLine] = field(default_factory=list)
    refused: str = ""


def of_form(panel: Panel, form: DeclaredForm) -> Forecast:
    """A refusal keeps whatever was worked out before it, as the sums so far show what to change."""
    found = Forecast()
    if panel.offer and not form.problems:
        try:
            _fill_in(found, panel.viewer, panel.command(panel.offer, form.values))
        except Refusal as refusal:
            found.refused = str(refusal)
    return found


def of_command(viewer: Viewer, command: Command) -> Forecast:
    found = Forecast()
    _fill_in(found, viewer, command)
    return found


def _fill_in(found: Forecast, viewer: Viewer, command: Command) -> None:
    fighter, offer, arguments = engine.understand(viewer.battle.system, viewer.state, command)
    if offer.preview:
        found.lines = conceal(offer.preview(viewer.state, fighter, **arguments), viewer.hidden)
    if offer.attack:
        found.chances, _ = _chances(viewer, command)


def of_each(panel: Panel) -> list[tuple[int, Chances]]:
    """Each attack as its form first stands: as the system suggests, or else with the first of each choice.

    Those that come after the work has run out show their odds only when they are chosen.
    """
    found, spent = [], 0
    for slot, offer in enumerate(panel.legal):
        with suppress(Refusal):
            if offer.attack and spent < MOST_WORK:
                chances, work = _chances(panel.viewer, panel.command(offer, _first(offer)))
                found += [(slot, each) for each in chances[:1]]
                spent += work
    return found


def _chances(viewer: Viewer, command: Command) -> tuple[list[Chances], int]:
    """Odds against a hidden fighter would give its numbers away, so there are none."""
    battle = viewer.battle
    # As the rules read it, so that a form and the list of attacks share one answer.
    fighter, offer, arguments = engine.understand(battle.system, viewer.state, command)
    understood = Command(fighter.name if fighter else None, offer.key, stored.plain(arguments))
    key = (battle.pk, battle.version, "odds", stored.dumps(understood))
    worked_out = SHELF.fetch(key, lambda: msgspec.json.encode(_work_out(viewer, understood)))
    chances, work = msgspec.json.decode(worked_out, type=tuple[list[Chances], int])
    return [each for each in chances if each.target not in viewer.hidden], work


def _work_out(viewer: Viewer, command: Command) -> tuple[list[Chances], int]:
    found = odds(viewer.battle.system, viewer.state, command)
    chances = [
        Chances(
            name, _percent(each.hit), show(each.damage), _percent(each.knockout), found.exact, found.assuming
        )
        for name, each in found.targets.items()
    ]
    return chances, found.work


def _percent(chance: Fraction) -> str:
    """Only a certainty is shown as 100%."""
    return f"{show(chance * 100 if chance == 1 else min(chance * 100, Fraction('99.99')))}%"


def _first(offer: Offer) -> dict[str, Any]:
    firsts = {
        key: list(field.options)[: field.least]
        if isinstance(field, Several)
        else next(iter(field.options), None)
        for key, field in offer.fields.items()
        if isinstance(field, Choice) and field.default is None and not field.optional
    }
    return firsts | dict(offer.suggested)
