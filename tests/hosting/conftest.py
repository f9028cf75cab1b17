"""A small site with a little of everything, and empty sites to move it to."""

import os
from urllib.parse import urlsplit

import pytest
from django.db import connection

from pbpsite.communities.ids import new_id
from tests.appearance.pictures import give_portrait
from tests.battles.conftest import make_duel, mira, vex  # noqa: F401
from tests.rolls.making import make_roll

ODD_TEXT = 'Zoë’s 🎲 "luck" \\N \\. %s 龍'


@pytest.fixture
def played(make_duel, player, rival, gm):  # noqa: F811
    """Entries 1 and 2 are an attack and its dodge, which entry 3 undoes; entry 4 is another attack."""
    room = make_duel(deadline_hours=48, at_deadline="forfeit")
    room.play(player, "Vex", "melee", targets=["Mira"])
    room.play(rival, "Mira", "dodge")
    room.undo(gm, 0)
    room.play(player, "Vex", "melee", targets=["Mira"])
    make_roll(player, "4d6kh3", label=ODD_TEXT)
    make_roll(gm, sealed=True)
    give_portrait(player.characters.get())
    return room


@pytest.fixture
def empty_database(transactional_db):
    """The settings of an empty site, on the kind of database that the tests are running on."""
    if connection.vendor == "sqlite":
        yield {}
        return
    name = f"test_{new_id().lower()}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
    yield {"DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()}
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
