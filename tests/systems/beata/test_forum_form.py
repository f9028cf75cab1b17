"""The rulebook's form, copied from a sheet and pasted back in."""

import pytest

from characters.editor import Editor
from characters.exchange.forum_text import forum_texts
from characters.exchange.pasted import read_pasted
from pbpsite.posts import DIALECTS
from tests.characters.cast import make_character

SHEET = {
    "gift_text": "Fire, level 2 burns",
    "weapon": "Staff",
    "gift": 4,
    "martial": 2,
    "endurance": 3,
    "immunities": "Heat",
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_form_pastes_back_in(community, player, dialect):
    community.system_key = "beata"
    community.dialect = dialect
    community.save()
    text = forum_texts(make_character(player, "Cinder", SHEET), [])[dialect]
    values = read_pasted(Editor(player, npc=False), text).values
    assert {key: values[key] for key in SHEET} == SHEET
