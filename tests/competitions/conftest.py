"""The battles' cast, and cups with as many players as a test wants."""

import pytest

from tests.battles.conftest import duel, faces, make_duel, mira, ogre, vex  # noqa: F401
from tests.competitions.cup import Cup


@pytest.fixture
def make_cup(gm, make_member):
    return lambda players, **options: Cup(gm, make_member, players, **options)
