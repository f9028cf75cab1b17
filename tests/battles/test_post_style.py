"""Posts in a community's own style, and Check a post on whatever a style makes."""

import re
from copy import deepcopy
from itertools import product
from random import Random

import pytest

from battles.presenters.posts import entries_with, post_with
from battles.rolls.checking.citations import check_post
from battles.rolls.services import streams
from battles.services import forum
from pbpsite.posts import DIALECTS, escape, render
from pbpsite.posts.style import Style
from pbpsite.rules import engine, systems
from pbpsite.rules.presenters import turn_post
from tests.battles.room import stage
from tests.battles.test_every_post import leave_orders, play
from tests.characters.cast import SHEET_SYSTEMS, use_system

PAGE = "/c/arena/settings/posts/"
SENT = {"dialect": "bbcode", "working": "inline", "status": "whole", "links": "each"}
LAYOUTS = list(product(["inline", "quote", "spoiler"], ["whole", "changed"], ["each", "one"]))
LOUD = {
    "heading": "{fighter} in {battle}, round {round}",
    "bold_colour": "#aa3322",
    "working_colour": "#123456",
}


@pytest.fixture
def fought(community, gm, player, rival, monkeypatch):
    """A random battle, and its posts that have rolls, those with the most first."""

    def fight(key):
        system, chance = use_system(community, key), Random(1)
        monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))
        room = stage(system.demo().battles[0], gm, [player, rival])
        list(leave_orders(room, system, chance)), list(play(room, system, gm, chance))
        posts = {(each.poster_id, each.post): each for each in room.entries if each.roll}.values()
        rolls = {each: [it for it in entries_with(room.battle, each) if it.roll] for each in posts}
        return room.battle, sorted(rolls.items(), key=lambda post: -len(post[1]))

    return fight


def styled(battle, entry, **settings):
    forum.set_style(battle.community, Style(**settings), "html")
    return post_with(battle, entry)


@pytest.mark.parametrize("key", systems.MODULES)
def test_check_a_post_passes_whatever_a_style_makes_and_catches_a_changed_figure(key, fought, gm):
    battle, posts = fought(key)
    for turn, (working, status, links) in enumerate(LAYOUTS * 2):
        entry, rolled = posts[0 if turn < len(LAYOUTS) else turn % len(posts)]
        texts = styled(
            battle, entry, working=working, status=status, links=links, **(LOUD if turn % 3 else {})
        )
        assert list(texts) == list(DIALECTS)
        workings = [escape(line.working) for each in rolled for line in each.read_words().lines if line.dice]
        for text in texts.values():
            checked = check_post(f"She swung, at 3 to 1.\n\n{text}", gm)
            assert (checked.cited, checked.unlinked) == ({each.roll.code for each in rolled}, []), text
            assert all(
                each.compared and each.flags.keys() <= {"Rolls left out"} for each in checked.citations
            ), text
            assert links == "each" or text.count("://") == 1
            for true in [each for each in workings if re.search(r"\d", each) and text.count(each) == 1][:1]:
                forged = text.replace(true, re.sub(r"(\d)(?!.*\d)", r"\g<1>7", true))
                assert any("Altered" in each.flags for each in check_post(forged, gm).citations), forged


def test_one_link_opens_every_roll_of_the_turn_without_an_account(fought, private_community, client):
    battle, [(entry, rolled), *_] = fought("ezarion")
    [path] = re.findall(r"/t/[\w-]+", styled(battle, entry, links="one")["plain"])
    page = client.get(f"{path}).").text
    assert len(rolled) > 1
    assert all(each.roll.get_absolute_url() in page for each in rolled)
    assert "cut short or made up" in client.get(path[:-1]).text
    assert client.get("/t/no-such").status_code == 404


def test_only_who_changed_is_in_the_status_block():
    system = systems.system("shin")
    demo = system.demo().battles[0]
    before = engine.start(system, demo.settings, demo.entrants, lambda sides: 1).state
    after = deepcopy(before)
    hurt, *others = after.fighters
    hurt.pools["hp"].now -= 1
    layout = turn_post.PostLayout(Style(status="changed"), before=before)
    text = render(turn_post.compose(system, after, None, [], "u", layout), "bbcode")
    assert [f"[b]{each.name}" in text for each in (hurt, *others)] == [True] + [False] * len(others)


def test_a_heading_stays_text(owner_client, community):
    page = owner_client.post(PAGE, SENT | {"heading": "<script>[url=x]{battle}", "preview": ""})
    assert "<script>" not in page.context["drawn"]
    assert "[url=x]" not in page.context["text"]
    community.refresh_from_db()
    assert community.post_style == {}


@pytest.mark.parametrize("wrong", [{"bold_colour": 'red"]'}, {"heading": "{turn}"}, {"working": "table"}])
def test_a_bad_setting_is_refused_beside_its_field(wrong, owner_client):
    assert list(owner_client.post(PAGE, SENT | wrong).context["form"].errors) == list(wrong)


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_the_preview_shows_the_saved_style_under_any_rules(key, owner_client, community):
    use_system(community, key)
    page = owner_client.post(PAGE, SENT | LOUD | {"working": "spoiler"}, follow=True)
    assert page.context["text"].startswith("[color=#aa3322][b]")
    assert "[spoiler][color=#123456][i]" in page.context["text"]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("15/20", "20/20"),
        ("15/20", "15/20 (now 19)"),
        ("15/20", "about 19 of 20"),
        ("= 10", "= 10 + 9 = 19"),
        ("= 10", "+ 9 = 19"),
        ("view battle[/url]", "view battle[/url]\nMira HP 19/20 · Mana 10/10"),
        ("Mira rolls", "Mira HP 19/20 · Mana 10/10\nMira rolls"),
    ],
)
def test_a_false_total_in_a_stat_block_or_working_is_never_all_clear(true, false, exchange, gm_client):
    post = post_with(exchange.battle, exchange.entries[2])["bbcode"]
    assert true in post
    pages = [
        gm_client.post("/c/arena/roll/check/", {"text": text}).text
        for text in (post, post.replace(true, false))
    ]
    assert ["notice success" in page for page in pages] == [True, False]
