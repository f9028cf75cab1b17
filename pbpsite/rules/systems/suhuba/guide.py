"""The rules page."""

from pbpsite.rules.guide import Guide
from pbpsite.rules.systems.suhuba.settings import Settings


def guide(settings: Settings) -> Guide:
    return Guide("The battle system of the Suhuba role-playing forum.", [])
