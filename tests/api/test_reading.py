import pytest

from battles.services import lobby
from pbpsite.api.views import rooms
from tests.api.conftest import Bot, fault
from tests.battles.room import stage
from tests.battles.test_hidden_stats import SECRET
from tests.characters.cast import SHEET_SYSTEMS, use_system


def test_me_says_what_waits(bot, duel, rival):
    [wait] = bot.get("me/").json()["waiting"]
    assert (wait["battle"], wait["for"], wait["text"]) == (duel.id, "move", "Your move as Vex.")
    assert Bot(rival).get("me/").json()["waiting"] == []


def test_characters_are_listed_without_npcs(bot, vex, mira, ogre, gm):
    def names(who, query=""):
        return [each["name"] for each in who.get(f"characters/{query}").json()["characters"]]

    assert names(bot) == ["Mira", "Vex"]
    assert names(bot, "?mine=true") == names(bot, "?q=VE") == ["Vex"]
    assert names(Bot(gm), "?mine=true") == ["Ogre"]


def test_a_sheet_is_read_but_an_npcs_only_by_a_gm(bot, mira, ogre, gm):
    sheet = bot.get(f"characters/{mira.pk}/").json()
    assert (sheet["player"], sheet["sheet"]["focus"]) == ("Birch", 2)
    assert "Mira" in sheet["post"]["bbcode"]
    assert fault(bot.get(f"characters/{ogre.pk}/")) == (404, "not_found")
    assert Bot(gm).get(f"characters/{ogre.pk}/").json()["sheet"]["strength"] == 717


def test_a_battle_has_offers_for_the_callers_fighters_only(bot, duel):
    battle = bot.get(f"battles/{duel.id}/").json()
    assert [card["pools"][0]["now"] for card in battle["scene"]["cards"]] == ["24", "20"]
    assert list(battle["offers"]) == ["Vex"]
    melee = next(each for each in battle["offers"]["Vex"] if each["action"] == "melee")
    targets = next(each for each in melee["fields"] if each["key"] == "targets")
    assert (targets["type"], targets["options"], targets["most"]) == ("several", {"Mira": "Mira"}, 1)


def test_a_battle_that_is_gathering_has_no_scene(bot, player, vex):
    battle = lobby.open_battle(player, lobby.Terms("Soon"), player.joined_at, character=vex)
    shown = bot.get(f"battles/{battle.pk}/").json()
    assert (shown["scene"], shown["offers"], shown["players"]) == (None, {}, {"Vex": "Ash"})
    assert bot.get(f"battles/{battle.pk}/log/").json() == {"entries": [], "next": None}
    assert fault(bot.post(f"battles/{battle.pk}/odds/", fighter="Vex", action="pass")) == (409, "refused")


def test_following_next_gives_everything_once(bot, exchange, make_duel, monkeypatch):
    def walk(path, key, field):
        page = bot.get(path).json()
        yield from (each[field] for each in page[key])
        if page["next"]:
            yield from walk(page["next"].partition("/api/v1/")[2], key, field)

    monkeypatch.setattr(rooms, "PAGE", 2)
    later = [make_duel().id, make_duel().id]
    assert list(walk(f"battles/{exchange.id}/log/", "entries", "number")) == [0, 1, 2]
    assert list(walk("battles/?mine=true", "battles", "id")) == [*reversed(later), exchange.id]
    assert bot.get("battles/?finished=true").json()["battles"] == []


def test_hidden_stats_are_in_no_reply(bot, hunt, gm):
    def everything(who):
        return "".join(who.get(f"battles/{hunt.id}/{path}").text for path in ("", "log/"))

    attack = {"fighter": "Vex", "action": "MELEE", "args": {"targets": "ogre"}}
    assert bot.post(f"battles/{hunt.id}/odds/", attack).json()["chances"] == []
    assert fault(bot.post(f"battles/{hunt.id}/odds/", fighter="Ogre", action="pass")) == (403, "forbidden")
    hunt.post(gm, "/orders/", defence="dodge")
    move = bot.act(hunt, **attack)
    assert [each["fighter"] for each in move.json()["answers"]] == ["Ogre"]
    assert SECRET.search(everything(Bot(gm)))
    assert not SECRET.search(move.text + everything(bot))


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_a_bot_can_play_any_system_from_its_offers_alone(key, community, gm, player, rival, faces):
    faces += [1, 2, 3, 4] * 50
    room = stage(use_system(community, key).demo().battles[0], gm, [player, rival])
    bots = {member.name: Bot(member) for member in (gm, player, rival)}
    for seat in room.battle.seats.all():
        assert bots[gm.name].get(f"characters/{seat.character_id}/").status_code == 200
    for _ in range(3):
        battle = bots[gm.name].get(f"battles/{room.id}/").json()
        fighter = battle["scene"]["waiting"][0]
        bot = bots[battle["players"][fighter]]
        offers = bot.get(f"battles/{room.id}/").json()["offers"][fighter]
        replies = (bot.act(room, fighter, each["action"], first_choices(each)) for each in offers)
        assert next(each for each in replies if each.status_code == 201).json()["entry"]["label"] != "Forfeit"


def first_choices(offer):
    asked = [each for each in offer["fields"] if each.get("options") and each["default"] is None]
    needed = [each for each in asked if not each["optional"] and each.get("least", 1)]
    return offer["fixed"] | {each["key"]: next(iter(each["options"])) for each in needed} | offer["suggested"]


def test_a_battles_settings_are_those_in_force(community, gm, player, bot):
    room = stage(use_system(community, "trainee").demo().battles[0], gm, [player])
    room.power(gm, "location", location="The pier")
    assert bot.get(f"battles/{room.id}/").json()["settings"]["location"] == "The pier"


def test_a_sheets_profile_is_by_label_and_leaves_out_a_removed_field(bot, community, vex):
    community.profile_fields = [{"key": "age", "label": "Years", "long": False}]
    community.save()
    vex.versions.update(profile={"age": "20", "faction": "Crows", "other_details": "Shy"})
    assert bot.get(f"characters/{vex.pk}/").json()["profile"] == {"Years": "20", "Other details": "Shy"}
