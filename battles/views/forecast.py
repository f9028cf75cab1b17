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
from pbpsite.rules.odds import odds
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
        understood = Command(fighter.name if fighter else None, offer.key, stored.plain(arguments))
        found.chances = chances(viewer, understood)


def of_each(panel: Panel) -> list[tuple[int, Chances]]:
    """Each attack as its form first stands: as the system suggests, or else with the first of each choice."""
    found = []
    for slot, offer in enumerate(panel.legal):
        with suppress(Refusal):
            if offer.attack:
                found += [
                    (slot, each) for each in chances(panel.viewer, panel.command(offer, _first(offer)))[:1]
                ]
    return found


def chances(viewer: Viewer, command: Command) -> list[Chances]:
    """Odds against a hidden fighter would give its numbers away, so there are none."""
    battle = viewer.battle
    key = (battle.pk, battle.version, "odds", stored.dumps(command))
    worked_out = SHELF.fetch(key, lambda: msgspec.json.encode(_work_out(viewer, command)))
    return [
        each
        for each in msgspec.json.decode(worked_out, type=list[Chances])
        if each.target not in viewer.hidden
    ]


def _work_out(viewer: Viewer, command: Command) -> list[Chances]:
    found = odds(viewer.battle.system, viewer.state, command)
    return [
        Chances(
            name, _percent(each.hit), show(each.damage), _percent(each.knockout), found.exact, found.assuming
        )
        for name, each in found.targets.items()
    ]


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
