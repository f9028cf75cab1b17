import pytest
from django.core.cache import caches
from django.utils import timezone

from battles.services import lobby
from battles.services.seats import Pick
from characters.services import staff
from pbpsite.appearance.lettering import Pen
from pbpsite.appearance.services import restyle
from pbpsite.cards.models import CardLink
from pbpsite.communities import services as communities
from pbpsite.communities.models import Standing
from pbpsite.rules import systems
from pbpsite.rulesets import starts
from pbpsite.site import demo
from pbpsite.site.demo_art.dressing import LOOKS, dress
from pbpsite.site.moderation import links, services
from tests.appearance.pictures import give_portrait, opened
from tests.battles.room import begin
from tests.characters.cast import make_character, make_npc, rewrite


@pytest.fixture
def words(monkeypatch):
    """What is written on cards."""
    written, write = [], Pen.write
    caches["cards"].clear()
    monkeypatch.setattr(Pen, "write", lambda *args: written.append(args[3]) or write(*args))
    return written


@pytest.fixture
def wren(player, gm):
    return make_character(player, "Wren", {"level": 1, "strength": 2}, gm=gm)


@pytest.fixture
def room(gm, wren):
    ogre = make_npc(gm, "Ogre", {"level": 5, "strength": 717})
    picks = Pick(wren, "A"), Pick(ogre, "B", hidden=True)
    return begin(gm, *picks, gm=gm, title="The hunt", settings={"order": "agreed"})


def card(client, thing, **options):
    return client.get(f"{thing.get_absolute_url()}.png", **options)


def withhold(address, by):
    services.withhold(links.subject_of(address), by, timezone.now(), copies=False)


def test_a_sheets_card_has_its_portrait_level_pools_and_stats(client, wren, words):
    give_portrait(wren, "blue")
    image = opened(card(client, wren).content)
    assert (image.format, image.size) == ("PNG", (600, 180))
    assert image.convert("RGB").getpixel((90, 90))[2] > 230
    assert {"Wren", "HP"} <= set(words)
    assert "Level 1" in words[1]
    assert words[[each[:3].lower() for each in words].index("str") - 1] == "2"


def test_a_battles_card_says_whose_move_it_is_and_hides_what_is_hidden_even_from_a_gm(gm_client, room, words):
    room.power(room.battle.gm, "set:Ogre", value="pool:hp", to=55)
    assert card(gm_client, room.battle).status_code == 200
    assert {"The hunt", "Wren", "Ogre", "Stats hidden", "Waiting for Wren"} <= set(words)
    assert words.count("HP") == 1
    assert "55" not in " ".join(words)


def test_a_lobbys_card_has_those_who_have_joined(client, player, wren, words):
    card(client, lobby.open_battle(player, lobby.Terms("Soon"), timezone.now(), character=wren))
    assert {"Soon", "Wren", "Gathering"} <= set(words)


def test_a_card_that_was_drawn_before_costs_one_query(client, wren, room, words, django_assert_num_queries):
    for thing in (wren, room.battle):
        tag = card(client, thing)["ETag"]
        words.clear()
        with django_assert_num_queries(1):
            assert card(client, thing).status_code == 200
        assert card(client, thing, headers={"If-None-Match": tag}).status_code == 304
        assert words == []


def test_cards_follow_each_change(client, community, outsider, wren, room):
    def rename():
        community.name = "Elsewhere"
        community.save()

    changes = [
        rename,
        lambda: restyle(community, accent_colour="#00aaff"),
        lambda: give_portrait(wren),
        lambda: withhold(f"/p/{wren.portrait}/large.webp", outsider),
    ]
    for change in changes:
        before = [card(client, thing).content for thing in (wren, room.battle)]
        change()
        assert [card(client, thing).content in before for thing in (wren, room.battle)] == [False, False]


def test_a_battles_card_follows_a_move(client, player, room, words):
    card(client, room.battle)
    room.play(player, "Wren", "pass")
    card(client, room.battle)
    assert words[-1] == "Waiting for Ogre"


def test_a_sheets_card_follows_an_edit_once_it_is_approved(client, player_client, community, wren, words):
    rewrite(player_client, wren, name="Robin")
    card(client, wren)
    assert "Robin" not in words
    community.approval_required = False
    community.save()
    rewrite(player_client, wren, name="Robin")
    card(client, wren)
    assert "Robin" in words


def test_what_is_withheld_has_no_card_even_by_its_link(client, outsider, player, wren, room):
    for kind, thing in (("battle", room.battle), ("character", wren)):
        link = CardLink.objects.create(maker=player, **{kind: thing})
        assert card(client, thing).status_code == 200
        withhold(thing.get_absolute_url(), outsider)
        assert card(client, thing).status_code == client.get(f"/card/{link.code}.png").status_code == 404


def test_pages_have_the_forum_code_and_a_preview(client, wren, room):
    for thing in (wren, room.battle):
        path = thing.get_absolute_url()
        url = f"http://testserver{path}"
        assert f"[url={url}][img]{url}.png[/img][/url]" in client.get(f"{path}/card/").text
        assert f'property="og:image" content="{url}/preview.png' in client.get(path).text
        assert opened(client.get(f"{path}/preview.png").content).size == (1200, 630)


def test_a_private_card_is_seen_only_by_a_link_that_its_player_made(
    client, player_client, gm_client, wren, private_community
):
    page = f"{wren.get_absolute_url()}/card/"
    assert gm_client.post(page, {"make": "1"}).status_code == 403
    assert "[img]" not in player_client.get(page).text
    player_client.post(page, {"make": "1"})
    code = CardLink.objects.get().code
    assert f"[img]http://testserver/card/{code}.png" in player_client.get(wren.get_absolute_url()).text
    assert client.get(f"/card/{code}.png")["Cache-Control"] == "private, no-cache"
    assert card(client, wren).status_code == 404
    gm_client.post(page, {"revoke": code})
    assert client.get(f"/card/{code}.png").status_code == 404


def test_a_link_ends_when_its_maker_leaves(client, player, wren, private_community):
    link = CardLink.objects.create(maker=player, character=wren)
    communities.depart(player, Standing.BANNED, timezone.now())
    assert client.get(f"/card/{link.code}.png").status_code == 404


@pytest.mark.parametrize(
    "system", [*starts.starters().values(), *systems.registered()], ids=lambda each: each.name
)
def test_every_system_has_cards(client, owner, make_user, monkeypatch, words, system):
    monkeypatch.setattr(demo, "TO_THE_END", 0)
    monkeypatch.setattr(demo, "UNDER_WAY", 0)
    battle = demo.build_community(system, owner.user, [make_user("Red"), make_user("Blue")], timezone.now())[
        -1
    ]
    community = battle.community
    dress(community)
    assert bool(community.banner) == (community.name in LOOKS)
    card(client, battle)
    assert {seat.name for seat in battle.seats.all()} <= set(words)
    for character in community.characters.players():
        words.clear()
        card(client, character)
        assert words[0] == character.name
        assert any(each[:1].isdigit() for each in words[2:])


def test_a_withheld_characters_name_leaves_a_battles_card(client, outsider, player, wren, room, words):
    lobby_ = lobby.open_battle(player, lobby.Terms("Wren's Wrench"), timezone.now(), character=wren)
    withhold(wren.get_absolute_url(), outsider)
    card(client, room.battle), card(client, lobby_)
    assert [each for each in words if "Wren" in each] == ["Withheld character's Wrench"]
    assert "Waiting for Withheld character" in words


def test_a_link_ends_when_its_character_changes_hands(client, gm, player, rival, wren, private_community):
    link = CardLink.objects.create(maker=player, character=wren)
    staff.hand_over(wren, rival, timezone.now(), gm)
    assert client.get(f"/card/{link.code}.png").status_code == 404
