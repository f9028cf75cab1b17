from datetime import UTC, date, datetime

import pytest

from pbpsite.accounts import services as accounts
from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.forms import AwayForm
from tests.conftest import PASSWORD

FIFTH, TENTH = date(2030, 1, 5), date(2030, 1, 10)


def january(day, hour=0):
    return datetime(2030, 1, day, hour, tzinfo=UTC)


def spans(member):
    return list(member.absences.values_list("starts_at", "ends_at"))


@pytest.mark.parametrize(
    ("zone", "span"),
    [
        ("Australia/Sydney", (january(4, 13), january(10, 13))),
        ("America/Los_Angeles", (january(5, 8), january(11, 8))),
        ("", (january(4, 10), january(11, 12))),
    ],
)
def test_away_dates_are_the_members_own_days_or_else_anyones(zone, span, player):
    player.user.time_zone = zone
    communities.set_away(player, FIFTH, TENTH, january(1))
    assert spans(player) == [span]


def test_time_spent_away_is_kept_and_none_is_claimed_afterwards(player):
    communities.set_away(player, FIFTH, TENTH, january(6))
    communities.set_away(player, None, None, january(8))
    assert spans(player) == [(january(6), january(8))]


def test_a_new_time_zone_moves_the_days_to_come(player):
    communities.set_away(player, FIFTH, TENTH, january(1))
    accounts.set_time_zone(player.user, "UTC", january(2))
    assert spans(player) == [(january(5), january(11))]


@pytest.mark.parametrize(("zone", "valid"), [("America/Los_Angeles", True), ("Australia/Sydney", False)])
def test_a_day_has_passed_only_if_it_has_where_the_member_lives(zone, valid):
    assert AwayForm({"time_zone": zone, "away_until": "2030-01-05"}, now=january(6, 3)).is_valid() == valid


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Calcutta", "Asia/Calcutta"), ("../Mars", "")])
def test_signing_up_takes_the_browsers_zone_if_it_is_one(sent, kept, client, db):
    client.post("/account/sign-up/", {"username": "Wren", "password": PASSWORD, "time_zone": sent})
    assert User.objects.get().time_zone == kept
