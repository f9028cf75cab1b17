"""Shin: combos bought with Dex, parties against beasts, and a field measured in feet."""

from pbpsite.rules.systems.shin.system import Shin

SYSTEM = Shin()
