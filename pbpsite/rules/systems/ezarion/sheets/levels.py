"""The level chart."""

from typing import NamedTuple

from pbpsite.rules.inputs.sheets import Rank


class Level(NamedTuple):
    rank: Rank
    points: int  # in all, not gained at this level
    cap: int
    alterations: int


LEVELS = (
    Level(Rank("Citizen", "start"), points=0, cap=0, alterations=2),
    Level(Rank("Adventurer", "approval"), points=5, cap=2, alterations=2),
    Level(Rank("Apprentice", "application"), points=10, cap=4, alterations=3),
    Level(Rank("Adept", "application"), points=15, cap=6, alterations=3),
    Level(Rank("Master", "application"), points=20, cap=8, alterations=4),
    Level(Rank("Legend", "application"), points=25, cap=10, alterations=4),
    Level(Rank("Demi-God", "trial"), points=35, cap=14, alterations=5),
)
