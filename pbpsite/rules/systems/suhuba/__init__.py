"""Suhuba: two d20s to attack, and a hit that waits for its target's turn."""

from pbpsite.rules.systems.suhuba.system import Suhuba

SYSTEM = Suhuba()
