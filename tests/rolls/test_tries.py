"""Rolling until satisfied shows on the permalink and in Check a post, and nothing else is called a try."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.rolls.services import roll_requests
from pbpsite.dice.notation import parse
from tests.characters.cast import make_character
from tests.rolls.making import make_roll, manage


def page_of(client, roll):
    return client.get(roll.get_absolute_url()).text


def test_every_try_is_listed_however_many_rolls_lie_between(player, client):
    tries = []
    for face in (2, 4, 6, 8, 19):
        tries.append(make_roll(player, "1d20+50 Pick the lock", [face]))
        page_of(client, tries[0])
        for _ in range(4):
            make_roll(player, "1d6")
    assert "Try 5 of 5." in page_of(client, tries[-1])
    first = page_of(client, tries[0])
    assert "Try 1 of 5." in first
    assert all(f'"/r/{roll.code}"' in first for roll in tries[1:])
    assert all(f"1d20+50 = {total}" in first for total in (54, 56, 58, 69))


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("1d20+5 Pick the lock", "1d20+6 pick lock, again!", True),
        ("1d20 Épée", "2d20kh1 epee", True),
        ("1d20+5", "d20 + 5", True),
        ("1d20+5 Climb", "1d20+5 Swim", False),
        ("1d20+5 Attack 1", "1d20+5 Attack 2", False),
        ("1d20+5 Longsword", "1d8+3 Longsword", False),
        ("1d20+5", "1d20+2", False),
    ],
)
def test_only_a_roll_for_the_same_thing_is_a_try(player, client, first, second, warned):
    make_roll(player, first)
    assert ("Try 2 of 2." in page_of(client, make_roll(player, second))) == warned


def test_a_long_pause_ends_the_tries(player, client):
    start = timezone.now() - timedelta(days=1)
    rolls = [make_roll(player, "1d20 Attack", now=start + timedelta(minutes=at)) for at in (0, 25, 50, 81)]
    assert "Try 3 of 3." in page_of(client, rolls[2])
    assert "Every try" not in page_of(client, rolls[3])


def test_each_character_has_a_try_but_leaving_the_name_off_gives_no_more(player, client):
    wren, lark = (
        make_roll(player, "d20 Spot", character=make_character(player, n)) for n in ("Wren", "Lark")
    )
    assert "Every try" not in page_of(client, lark)
    make_roll(player, "d20 Spot")
    assert "Try 1 of 2." in page_of(client, wren)


def test_the_one_try_of_a_request_draws_no_warning_but_rolling_it_again_does(gm, player, client):
    asked = roll_requests.issue(gm, parse("1d20"), "Spot", [player], timezone.now())
    answer = roll_requests.answer(asked, player, None, b"", timezone.now()).roll
    again = make_roll(player, "1d20 Spot")
    assert "Every try" not in page_of(client, answer)
    assert "Try 2 of 2." in page_of(client, again)


def test_a_try_that_a_gm_voided_is_listed_without_a_warning(player, client, gm_client):
    manage(gm_client, make_roll(player, "1d20 Climb"), "void", reason="Roll that again")
    page = page_of(client, make_roll(player, "1d20 Climb"))
    assert ("Every try" in page, "Try 2 of" in page) == (True, False)


def test_a_sealed_try_is_one_only_for_gms(gm, gm_client, client):
    sealed, plain = make_roll(gm, "1d20 Ambush", sealed=True), make_roll(gm, "1d20 Ambush")
    assert not any("Every try" in page_of(client, roll) for roll in (sealed, plain))
    assert "Try 2 of 2." in page_of(gm_client, plain)
