import json
from dataclasses import replace

import pytest

from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.rolls.services import free_rolls
from pbpsite.dice.proof.verification import verify
from tests.api.conftest import Bot, fault


def test_a_roll_gives_its_total_link_and_post(bot, vex, faces):
    faces.append(12)
    response = bot.post("rolls/", expression="1d20+5", label="Climb", character=vex.pk)
    roll = response.json()["roll"]
    assert (response.status_code, roll["totals"], roll["character"]) == (201, ["17"], "Vex")
    assert f"[url={roll['link']}]" in response.json()["post"]["bbcode"]


def test_its_receipt_verifies(bot):
    receipt = bot.post("rolls/", expression="4d6kh3", nonce="0f" * 16).json()["receipt"]
    assert verify(json.dumps(receipt).encode(), public_keys()).verdict == "verified"


def test_a_resent_roll_is_made_once(bot):
    assert [bot.post("rolls/", expression="d20", key="7").status_code for _ in range(2)] == [201, 200]
    assert Roll.objects.rolled().count() == 1


def test_only_a_gm_seals_and_the_reply_keeps_the_seal(bot, gm):
    assert fault(bot.post("rolls/", expression="d20", sealed=True)) == (409, "refused")
    response = Bot(gm).post("rolls/", expression="d20", label="Ambush", sealed=True)
    assert response.json()["roll"]["hidden"] == "sealed"
    assert "Ambush" not in response.text


def test_pages_and_bots_share_one_rate_limit(bot, player_client, monkeypatch):
    monkeypatch.setattr(free_rolls, "ROLLS", replace(free_rolls.ROLLS, times=1))
    player_client.post("/c/arena/roll/", {"expression": "d20"})
    response = bot.post("rolls/", expression="d20")
    assert fault(response) == (429, "too_fast")
    assert 0 < int(response["Retry-After"]) <= 60


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ('{"expression": "1d"}', ["expression"]),
        ('{"expression": ["d6"]}', ["expression"]),
        ('{"expression": "d6", "seald": true}', ["seald"]),
        ('{"expression": "d6", "label": "%s"}' % ("x" * 201), ["label"]),
        ('{"expression": "d6", "label": "\\ud800"}', []),
        ("expression=d6", []),
        (b"\xff\xfe", []),
        ("[]", []),
        ("[" * 5000 + "]" * 5000, []),
        ('{"expression": %s}' % ("9" * 5000), []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_rolls_nothing(bot, body, fields):
    assert fault(bot.post("rolls/", body)) == (400, "invalid", *fields)
    assert not Roll.objects.rolled().exists()


def test_refusals_that_come_before_the_view_are_json_too(bot):
    assert fault(bot.get("characters/?q=%00")) == (400, "unreadable")
