"""The clock alone, against counting the hours one by one."""

from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from battles.models.clock import MOST_FOR_RULINGS, Clock, Hold

HOUR = timedelta(hours=1)
hours = st.integers(0, 200)
absences = st.lists(st.tuples(st.integers(-50, 200), st.integers(1, 80)), max_size=4)


def at(hour):
    return datetime(2031, 1, 1, tzinfo=UTC) + hour * HOUR


def started(allowed, away=()):
    spans = tuple((at(first), at(first + length)) for first, length in away)
    return Clock(allowed * HOUR, allowed * HOUR, at(0), spans)


@given(st.integers(1, 100), absences)
def test_a_player_gets_exactly_the_time_allowed_and_is_never_due_while_away(allowed, away):
    at_home = [hour for hour in range(700) if not any(0 <= hour - first < length for first, length in away)]
    assert started(allowed, away).due_at == at(at_home[allowed])


@given(absences, hours, st.sampled_from([Hold.NONE, Hold.RULING]))
def test_reading_a_clock_does_not_move_its_deadline(away, hour, hold):
    clock = started(200, away).held(hold, at(0))
    assert clock.at(at(hour)).due_at == clock.due_at


@given(st.integers(0, 72), hours, st.sampled_from([Hold.PAUSE, Hold.RULING]))
def test_a_hold_costs_nothing_and_ends_with_fair_warning(begins, lasts, hold):
    clock = started(72).held(hold, at(begins)).held(Hold.NONE, at(begins + lasts))
    assert clock.due_at == at(begins + lasts + max(72 - begins, 18))


@given(st.lists(st.integers(0, 100), max_size=60))
def test_disputes_cannot_put_a_deadline_off_for_ever(lengths):
    clock = started(24)
    for length in lengths:
        last_moment = clock.due_at
        clock = clock.held(Hold.RULING, last_moment)
        clock = clock.held(Hold.NONE, min(last_moment + length * HOUR, clock.due_at))
    assert clock.due_at <= at(24) + MOST_FOR_RULINGS


@given(absences, st.integers(1, 10_000))
def test_an_outage_leaves_fair_warning_and_a_false_one_leaves_no_mark(away, hour):
    clock = started(24, away)
    assert clock.after_outage(at(hour)).due_at >= max(clock.due_at, at(hour + 6))
    assert clock.after_outage(at(hour)).put_back(at(0)) == clock
