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
    checked = check_post(text, gm)
    flags = (each.flags.items() for each in checked.citations)
    about_rolls = [why for each in flags for name, why in each if name in ("Altered", "Differs")]
    return about_rolls + [each.comparison for each in checked.doubtful_turns]


def forgeries(post, chance):
    figures = [at for at in re.finditer(r"\[url=[^]]*|(\d+)", post) if at[1]]
    assert figures
    for at in chance.sample(figures, min(len(figures), 12)):
        yield f"{post[: at.start()]}{int(at[1]) + 7}{post[at.end() :]}"
    for at in re.finditer(r"\[url=[^]]*|([+×])", post):
        if at[1]:
            yield f"{post[: at.start()]}-{post[at.end() :]}"


@pytest.mark.parametrize("key", systems.MODULES)
def test_a_true_thread_is_clear_and_any_changed_figure_or_sign_is_not(
    key, community, gm, player, rival, monkeypatch
):
    system, chance = use_system(community, key), Random(1)
    monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))
    room = stage(system.demo().battles[0], gm, [player, rival])
    list(leave_orders(room, system, chance)), list(play(room, system, gm, chance))
    ends = {(each.poster_id, each.post): each for each in room.entries if each.post and not each.undone_by}
    posts = [post_with(room.battle, each) for each in ends.values()]
    with_rolls = [each["bbcode"] for each in posts if "view roll" in each["bbcode"]]
    without = [each["bbcode"] for each in posts if "view roll" not in each["bbcode"]]
    story = "\n\nOn 3 May she wrote, at 10:15. HP: 40 - 7 = 33, he thought.\n\n"
    for dialect in ("bbcode", "markdown", "plain"):
        thread = story.join(post[dialect] for post in posts)
        assert doubts(thread, gm) == []
        assert len(check_post(thread, gm).turns) == len(without)
    for post in (with_rolls[0], with_rolls[-1], *without[:1]):
        assert doubts(f"[quote]{post}[/quote]{story}", gm) == []
        for forged in forgeries(post, chance):
            assert doubts(forged, gm), set(forged.splitlines()) - set(post.splitlines())


def test_a_post_with_no_roll_is_green_only_when_it_is_a_turn_of_that_battle(
    community, gm, player, rival, gm_client
):
    room = stage(community.system.demo().battles[0], gm, [player, rival])
    seat = room.battle.seats.get(member=player)
    room.play(player, seat.name, "forfeit")
    post = post_with(room.battle, room.entries[-1])["bbcode"]

    def page(text):
        return gm_client.post("/c/arena/roll/check/", {"text": text}).text

    assert "1 battle post with no roll" in page(post)
    assert "Each matches, and nothing is flagged." in page(post)
    for other in (post.replace(room.battle.pk, "A" * 16), post.replace("forfeited", "won")):
        assert "Not compared" in page(other)
        assert "nothing is flagged" not in page(other)
