"""A scenario plays by a room's rules. Its reader fills in what a file leaves out."""

import pytest

from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.practice import scenario
from tests.rules.random_play import steps


def last(system, fighters, *played, **more):
    *_, moment = scenario.run(
        scenario.read({"system": system, "fighters": fighters, "steps": played, **more})
    )
    return moment


def ezarion(step, weapons=(), **settings):
    sheet = {"level": 1, "weapons": [{"name": name} for name in weapons]}
    others = [{"name": name, "side": "B", "sheet": {"level": 1}} for name in ("Bo", "Cy")]
    fighters = [{"name": "Vex", "side": "A", "sheet": sheet}, *others]
    return last(
        "ezarion", fighters, {"by": "Vex", "do": "melee", **step}, settings={"order": "agreed", **settings}
    )


def test_an_ezarion_file_need_not_mark_area_attacks():
    assert ezarion({"targets": ["Bo", "Cy"], "dice": [12]}).state.waiting == ["Bo", "Cy"]
    assert "at most 1" in ezarion({"targets": ["Bo", "Cy"]}, most_targets=1).refused


def test_an_ezarion_file_need_not_mark_sidearms():
    moment = ezarion({"targets": ["Bo"], "weapon": "Dirk", "dice": [12]}, weapons=["Axe", "Mace", "Dirk"])
    assert "Dirk" in moment.state["Vex"].held


def test_a_shin_file_may_place_a_player_and_list_more_targets_than_a_combo_reaches():
    sheet = {"hp": 50, "atk": 5, "dex": 1, "weapon": "sword"}
    beasts = [{"name": name, "side": "B", "npc": True, "sheet": sheet} for name in ("Wolf", "Bat")]
    ash = {"name": "Ash", "side": "A", "sheet": sheet, "position": 7}
    moment = last(
        "shin", [ash, *beasts], {"by": "Ash", "do": "combo", "targets": ["Bat", "Wolf"], "dice": [1]}
    )
    assert (moment.refused, moment.state["Ash"].position) == (None, 7)
    assert (moment.state["Bat"].hp, moment.state["Wolf"].hp) == (40, 50)


@pytest.mark.parametrize("key", ["ezarion", "shin"])
def test_a_stored_state_with_a_key_that_is_no_longer_used_still_loads(key):
    _, outcome = next(steps(systems.system(key), 0))
    kept = stored.plain(outcome.state)
    kept["fighters"][0]["staged"] = False
    assert stored.typed(kept, type(outcome.state)) == outcome.state
