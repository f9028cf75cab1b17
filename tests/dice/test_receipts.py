import copy
import json
import tracemalloc
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbpsite.dice.notation import parse
from pbpsite.dice.proof.receipts import digest, free_roll_fields, write_body, write_header
from pbpsite.dice.proof.verification import Unreadable, verify
from pbpsite.dice.rolling import roll
from pbpsite.dice.sources import proof_dice
from tests.dice.forge import VECTOR, VECTOR_FILE, checked, failed, receipt, record, secret

VECTOR_KEYS = [VECTOR["public_key"]]
FIELDS = [(name,) for name in ("header", "body", "signature", "public_key")] + [
    ("previous", name) for name in ("header", "signature", "public_key")
]


def altered(path, change):
    document = copy.deepcopy(VECTOR)
    holder = document["previous"] if len(path) == 2 else document
    holder[path[-1]] = change(holder[path[-1]])
    return verify(json.dumps(document).encode(), VECTOR_KEYS)


def test_we_write_the_published_example_byte_for_byte():
    known = json.loads(VECTOR["body"])
    seeds = {name: bytes.fromhex(known[name]) for name in ("secret", "nonce")}
    notation = parse("d20+5 adv")
    fields = free_roll_fields(notation, roll(notation, proof_dice(**seeds)))
    body = write_body(**seeds, roller="ash", character="Zoë", community="Arena", label="Slash", **fields)
    header = write_header(
        site="https://dice.example",
        stream="s7Kq2mX9pL4v",
        number=1,
        id="r4Tn8Wc1Zb6y",
        time=datetime.fromisoformat("2027-01-02T11:05:00.25+01:00"),
        previous=digest(VECTOR["previous"]["header"]),
        next_commitment=json.loads(VECTOR["header"])["next_commitment"],
        body_hash=digest(body),
    )
    assert (header, body) == (VECTOR["header"], VECTOR["body"])


def test_the_published_example_passes_all_six_checks():
    report = checked(VECTOR, VECTOR_KEYS)
    assert report.verdict == "verified"
    assert "ash, Zoë, Slash: 2d20kh1+5 = " in report.subject
    assert [check.outcome for check in report.checks] == ["passed"] * 6


def test_a_receipt_is_never_verified_by_its_own_key():
    assert checked(VECTOR, None).verdict == "unkeyed"
    assert failed(checked(VECTOR, [])) == failed(checked(receipt(), VECTOR_KEYS)) == ["signatures"]


def test_a_sealed_roll_is_checked_as_far_as_its_header():
    report = checked(VECTOR | {"body": None}, VECTOR_KEYS)
    assert report.verdict == "sealed"
    assert [check.outcome for check in report.checks] == ["passed"] * 2 + ["skipped"] * 4


@settings(max_examples=300)
@given(st.sampled_from(FIELDS), st.integers(0, 500), st.sampled_from('0aA "') | st.characters(codec="utf-8"))
def test_changing_any_one_character_fails(path, place, char):
    def change(text):
        at = place % len(text)
        return text[:at] + (char if char != text[at] else "") + text[at + 1 :]

    assert altered(path, change).verdict == "failed"


@pytest.mark.parametrize("path", FIELDS)
@pytest.mark.parametrize("change", [str.upper, lambda text: text + " ", lambda text: ""])
def test_respelling_any_field_fails(path, change):
    assert altered(path, change).verdict == "failed"


@pytest.mark.parametrize(
    ("changes", "check"),
    [
        ({"expression": "1d1000", "dice": [[1000, 1000]], "totals": ["1000"]}, "faces"),
        ({"secret": secret(99)}, "secret"),
        ({"header": {"number": 2}}, "chain"),
        ({"header": {"stream": "bo"}}, "chain"),
        ({"header": {"previous": "0" * 64}}, "chain"),
        ({"header": {"body_hash": "0" * 64}}, "body"),
        ({"expression": None}, "body"),
        ({"dice": [[0, 1]]}, "body"),
        ({"totals": ["99"]}, "totals"),
        ({"totals": None}, "totals"),
        ({"dice": []}, "totals"),
        ({"expression": "1d20", "dice": [[1, 1]], "totals": ["1"]}, "totals"),
    ],
)
def test_a_validly_signed_lie_fails_the_check_that_it_breaks(changes, check):
    report = checked(receipt(**changes))
    assert failed(report) == [check]
    assert f"{check} check" in report.summary


def test_a_receipt_without_the_record_before_it_fails():
    assert failed(checked(VECTOR | {"previous": None}, VECTOR_KEYS)) == ["chain"]


@pytest.mark.parametrize("total", ["0.5", "1/2"])
def test_an_exact_total_can_be_written_either_way(total):
    assert checked(receipt(record(), expression="1d1/2", totals=[total])).verdict == "verified"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_receipt_saved_on_windows_still_holds(encoding):
    text = VECTOR_FILE.read_text("utf-8").replace("\n", "\r\n")
    assert verify(text.encode(encoding), VECTOR_KEYS).verdict == "verified"


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<html>",
        b"\xff\x00\x80",
        b"[]",
        b"{}",
        b'{"format": []}',
        pytest.param(json.dumps(VECTOR | {"body": "\ud800"}).encode(), id="lone surrogate"),
        pytest.param(b"[" * 100_000, id="deep"),
    ],
)
def test_other_files_are_unreadable(data):
    with pytest.raises(Unreadable):
        verify(data, None)


@pytest.mark.parametrize("field", ["notes", "body"])
def test_a_file_padded_with_small_objects_is_checked_in_little_memory(field):
    padding = '{"command":[' + "{}," * 400_000 + "{}]}"
    value = json.dumps(padding) if field == "body" else padding
    data = f'{json.dumps(VECTOR)[:-1]},"{field}":{value}}}'.encode()
    tracemalloc.start()
    verdict = verify(data, VECTOR_KEYS).verdict
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert verdict == ("failed" if field == "body" else "verified")
    assert peak < 4 * len(data)
