"""Shin's rules page."""

from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.systems.shin.guide import battle, turn
from pbpsite.rules.systems.shin.settings import Settings

CREDIT = (
    "These rules come from the forum guide “Battle, An Unavoidable Fate”, signed Shin. The wording is ours."
)


def guide(settings: Settings) -> Guide:
    sections = [
        battle.SHEETS,
        battle.ORDER,
        turn.combos(settings),
        turn.weapons(settings),
        turn.CRITICAL,
        turn.DEFEND,
        turn.statuses(settings),
        turn.MAGIC,
        battle.field(settings),
        battle.ACTIONS,
        battle.FALLING,
    ]
    return Guide(CREDIT, sections)
