"""Check a post, on what each rule system really posts."""

import pytest

from battles.presenters.posts import post_with
from battles.rolls.presenters.outcome import outcome_of
from pbpsite.rules import systems
from tests.battles.room import stage
from tests.battles.test_every_system import play_at_random


@pytest.mark.parametrize("key", systems.MODULES)
def test_a_systems_own_post_matches_its_rolls(key, community, gm, player, rival, gm_client, client):
    community.system_key = key
    community.save()
    system = systems.system(key)
    room = stage(system.demo().battles[0], gm, [player, rival])
    rolled = room.battle.entries.filter(roll__isnull=False).exclude(fighter="")
    assert any(rolled.exists() for _ in play_at_random(room, system, 60))
    entry = rolled.first()
    for text in post_with(room.battle, entry).values():
        checked = gm_client.post("/c/arena/roll/check/", {"text": text}).context["checked"]
        assert checked.unlinked == []
        assert {(each.compared, *each.flags) for each in checked.citations} == {(True,)}
    assert "<b>Verified.</b>" in client.get(entry.roll.get_absolute_url()).text
    assert outcome_of(entry.roll).entry == entry.number
