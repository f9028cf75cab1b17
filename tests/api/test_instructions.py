from battles.models import Kind
from tests.api.conftest import Bot, fault


def send(bot, room, address, **values):
    return bot.post(f"battles/{room.id}/{address}/", values)


def test_a_left_move_is_its_owners_secret_and_comes_back_among_the_answers(duel, bot, rival, gm):
    mira, path = Bot(rival), f"battles/{duel.id}/instructions/?fighter=Mira"
    assert "melee" in [each["action"] for each in mira.get(path).json()["offers"]]
    move = {"fighter": "Mira", "action": "melee", "args": {"targets": ["Vex"]}, "based_on": 0}
    assert send(mira, duel, "advance", **move).json()["left_move"]["args"] == {"targets": ["Vex"]}
    assert fault(bot.get(path)) == fault(Bot(gm).get(path)) == (403, "forbidden")
    assert [each["kind"] for each in bot.act(duel, "Vex", "pass").json()["answers"]] == ["advance"]
    assert mira.get(path).json()["left_move"] is None
    assert fault(send(mira, duel, "advance", **move)) == (409, "stale")


def test_a_left_move_is_checked_and_can_be_taken_back(duel, rival):
    mira, move = Bot(rival), {"fighter": "Mira", "action": "melee", "based_on": 0}
    wrong = send(mira, duel, "advance", **move, args={"targets": ["Nobody"]})
    assert fault(wrong) == (400, "invalid", "args.targets")
    send(mira, duel, "advance", **move, args={"targets": ["Vex"]})
    assert send(mira, duel, "take-back", fighter="Mira").json()["left_move"] is None


def test_orders_are_checked_and_followed(duel, bot, rival):
    mira = Bot(rival)
    wrong = send(mira, duel, "orders", fighter="Mira", orders={"defence": "hide"})
    assert fault(wrong) == (400, "invalid", "orders.defence")
    send(mira, duel, "orders", fighter="Mira", orders={"defence": "dodge"})
    assert bot.act(duel, "Vex", "melee", {"targets": ["Mira"]}).json()["answers"][0]["label"] == "Dodge"


def test_a_gm_sets_tactics_and_plays_the_round(hunt, bot, gm):
    assert send(Bot(gm), hunt, "tactics", fighter="Ogre", play="proposed").json()["play"] == "proposed"
    bot.act(hunt, "Vex", "pass")
    assert send(Bot(gm), hunt, "round", based_on=1).json()["head"] > 1
    assert hunt.entries[2].kind == Kind.AUTO


def test_only_their_gm_sets_how_a_battles_npcs_are_played(hunt, bot, gm):
    bot.act(hunt, "Vex", "pass")
    assert fault(send(bot, hunt, "npc-play", npc_play="automatic")) == (403, "forbidden")
    assert fault(send(Bot(gm), hunt, "npc-play")) == (400, "invalid", "npc_play")
    assert send(Bot(gm), hunt, "npc-play", npc_play="automatic").json()["head"] > 1
    assert (hunt.battle.npc_play, hunt.entries[2].kind) == ("automatic", Kind.AUTO)
