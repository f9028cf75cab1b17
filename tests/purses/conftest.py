"""Gold, experience and a potion, beside the battles' cast. Every test must leave the ledgers sound."""

import pytest

from battles.rewards import services as rewards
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


@pytest.fixture
def den(community, gold, potion):
    """A d4: nothing on 1, 10 gold on 2 or 3, and a potion on 4."""
    rows = [(1, None, 1), (2, f"counter:{gold.pk}", 10), (1, potion.pk, 1)]
    rewards.save_table(
        community, None, "Den", [dict(zip(("chances", "what", "amount"), row, strict=True)) for row in rows]
    )
    return community.loot_tables.get()
