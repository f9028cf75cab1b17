"""Nobody learns a secret choice early, and the log proves afterwards that it was not changed."""

import json
import re

import pytest
from django.core.cache import cache

from battles.models import Battle
from battles.rolls.keys import public_keys
from pbpsite.dice.proof import battle_log
from pbpsite.dice.proof.receipts import digest
from pbpsite.dice.proof.report import BATTLE_CHECKS, Findings
from pbpsite.dice.proof.verification import verify
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import SecretChoice
from tests.api.conftest import Bot
from tests.battles.room import stage
from tests.rules import showdown


@pytest.fixture
def room(community, gm, player, rival, faces, monkeypatch):
    monkeypatch.setitem(systems.MODULES, "showdown", "tests.rules.showdown")
    community.system_key = "showdown"
    community.save()
    faces += [5]
    room = stage(showdown.SYSTEM.demo().battles[0], gm, [player, rival])
    room.play(player, "Gus", "fire", targets=["Peg"], line="overarm")
    return room


def body(response):
    assert response.status_code == 200
    return response.getvalue().decode()


def export(room, who):
    return body(room.get(who, ".json"))


def verdict(room, who):
    return verify(export(room, who).encode(), public_keys()).verdict


def all_that_is_served(room, who):
    entries = [f"/{entry.number}/" for entry in room.entries]
    pages = [room.get(who, path) for path in [*entries, "/log/1/", "/transcript/plain/", ".json", "/tools/"]]
    return "".join(map(body, [*pages, Bot(who).get(f"battles/{room.id}/log/")]))


def test_no_page_post_or_export_tells_a_choice_even_to_a_gm(room, gm):
    served = all_that_is_served(room, gm)
    assert "Gus has chosen." in served
    for telltale in ("overarm", "Fire", '"fire', room.state.choices["Gus"].salt):
        assert telltale not in served
    assert verdict(room, gm) == "sealed"


def test_the_room_and_the_api_give_the_same_whatever_was_chosen(room, gm, rival):
    def seen():
        cache.clear()
        odds = room.get(rival, "/odds/?as=Peg")
        pages = [room.get(gm), room.get(rival), odds, Bot(gm).get(f"battles/{room.id}/")]
        return [
            re.sub(r'value="[\w.:-]{12,}"|csrf[^>]*', "", body(page), flags=re.IGNORECASE) for page in pages
        ]

    seen()  # a first look also shows what was missed
    before, state = seen(), room.state
    state.choices["Gus"] = SecretChoice(by="Gus", do="duck", args={"line": "overarm"}, label="Duck")
    Battle.objects.filter(pk=room.id).update(state=stored.dumps(state))
    assert seen() == before


def test_the_form_says_that_the_choice_is_secret(room, rival):
    assert "until all have chosen" in body(room.get(rival))


def test_nor_does_undoing_it(room, gm):
    assert room.undo(gm, 0).status_code == 302
    assert room.state.waiting == ["Gus", "Peg"]
    assert "overarm" not in all_that_is_served(room, gm)


def test_the_same_choice_never_has_the_same_hash(room, gm, player):
    room.undo(gm, 0)
    room.play(player, "Gus", "fire", targets=["Peg"], line="overarm")
    first, second = (entry.commitments["Gus"] for entry in room.entries if entry.commitments)
    assert first != second


def test_a_form_opened_before_another_chose_is_not_stale_and_the_export_then_verifies(room, rival):
    ticket = room.ticket() | {"based_on": 0}
    assert room.act(rival, "Peg", "duck", ticket, line="underarm").status_code == 302
    assert room.state["Peg"].pools["grit"].now == 9
    assert "Gus: Fire on Peg." in body(room.get(rival))
    assert "overarm" in export(room, rival)


def test_a_choice_revealed_by_an_ending_verifies(room, gm):
    room.power(gm, "end", winner="draw")
    assert verdict(room, gm) == "verified"


def test_a_site_that_swaps_a_choice_is_caught_even_if_it_hashes_the_rest_again(room, gm):
    room.power(gm, "end", winner="draw")
    entries = [
        battle_log.ExportedEntry(each.record, each.hash, each.change, each.words, None)
        for each in room.entries
    ]
    assert json.loads(entries[-1].record)["reveals"]
    entries[-1].record = entries[-1].record.replace("overarm", "underarm")
    entries[-1].hash = digest(entries[-1].record)
    findings = Findings(BATTLE_CHECKS, public_keys())
    battle_log.examine_entries(room.id, entries, findings)
    assert "Entry 2: It reveals a secret choice other than" in findings.report("").summary


def test_after_the_reveal_an_undo_must_let_everyone_choose_again(room, gm, rival):
    room.play(rival, "Peg", "duck", line="underarm")
    assert "Go back to entry 0." in room.undo(gm, 1).text
    assert room.undo(gm, 0).status_code == 302
    assert (room.state.waiting, room.state.choices) == (["Gus", "Peg"], {})
