"""Ezarion: opposed rolls, answered out of turn."""

from pbpsite.rules.systems.ezarion.system import Ezarion

SYSTEM = Ezarion()
