import json

from hypothesis import given
from hypothesis import strategies as st

from pbpsite.dice.proof.receipts import commitment
from tests.api.conftest import Bot, fault

AT_MIRA = {"targets": ["Mira"]}
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def test_a_move_gives_its_lines_permalink_and_posts(bot, duel, faces):
    faces.append(13)
    response = bot.act(duel, "Vex", "melee", AT_MIRA)
    move = response.json()
    assert (response.status_code, move["battle"]["head"]) == (201, 1)
    assert [die for line in move["entry"]["lines"] for die in line["dice"]] == [[20, 13]]
    assert move["entry"]["permalink"] == duel.entries[1].roll.permalink
    assert list(move["post"]) == ["bbcode", "markdown", "plain"]
    assert all(move["entry"]["permalink"] in text for text in move["post"].values())


def test_the_dice_come_from_the_promised_secret_and_the_bots_nonce(bot, duel):
    promised = bot.get(f"battles/{duel.id}/").json()["commitment"]
    move = bot.act(duel, "Vex", "melee", AT_MIRA, nonce="c4" * 16).json()
    body = json.loads(duel.entries[1].roll.body)
    assert (commitment(bytes.fromhex(body["secret"])), body["nonce"]) == (promised, "c4" * 16)
    assert move["commitment"] == bot.get("me/").json()["commitment"] != promised


def test_a_resent_move_rolls_once(bot, duel):
    first, again = (bot.act(duel, "Vex", "melee", AT_MIRA, key="post 7", based_on=0) for _ in range(2))
    assert (first.status_code, again.status_code, duel.battle.head) == (201, 200, 1)
    assert first.json() == again.json()


def test_a_stale_move_is_refused(exchange, rival):
    assert fault(Bot(rival).act(exchange, "Mira", "pass", based_on=1)) == (409, "stale")


def test_a_bot_plays_only_its_members_fighters_and_only_in_turn(duel, rival, gm):
    assert fault(Bot(rival).act(duel, "Vex", "pass")) == (403, "forbidden")
    assert fault(Bot(gm).act(duel, "Vex", "pass")) == (403, "forbidden")
    assert fault(Bot(rival).act(duel, "Mira", "melee", {"targets": ["Vex"]})) == (409, "refused")
    assert duel.battle.head == 0


def test_errors_name_the_field_at_fault(bot, duel):
    assert fault(bot.act(duel, "Vex", "melee", {"targets": ["Nobody"]})) == (400, "invalid", "args.targets")
    assert fault(bot.act(duel, "Vex", "pass", key=None, nonce="xyz")) == (400, "invalid", "key", "nonce")
    assert fault(bot.act(duel, "Vex", "pass", basedOn=0)) == (400, "invalid", "basedOn")
    assert fault(bot.get(f"battles/{duel.id}/act/")) == (405, "method")
    assert fault(bot.post(f"battles/{duel.id}/act")) == (404, "not_found")


def test_odds_are_the_rooms_own(bot, duel, player):
    asked = {"fighter": "vex", "action": "melee", "args": {"targets": "mira"}}
    [chances] = bot.post(f"battles/{duel.id}/odds/", asked).json()["chances"]
    assert (chances["target"], chances["exact"], duel.battle.head) == ("Mira", True, 0)
    assert chances["hit"] in duel.get(player, "/odds/?as=Vex").text


@given(field=st.sampled_from(["fighter", "action", "args", "based_on", "key", "nonce", "targets"]), junk=JUNK)
def test_junk_is_never_a_server_error(duel, player, field, junk):
    player.api_tokens.all().delete()
    move = {"fighter": "Vex", "action": "melee", "args": AT_MIRA, "based_on": duel.battle.head, "key": "k"}
    move |= {"args": {field: junk}} if field == "targets" else {field: junk}
    assert Bot(player).post(f"battles/{duel.id}/act/", json.dumps(move)).status_code < 500
