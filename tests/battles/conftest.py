"""Vex (Ash's) against Mira (Birch's) under Ezarion's rules, with dice that a test can load."""

import pytest

from battles.rolls.services import streams
from battles.services.seats import Pick
from tests.battles.room import begin
from tests.characters.cast import make_character, make_npc

IN_JOINING_ORDER = {"order": "agreed"}


@pytest.fixture
def faces(monkeypatch):
    """Faces put here are rolled next. When it is empty, the real dice are."""
    loaded, real = [], streams.proof_dice

    def dice(secret, nonce):
        fair = real(secret, nonce)
        return lambda sides: loaded.pop(0) if loaded else fair(sides)

    monkeypatch.setattr(streams, "proof_dice", dice)
    return loaded


@pytest.fixture
def vex(player):
    """24 HP."""
    return make_character(player, "Vex", {"level": 1, "strength": 2, "resolve": 2})


@pytest.fixture
def mira(rival):
    """20 HP."""
    return make_character(rival, "Mira", {"level": 1, "focus": 2, "acrobatics": 2})


@pytest.fixture
def ogre(gm):
    """634 HP, and numbers that appear nowhere by chance."""
    return make_npc(gm, "Ogre", {"level": 5, "strength": 717, "resolve": 307, "acrobatics": 419})


@pytest.fixture
def make_duel(player, vex, mira):
    def make(**terms):
        settings = IN_JOINING_ORDER | terms.pop("settings", {})
        return begin(player, Pick(vex, "A"), Pick(mira, "B"), settings=settings, **terms)

    return make


@pytest.fixture
def duel(make_duel):
    """No GM has been named. It is Vex's turn."""
    return make_duel()


@pytest.fixture
def hunt(gm, vex, ogre):
    """Vex against an Ogre whose stats are hidden."""
    return begin(gm, Pick(vex, "A"), Pick(ogre, "B", hidden=True), gm=gm, settings=IN_JOINING_ORDER)


@pytest.fixture
def exchange(duel, faces, player, rival):
    """Entry 1: Vex attacks with 13 + 2. Entry 2: Mira dodges with 8 + 2, and is left with 15 HP."""
    faces += [13, 8]
    duel.play(player, "Vex", "melee", targets=["Mira"])
    duel.play(rival, "Mira", "dodge")
    return duel
