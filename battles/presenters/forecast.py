"""What an action is likely to do: its odds, and the system's own preview."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

from django.core.cache import cache
from django.template.defaultfilters import floatformat

from battles.access import Viewer
from pbpsite.dice.proof.receipts import digest
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.log import LogLine, conceal
from pbpsite.rules.commands import Command
from pbpsite.rules.numbers import show
from pbpsite.rules.odds import MOST_WORK, odds
from pbpsite.rules.problems import Refusal


@dataclass(frozen=True)
class Chances:
    target: str
    hit: str
    damage: str
    knockout: str
    exact: bool
    assuming: str

    @property
    def in_words(self) -> str:
        return self._worded("damage on average", "to knock out")

    @property
    def in_brief(self) -> str:
        return self._worded("damage", "KO")

    def _worded(self, damage: str, knockout: str) -> str:
        """A sure hit, no damage and no chance of a knockout go without saying."""
        parts = {
            f"{self.hit} to hit": self.hit != "100%" or self.damage == "0",
            f"{floatformat(self.damage, -1)} {damage}": self.damage != "0",
            f"{self.knockout} {knockout}": self.knockout != "0%",
        }
        return ", ".join(part for part, tells in parts.items() if tells)


@dataclass
class Forecast:
    chances: list[Chances] = field(default_factory=list)
    lines: list[LogLine] = field(default_factory=list)
    refusal: Refusal | None = None
    hidden: list[str] = field(default_factory=list)  # targets that have no odds


def of_command(viewer: Viewer, command: Command) -> Forecast:
    """A refusal keeps whatever was worked out before it, as the sums so far show what to change."""
    found = Forecast()
    try:
        fighter, offer, arguments = engine.understand(viewer.battle.system, viewer.state, command)
        if offer.preview:
            found.lines = conceal(offer.preview(viewer.state, fighter, **arguments), viewer.hidden)
        if offer.attack:
            found.chances, _ = _chances(viewer, command)
            found.hidden = [name for name in arguments.get("targets", ()) if name in viewer.hidden]
    except Refusal as refusal:
        found.refusal = refusal
    return found


def of_attacks(viewer: Viewer, attacks: Mapping[int, Command]) -> Iterator[tuple[int, Chances]]:
    """Each key with the odds on its first target. Once the work allowed is spent, the rest are left out."""
    spent = 0
    for key, command in attacks.items():
        if spent >= MOST_WORK:
            return
        with suppress(Refusal):
            chances, work = _chances(viewer, command)
            spent += work
            yield from ((key, each) for each in chances[:1])


def _chances(viewer: Viewer, command: Command) -> tuple[list[Chances], int]:
    """Odds against a hidden fighter would give its numbers away, so there are none."""
    battle = viewer.battle
    # As the rules read it, so that a form and the list of attacks share one answer.
    fighter, offer, arguments = engine.understand(battle.system, viewer.state, command)
    understood = Command(fighter.name if fighter else None, offer.key, stored.plain(arguments))
    key = f"odds:{battle.pk}:{battle.version}:{digest(stored.dumps(understood))}"
    chances, work = cast(
        "tuple[list[Chances], int]", cache.get_or_set(key, lambda: _work_out(viewer, understood))
    )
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
