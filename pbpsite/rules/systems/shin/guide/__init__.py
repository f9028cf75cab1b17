"""Shin's rules page."""

from pbpsite.rules.guide import Guide
from pbpsite.rules.systems.shin.guide import combat, setting_out
from pbpsite.rules.systems.shin.settings import Settings

CREDIT = (
    "These rules come from the forum guide “Battle, An Unavoidable Fate”, signed Shin. The wording is ours."
)


def guide(settings: Settings) -> Guide:
    sections = [
        setting_out.SHEETS,
        setting_out.ORDER,
        combat.combos(settings),
        combat.weapons(settings),
        combat.CRITICAL,
        combat.DEFEND,
        combat.statuses(settings),
        combat.MAGIC,
        setting_out.field(settings),
        setting_out.ACTIONS,
        setting_out.FALLING,
    ]
    return Guide(CREDIT, sections)
