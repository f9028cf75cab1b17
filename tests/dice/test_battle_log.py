import json

import pytest

from pbpsite.dice.proof.battle_log import ExportedEntry, write_battle
from pbpsite.dice.proof.receipts import digest
from tests.dice.forge import SIGNER, VECTOR, checked, failed, receipt

ATTACK = {"action": "attack", "targets": ["bo"]}


def exported(rolls=(1,), **changes):
    """Three entries, of which those numbered in `rolls` hold the first roll of one stream."""
    entries = []
    for number in range(3):
        change, lines = json.dumps({"hp": number}), json.dumps([f"Turn {number}"])
        fields = {"battle": "duel", "entry": number, "command": ATTACK} | changes
        roll = receipt(**fields) if number in rolls else None
        record = {
            "battle": "duel",
            "number": number,
            "previous": entries[-1].hash if entries else None,
            "command": ATTACK,
            "roll": roll and "roll1",
            "change_hash": digest(change),
            "lines_hash": digest(lines),
            "kind": "action",
        }
        entries.append(ExportedEntry(json.dumps(record), digest(json.dumps(record)), change, lines, roll))
    chunks = write_battle(
        id="duel", site="https://dice.example", system="any", entries=entries, signer=SIGNER
    )
    return json.loads(b"".join(chunks))


def test_an_exported_battle_holds_under_the_site_key_only():
    assert checked(exported()).verdict == "verified"
    assert checked(exported(), None).verdict == "unkeyed"
    assert failed(checked(exported(rolls=()), [VECTOR["public_key"]])) == ["seal"]


@pytest.mark.parametrize("field", ["id", "site", "system"])
def test_renaming_the_battle_fails(field):
    assert "seal" in failed(checked(exported() | {field: "other"}))


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("field", ["record", "hash", "change", "lines"])
def test_altering_an_entry_fails(number, field):
    battle = exported()
    battle["entries"][number][field] += " "
    assert checked(battle).verdict == "failed"


@pytest.mark.parametrize("number", range(3))
def test_rehashing_an_altered_entry_fails(number):
    battle = exported()
    entry = battle["entries"][number]
    entry["record"] += " "
    entry["hash"] = digest(entry["record"])
    assert checked(battle).verdict == "failed"


@pytest.mark.parametrize("order", [(1, 2), (0, 2), (0, 1), (1, 0, 2), ()])
def test_dropping_or_moving_entries_fails(order):
    battle = exported()
    assert checked(battle | {"entries": [battle["entries"][n] for n in order]}).verdict == "failed"


@pytest.mark.parametrize(
    "changes",
    [{"battle": "other"}, {"entry": 2}, {"command": ATTACK | {"targets": []}}, {"header": {"id": "x"}}],
)
def test_a_roll_made_for_something_else_fails(changes):
    assert failed(checked(exported(**changes))) == ["rolls"]


def test_each_roll_gets_the_checks_of_a_receipt():
    report = checked(exported(totals=["99"]))
    assert failed(report) == ["totals"]
    assert "Entry 1" in report.summary


def test_two_rolls_on_one_secret_fail():
    assert failed(checked(exported(rolls=(1, 2)))) == ["chain"]


@pytest.mark.parametrize("field", ["change", "lines", "receipt"])
def test_a_battle_with_something_withheld_is_not_called_verified(field):
    battle = exported()
    battle["entries"][1][field] = None
    assert checked(battle).verdict == "sealed"
