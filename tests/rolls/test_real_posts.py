"""Check a post, on what each rule system really posts."""

import re
from random import Random

import pytest

from battles.presenters.posts import post_with
from battles.rolls.checking.citations import check_post
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.services import streams
from pbpsite.rules import systems
from tests.battles.room import stage
from tests.battles.test_every_post import leave_orders, play
from tests.battles.test_every_system import play_at_random
from tests.characters.cast import use_system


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


def doubts(text, gm):
    flags = (each.flags.items() for each in check_post(text, gm).citations)
    return [why for each in flags for name, why in each if name in ("Altered", "Differs")]


@pytest.mark.parametrize("key", systems.MODULES)
def test_a_true_thread_is_clear_and_any_changed_figure_is_not(key, community, gm, player, rival, monkeypatch):
    system, chance = use_system(community, key), Random(1)
    monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))
    room = stage(system.demo().battles[0], gm, [player, rival])
    list(leave_orders(room, system, chance)), list(play(room, system, gm, chance))
    ends = {(each.poster_id, each.post): each for each in room.entries if each.post and not each.undone_by}
    posts = [post_with(room.battle, each) for each in ends.values()]
    story = "\n\nOn 3 May she wrote, at 10:15. HP: 40 - 7 = 33, he thought.\n\n"
    for dialect in ("bbcode", "markdown", "plain"):
        assert doubts(story.join(post[dialect] for post in posts), gm) == []
    post = next(each["bbcode"] for each in posts if "view roll" in each["bbcode"])
    assert doubts(f"[quote]{post}[/quote]{story}", gm) == []
    figures = [at for at in re.finditer(r"\[url=[^]]*|(\d+)", post) if at[1]]
    assert len(figures) > 3
    for at in chance.sample(figures, min(len(figures), 12)):
        forged = f"{post[: at.start()]}{int(at[1]) + 7}{post[at.end() :]}"
        assert doubts(forged, gm), forged
