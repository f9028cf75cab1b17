"""Ezarion's rules page."""

from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.systems.ezarion.guide import characters, combat
from pbpsite.rules.systems.ezarion.settings import Settings

CREDIT = (
    "These rules are the Ezarion role-playing community's, from its Guide to Combat. The wording is ours."
)


def guide(settings: Settings) -> Guide:
    sections = [
        combat.METHODS,
        characters.stats(settings),
        characters.LEVELLING,
        combat.TURNS,
        combat.attacking(settings),
        combat.DEFENDING,
        combat.effects(settings),
        combat.LUCK,
        combat.SPELLS,
        characters.HEALING,
        characters.GEAR,
        characters.FEATS,
        characters.DEATH,
    ]
    return Guide(CREDIT, sections)
