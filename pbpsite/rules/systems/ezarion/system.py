"""Ezarion's declarations."""

from typing import Any

from pbpsite.rules.display import Display
from pbpsite.rules.guide import Guide
from pbpsite.rules.system import Demo, System
from pbpsite.rules.systems.ezarion.demo import DEMO
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.sheet import Sheet
from pbpsite.rules.systems.ezarion.sheet_rules import EzarionSheets
from pbpsite.rules.systems.ezarion.state import Battle, Combatant


class Ezarion(System[Battle, Combatant]):
    key = "ezarion"
    name = "Ezarion"
    blurb = "Opposed rolls: tank or dodge each attack, save against its effects, and trust to Luck."
    State, Sheet, Settings = Battle, Sheet, Settings
    sheets, display = EzarionSheets(), Display()

    def guide(self, settings: Any) -> Guide:
        return Guide("From the Guide to Combat in Ezarion.", [])

    def demo(self) -> Demo:
        return DEMO

    def enlist(self, *_: Any) -> Any:
        raise NotImplementedError

    offers = settle = skip = enlist
