import pytest

from characters.editor import Editor
from characters.exchange.pasted import read_pasted
from pbpsite.posts import DIALECTS
from tests.characters.cast import use_system
from tests.systems.trainee.cast import SPARK, duel, flight


@pytest.fixture
def paste(community, player):
    use_system(community, "trainee")

    def rules_fields(text):
        values = read_pasted(Editor(player, npc=False), text).values
        return {key: value for key, value in values.items() if not key.startswith("profile:")}

    return rules_fields


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_whole_post_pastes_back_as_its_authors_profile(paste, dialect):
    table = duel({"powers": [SPARK]}, {"hp": 50}).do("Kai", "magic", 1, 2, power="Spark")
    profile = {"hp": 30, "strength": 17, "defense": 10, "magic": 13, "stamina": 20}
    assert paste(table.post("Kai", dialect)) == profile


def test_a_ships_block_pastes_back_as_a_ship(paste):
    post = flight().do("Kai", "charged_shot", 12).post("Kai")
    assert paste(post) == {"name": "Gummi", "ship": True, "hp": 30, "power": 12, "charge": 2}


def test_power_beside_a_trainees_stats_does_not_make_a_ship(paste):
    assert paste("Strength: 9\nPower: 4") == {"strength": 9, "power": 4}
