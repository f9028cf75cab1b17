import pytest

from pbpsite.dice.proof.streams import write_stream
from pbpsite.dice.proof.verification import verify
from tests.dice.forge import KEYS, failed, record, secret


@pytest.fixture
def records():
    made = [record()]
    for expression in ("1d20", None, "6#4d6k3", "3d6!"):
        made.append(record(made[-1], expression=expression))
    return made


def checked(records):
    return verify(b"".join(write_stream(records)), KEYS)


def test_a_whole_stream_holds_and_says_where_it_ends(records):
    report = checked(records)
    assert report.verdict == "verified"
    assert "up to number 4" in report.subject


@pytest.mark.parametrize("missing", range(4))
def test_a_gap_fails(records, missing):
    del records[missing]
    assert "chain" in failed(checked(records))


def test_an_empty_stream_fails():
    assert failed(checked([])) == ["chain"]


def test_a_fork_fails(records):
    rival = record(records[2], label="a better roll")
    assert "chain" in failed(checked([*records[:4], rival]))
    assert failed(checked([*records[:3], rival, records[4]])) == ["chain"]


def test_a_retired_secret_cannot_be_used(records):
    report = checked([*records[:3], record(records[2], secret=secret(1))])
    assert failed(report) == ["secret"]
    assert "Record 3" in report.summary


def test_a_withheld_roll_is_not_called_verified(records):
    records[1].body = None
    assert checked(records).verdict == "sealed"


@pytest.mark.parametrize("place", [0, 2])
def test_a_roll_cannot_be_slipped_into_a_record_that_had_none(records, place):
    records[place].body = records[1].body
    assert checked(records).verdict == "failed"
