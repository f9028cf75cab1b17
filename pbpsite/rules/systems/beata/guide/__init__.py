"""Beata's rules page."""

from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.systems.beata.guide import basics, combat
from pbpsite.rules.systems.beata.settings import Settings

CREDIT = "From the optional battle system of the Beata Academy forum, version 6. The wording here is ours."


def guide(settings: Settings) -> Guide:
    sections = [
        basics.ranks(),
        basics.health(settings),
        basics.turns(settings),
        *combat.sections(settings),
        basics.gifts(),
        basics.catalog(),
        basics.conduct(),
    ]
    return Guide(CREDIT, sections)
