import csv
import json
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.rolls.presenters import log
from pbpsite.dice.proof.verification import verify
from tests.characters.cast import make_character, make_npc
from tests.rolls.making import content_of, make_battle_roll, make_roll, manage

LOG = "/c/arena/rolls/"


def listed(client, **query):
    """Follows the pages to their end."""
    rolls = []
    while True:
        context = client.get(LOG, query).context
        rolls += [Roll.objects.get(code=outcome.code) for outcome in context["rolls"]]
        if context["before"] is None:
            return rolls
        query["before"] = context["before"]


def test_each_filter_finds_its_rolls(player, rival, gm_client, client):
    wren = make_character(player, "Wren")
    climb, swim = make_roll(player, "1d6 Éclair", character=wren), make_roll(rival, "1d8 Swim")
    strike = make_battle_roll(player)
    manage(gm_client, swim, "void", reason="No")
    assert listed(client) == [strike, swim, climb]
    assert listed(client, member=player.pk) == [strike, climb]
    assert listed(client, character=wren.pk) == listed(client, text="éCLAIR") == [climb]
    assert listed(client, kind="void") == [swim]
    assert listed(client, kind="battle", member=player.pk) == [strike]
    assert listed(client, character=wren.pk, member=rival.pk) == listed(client, text="%") == []


@pytest.mark.parametrize(
    "text", ["ash", "zoe", "ZOË", "lock zoe", "d20 + 3 adv", "1d20+3 adv lock", "2d20kh1+3"]
)
def test_the_search_takes_names_without_accents_and_dice_as_typed(player, rival, client, text):
    make_roll(rival, "1d20+3 Swim")
    roll = make_roll(player, "d20+3 adv Pick the lock", character=make_character(player, "Zoë"))
    assert listed(client, text=text) == [roll]


def test_the_csv_shows_fudge_dice_as_they_count(player, client):
    make_roll(player, "3dF", [1, 2, 3], sides=3)
    assert "dF: -1, dF: 0, dF: 1" in content_of(client.get(f"{LOG}export.csv"))


def test_paging_and_searching_miss_nothing(player, client, monkeypatch):
    monkeypatch.setattr(log, "SCAN", 7)
    rolls = [make_roll(player, "1d6 rare" if n % 8 == 0 else "1d6") for n in range(53)]
    assert listed(client) == listed(client, member=player.pk) == rolls[::-1]
    assert listed(client, text="rare") == listed(client, text="rare", member=player.pk) == rolls[::8][::-1]
    assert len(json.loads(content_of(client.get(f"{LOG}export.json", {"text": "rare"})))["rolls"]) == 7


@pytest.mark.parametrize(
    "path", [LOG, f"{LOG}export.csv", f"{LOG}export.json", f"{LOG}fairness/", "/c/arena/roll/"]
)
def test_queries_do_not_grow_with_the_rolls(player, player_client, path):
    counts = []
    for _ in range(2):
        make_roll(player)
        make_battle_roll(player)
        with CaptureQueriesContext(connection) as queries:
            content_of(player_client.get(path))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("label", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("a;=A1", "a;'=A1"),
        ("3/7", "'3/7"),
        ("May 4", "'May 4"),
        ("007", "'007"),
        ("Marked 4", "Marked 4"),
        ('桜, "x"', '桜, "x"'),
    ],
)
def test_a_cell_never_becomes_a_formula_or_a_date(player, client, label, cell):
    make_roll(player, "1d1-4", label=label)
    [row] = csv.DictReader(StringIO(content_of(client.get(f"{LOG}export.csv")).removeprefix("\ufeff")))
    assert (row["label"], row["totals"], row["roller"]) == (cell, "-3", "Ash")


def test_exported_receipts_and_streams_verify(player, client):
    roll = make_roll(player)
    make_battle_roll(player)
    for row in json.loads(content_of(client.get(f"{LOG}export.json")))["rolls"]:
        assert verify(json.dumps(row["receipt"]).encode(), public_keys()).verdict == "verified"
    stream = client.get(f"{LOG}streams/{roll.stream_id}.json").getvalue()
    assert (len(json.loads(stream)["records"]), verify(stream, public_keys()).verdict) == (3, "verified")


def test_a_private_log_does_not_exist_for_outsiders(
    private_community, player, outsider_client, make_community
):
    stream = f"streams/{make_roll(player).stream_id}.json"
    for rest in ("", "export.csv", "export.json", "fairness/", stream):
        assert outsider_client.get(LOG + rest).status_code == 404
    make_community("open")
    assert outsider_client.get(f"/c/open/rolls/{stream}").status_code == 404
    assert outsider_client.get("/c/open/rolls/", {"member": player.pk}).status_code == 400


def test_only_gms_filter_by_an_npc(gm, gm_client, player_client):
    query = {"character": make_npc(gm).pk}
    assert [each.get(LOG, query).status_code for each in (gm_client, player_client)] == [200, 404]


@pytest.mark.parametrize("field", ["member", "character", "kind", "before"])
@pytest.mark.parametrize("junk", ["9" * 40, "-1", "²"])
def test_junk_filters_are_refused(community, client, field, junk):
    for rest in ("", "export.csv", "fairness/"):
        assert client.get(LOG + rest, {field: junk}).status_code in {400, 404}


def test_fairness_counts_every_face_and_tests_the_fit(player, rival, client):
    make_roll(player, "2d2kh1", [1, 2], sides=2)
    [few] = client.get(f"{LOG}fairness/").context["charts"]
    assert (few.rolled, few.fit) == (2, None)
    make_roll(rival, "8d2", [2] * 8, sides=2)
    [chart] = client.get(f"{LOG}fairness/").context["charts"]
    # One and nine, against five each: (16 + 16) / 5, which tables put at 1.14% with one degree of freedom.
    assert ([bar.value for bar in chart.bars], chart.fit.statistic, chart.chance) == (
        ["1", "9"],
        6.4,
        "1.14%",
    )
    assert client.get(f"{LOG}fairness/", {"member": rival.pk}).context["charts"][0].rolled == 8
