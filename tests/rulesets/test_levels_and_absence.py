"""Levels, deadlines and standing orders under a rule set, through the site's pages."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.services.seats import Pick
from characters.models import Character
from pbpsite.rules.rulesets import library
from tests.battles.room import begin, run_clock_to
from tests.characters.cast import address, decide, make_character, rewrite, set_as_gm, text
from tests.rulesets.conftest import publish

CLANS = """
format = "pbp-rules/1"
name = "Clans"
sheet = [{ label = "Rank", least = 1, most = 4 }, { label = "Claws" }]
pools = [
  { label = "HP", most = "5 * Rank", takes_damage = true, puts_out = true },
  { label = "Renown", lasts = true },
]
[levels]
field = "rank"
pool = "renown"
ranks = [
  { label = "Kit" },
  { label = "Apprentice", reached_by = "experience", experience = 3 },
  { label = "Warrior", reached_by = "application" },
  { label = "Leader", reached_by = "gm" },
]
[[actions]]
label = "Swipe"
targets = "enemy"
steps = [{ do = "change", on = "user", pool = "renown", amount = 3 }, { do = "ask", question = "defence" }]
[[questions]]
label = "Defence"
answers = [
  { label = "Take it", steps = [{ do = "damage", on = "self", amount = "user.Claws" }] },
  { label = "Duck", steps = [{ do = "damage", on = "self", amount = 1 }] },
]
"""


@pytest.fixture
def cat(skirmish, community, owner_client, gm):
    publish(owner_client, community, lambda _: library.from_text(CLANS).ruleset)
    return lambda member, name, rank=1: make_character(member, name, {"rank": rank, "claws": 5}, gm=gm)


def rank_of(character):
    return Character.objects.get(pk=character.pk).current.sheet["rank"]


def test_experience_from_a_battle_brings_a_level_that_cannot_be_applied_for(
    cat, gm, player, rival, player_client
):
    ash = cat(player, "Ash")
    player_client.post(address(ash, "apply"), {"story": "Please"})
    assert not ash.applications.exists()
    room = begin(gm, Pick(ash, "A"), Pick(cat(rival, "Fern"), "B"), gm=gm)
    room.play(player, "Ash", "swipe", targets=["Fern"])
    room.play(rival, "Fern", "take_it")
    assert (room.state.winner, rank_of(ash)) == ("A", 2)
    assert "Rank 2 Apprentice" in text(player_client.get(ash.get_absolute_url()))


def test_a_level_by_application_arrives_once_a_gm_approves(cat, player, player_client, gm_client):
    ash = cat(player, "Ash", 2)
    player_client.post(address(ash, "apply"), {"story": "I caught a hare"})
    assert rank_of(ash) == 2
    decide(gm_client, ash.applications.get())
    assert rank_of(ash) == 3


def test_only_a_gm_gives_a_level_that_is_an_award(cat, player, player_client, gm_client):
    ash = cat(player, "Ash", 3)
    player_client.post(address(ash, "apply"), {"story": "Please"})
    assert not ash.applications.exists()
    set_as_gm(gm_client, ash, rank=4)
    assert rank_of(ash) == 4
    rewrite(player_client, ash, rank=1, claws=4)
    assert ash.latest.sheet["rank"] == 4


def test_a_deadline_plays_the_first_answer_and_then_passes_the_turn(cat, gm, player, rival):
    picks = Pick(cat(player, "Ash"), "A"), Pick(cat(rival, "Fern", 2), "B")
    room = begin(gm, *picks, gm=gm, deadline_hours=24, at_deadline="default")
    room.play(player, "Ash", "swipe", targets=["Fern"])
    run_clock_to(timezone.now() + timedelta(hours=25))
    assert (room.state["Fern"].pools["hp"].now, room.state.waiting) == (5, ["Ash"])


def test_a_standing_order_answers_at_once(cat, gm, player, rival):
    room = begin(gm, Pick(cat(player, "Ash"), "A"), Pick(cat(rival, "Fern"), "B"), gm=gm)
    assert "Duck" in room.get(rival, "/orders/").text
    room.post(rival, "/orders/", defence="duck")
    room.play(player, "Ash", "swipe", targets=["Fern"])
    assert (room.state["Fern"].pools["hp"].now, room.state.pending) == (4, [])


@pytest.mark.parametrize(("rank", "reached"), [(1, 2), (2, 2)])
def test_undoing_an_ending_takes_back_only_a_level_that_it_gave(rank, reached, cat, gm, player, rival):
    ash = cat(player, "Ash", rank)
    room = begin(gm, Pick(ash, "A"), Pick(cat(rival, "Fern"), "B"), gm=gm)
    room.play(player, "Ash", "swipe", targets=["Fern"])
    room.play(rival, "Fern", "take_it")
    assert rank_of(ash) == reached
    room.undo(gm, 0)
    assert rank_of(ash) == rank
