"""What the room shows while a form is being filled in. Shin's field and combos use all of it."""

import re

import pytest

from tests.battles.room import stage
from tests.characters.cast import use_system


@pytest.fixture
def road(community, gm, player):
    return stage(use_system(community, "shin").demo().battles[1], gm, [player])


def test_a_refused_combo_still_shows_its_sums(road, player):
    moves = [{"move": "Stab"}, {"move": "Stab"}]
    page = road.act(player, "Kaede", "combo", preview=1, move_to=17, targets=["Ash Hound"], moves=moves).text
    assert "50 more than Dex 100" in page
    assert "Damage so far: 156 on Ash Hound" in page  # 40 - 8, and twice 70 - 8


def test_the_listed_odds_follow_the_suggested_walk(road, player):
    # The opener does 40 - 8, and 43 faces of a d100 double it.
    assert "45.8 damage" in road.get(player, "/odds/?as=Kaede").text


def test_the_picture_shades_the_reach_of_whoever_has_the_form(road, player):
    assert "Brannoch&#x27;s weapon reaches 14 ft" in road.get(player, "?as=Brannoch").text


@pytest.mark.parametrize(("typed", "drawn"), [(12, 12), (21, 0), ("far", 0)])
def test_the_picture_follows_a_walk_that_is_allowed(road, player, typed, drawn):
    page = road.act(player, "Brannoch", "defend", preview=1, move_to=typed).text
    assert f"Brannoch at {drawn} ft" in page.partition('id="field"')[2]


def test_a_power_opens_with_what_it_suggests(road, gm):
    page = road.get(gm, "/tools/power/?do=set_field").text
    assert 'value="100"' in re.search(r'<input[^>]*id="id_length"[^>]*>', page)[0]
