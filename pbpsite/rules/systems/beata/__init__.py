"""Beata Academy's battle system: one move a post, damage from charts, SP over HP."""

from pbpsite.rules.systems.beata.system import Beata

SYSTEM = Beata()
