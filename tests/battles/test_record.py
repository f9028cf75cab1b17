import json

import pytest

from battles import history
from battles.rolls.keys import public_keys
from pbpsite.dice.proof.verification import verify


@pytest.fixture
def export(duel, player, rival, gm, client):
    duel.play(player, "Vex", "melee", targets=["Mira"])
    duel.play(rival, "Mira", "tank")
    duel.undo(gm, 1)
    return client.get(f"{duel.url}.json").getvalue()


def test_an_export_verifies_offline(export):
    assert verify(export, public_keys()).verdict == "verified"


def test_an_export_with_an_entry_left_out_fails(export):
    battle = json.loads(export)
    del battle["entries"][2]
    assert verify(json.dumps(battle).encode(), public_keys()).verdict == "failed"


def test_stepping_shows_the_hp_of_the_time(exchange, client):
    assert "<b>20</b> / 20" in client.get(f"{exchange.url}/1/").text
    assert "<b>15</b> / 20" in client.get(f"{exchange.url}/2/").text
    assert client.get(f"{exchange.url}/3/").status_code == 404


def test_the_chart_has_a_line_for_each_fighter(exchange, client):
    chart = client.get(f"{exchange.url}/0/").context["chart"]
    # 24 HP is the top, so 20 is 33 of 200 down, and 15 is 75.
    assert [line.points for line in chart.series] == ["0,0 300,0 600,0", "0,33 300,33 600,75"]


def test_the_past_is_right_on_both_sides_of_a_snapshot(duel, gm, client):
    for hp in range(1, 54):
        duel.power(gm, "set:Mira", value="most:hp", to=100 + hp)
    for number in (49, 50, 51):
        assert history.state_at(duel.battle, number)["Mira"].pools["hp"].most == 100 + number
    assert "Entry 50" in client.get(f"{duel.url}/log/2/").text


def test_an_old_battle_opens_without_running_its_rules(exchange, client, monkeypatch):
    for hook in ("offers", "settle", "hurt", "begin"):
        monkeypatch.setattr(exchange.battle.system, hook, None)
    for path in ("", "/1/", "/log/1/"):
        assert "13 + 2 Strength = 15" in client.get(exchange.url + path).text


def test_a_transcript_holds_every_entry_and_permalink(exchange, client):
    text = client.get(f"{exchange.url}/transcript/markdown/").getvalue().decode()
    assert "**Entry 2**" in text
    assert f"[view roll]({exchange.entries[2].roll.permalink})" in text


def test_only_its_player_links_a_turn_to_a_web_address(exchange, player, rival, client):
    assert exchange.post(rival, "/1/", forum_url="https://forum.example/t/1").status_code == 403
    assert exchange.post(player, "/1/", forum_url="javascript:alert(1)").status_code == 200
    exchange.post(player, "/1/", forum_url="https://forum.example/t/2")
    assert 'href="https://forum.example/t/2"' in client.get(exchange.url).text


def test_a_gms_export_says_that_it_holds_hidden_stats(hunt, gm, player):
    full, shared = hunt.get(gm, ".json"), hunt.get(gm, ".json?for-players").getvalue()
    assert "with-hidden-stats" in full["Content-Disposition"]
    assert "holds hidden stats" in json.loads(full.getvalue())["warning"]
    assert shared == hunt.get(player, ".json").getvalue()
    assert "holds hidden stats" in hunt.get(gm, "/log/1/").text


@pytest.mark.parametrize("undone", [False, True], ids=["after the end", "after an undo"])
def test_hidden_stats_can_always_be_revealed_so_that_the_export_verifies(duel, gm, player, ogre, undone):
    duel.post(gm, f"/join/?character={ogre.pk}", side="C", hidden=True)
    duel.play(player, "Vex", "melee", targets=["Ogre"])
    duel.play(gm, "Ogre", "dodge")
    if undone:
        duel.undo(gm, 0)
    duel.power(gm, "end", winner="A")
    assert duel.post(player, "/tools/reveal/", why="Let me see").status_code == 403
    assert verify(duel.get(player, ".json").getvalue(), public_keys()).verdict != "verified"
    duel.post(gm, "/tools/reveal/", why="It is over")
    assert verify(duel.get(player, ".json").getvalue(), public_keys()).verdict == "verified"
    assert (duel.battle.status, "419" in duel.get(player, "/log/1/").text) == ("over", True)


def test_hiding_late_warns_that_earlier_receipts_stay_open(duel, gm, ogre):
    duel.post(gm, f"/join/?character={ogre.pk}", side="C")
    assert "earlier rolls stay open" in duel.get(gm, "/tools/power/?do=hide:Ogre").text
