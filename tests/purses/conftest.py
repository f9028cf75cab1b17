"""Gold, experience and a potion, beside the battles' cast. Every test must leave the ledgers sound."""

import pytest

from characters.purses.audit import audit_ledgers
from tests.battles.conftest import duel, faces, make_duel, mira, ogre, vex  # noqa: F401
from tests.characters.cast import POTION, make_entry


@pytest.fixture
def gold(community):
    yield community.counters.create(name="Gold")
    assert audit_ledgers(community) == []


@pytest.fixture
def xp(community, gold):
    return community.counters.create(name="XP", use="experience")


@pytest.fixture
def potion(gm):
    return make_entry(gm, **POTION)
