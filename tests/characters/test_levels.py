import pytest
from django.utils import timezone

from characters.models import Character
from characters.services import fighting
from pbpsite.rules.problems import Refusal
from tests.characters.cast import (
    address,
    decide,
    fight,
    fighter_of,
    make_character,
    make_npc,
    rewrite,
    set_as_gm,
    text,
)


def level():
    return Character.objects.players().get(name="Ash").approved.sheet["level"]


@pytest.fixture
def legend(player, community):
    community.min_story_words = 3
    community.save()
    return make_character(player, sheet={"level": 5})


def test_an_application_answers_the_communitys_questions(player, player_client, gm_client, community):
    community.level_questions = ["What did you learn?"]
    community.save()
    ash = make_character(player)
    [question] = player_client.get(address(ash, "apply")).context["form"].declared
    assert question in player_client.post(address(ash, "apply")).context["form"].errors
    player_client.post(address(ash, "apply"), {question: "Patience"})
    assert ash.applications.get().answers == [["What did you learn?", "Patience"]]
    for _ in range(2):
        decide(gm_client, ash.applications.get())
    assert level() == 2


def test_one_application_waits_at_a_time(player, player_client):
    ash = make_character(player)
    player_client.post(address(ash, "apply"))
    assert "already has an application" in text(player_client.post(address(ash, "apply")))
    player_client.post(f"{ash.applications.get().get_absolute_url()}withdraw/")
    assert player_client.post(address(ash, "apply")).status_code == 302


def test_a_returned_application_is_offered_for_rewriting(player, player_client, gm_client):
    ash = make_character(player)
    player_client.post(address(ash, "apply"), {"story": "My deeds"})
    decide(gm_client, ash.applications.get(), "return", comment="More, please")
    assert (level(), "My deeds" in text(player_client.get(address(ash, "apply")))) == (1, True)


def test_a_new_level_does_not_reach_a_running_battle(player, player_client, gm_client):
    ash = make_character(player)
    fighter = fighter_of(ash)
    player_client.post(address(ash, "apply"))
    decide(gm_client, ash.applications.get())
    fighting.finish(ash, "one", "Duel", "won", fighter, [], timezone.now())
    assert (fighter.sheet.level, level()) == (1, 2)


def test_only_a_level_five_npc_is_a_trial(legend, player_client, gm, rival):
    fight(legend, make_npc(gm, sheet={"level": 4}), make_character(rival, sheet={"level": 5}))
    assert "The trial comes first" in text(player_client.get(address(legend, "apply")))
    player_client.post(
        address(legend, "apply"), {"trial": legend.participations.get().pk, "story": "One two three"}
    )
    assert not legend.applications.exists()


def test_level_six_needs_the_trial_and_a_long_enough_story(legend, player_client, gm_client, gm):
    fight(legend, make_npc(gm, sheet={"level": 5}))
    sent = {"trial": legend.participations.get().pk}
    assert "2 of the 3 words" in text(
        player_client.post(address(legend, "apply"), sent | {"story": "One two"})
    )
    player_client.post(address(legend, "apply"), sent | {"story": "One two three"})
    decide(gm_client, legend.applications.get())
    assert level() == 6
    assert "no further level" in text(player_client.get(address(legend, "apply"), follow=True))


def test_the_story_must_fill_a_page_unless_the_community_says_otherwise(player, player_client, gm):
    ash = make_character(player, sheet={"level": 5})
    fight(ash, make_npc(gm, sheet={"level": 5}), result="lost")
    sent = {"trial": ash.participations.get().pk}
    for story in ("Ascended", "Ascended" + " ." * 300):
        assert "1 of the 250 words" in text(
            player_client.post(address(ash, "apply"), sent | {"story": story})
        )
    assert player_client.post(address(ash, "apply"), sent | {"story": "word " * 250}).status_code == 302


def test_a_fight_entered_below_level_five_is_no_trial(player, player_client, gm_client, gm):
    ash, ogre = make_character(player), fighter_of(make_npc(gm, sheet={"level": 5}))
    novice = fighter_of(ash)
    set_as_gm(gm_client, ash, level=5)
    fighting.finish(ash, "one", "Too soon", "lost", novice, [ogre], timezone.now())
    assert "The trial comes first" in text(player_client.get(address(ash, "apply")))
    player_client.post(address(ash, "apply"), {"trial": ash.participations.get().pk, "story": "word " * 250})
    assert not ash.applications.exists()


@pytest.mark.parametrize("answer", ["apply", "withdraw"])
def test_a_returned_application_waits_on_its_player_until_answered(answer, player, player_client, gm_client):
    ash = make_character(player)
    player_client.post(address(ash, "apply"))
    decide(gm_client, application := ash.applications.get(), "return", comment="More, please")
    assert "A GM has returned this application" in text(player_client.get("/"))
    player_client.post(
        address(ash, "apply") if answer == "apply" else f"{application.get_absolute_url()}withdraw/"
    )
    assert "A GM has returned" not in text(player_client.get("/"))


def test_a_trial_whose_ending_is_undone_no_longer_counts(legend, player_client, gm_client, gm):
    fight(legend, make_npc(gm, sheet={"level": 5}))
    player_client.post(
        address(legend, "apply"), {"trial": legend.participations.get().pk, "story": "One two three"}
    )
    fighting.reopen(legend, "one", fighter_of(legend, "two"), timezone.now())
    assert "has been undone" in text(decide(gm_client, legend.applications.get()))
    assert level() == 5


def test_set_back_to_level_zero_shows_what_is_over_and_levels_again(player, player_client, gm_client):
    ash = make_character(player, sheet={"level": 2, "strength": 4})
    player_client.post(address(ash, "apply"))
    set_as_gm(gm_client, ash, level=0, reason="A fresh start")
    assert "Strength is 4, over level 0's cap of 0" in text(player_client.get(ash.get_absolute_url()))
    assert ash.applications.get().status == "withdrawn"
    with pytest.raises(Refusal, match="not legal"):
        fighting.enter(ash, "one")
    rewrite(player_client, ash, strength=2)
    decide(gm_client, ash.edit)
    player_client.post(address(ash, "apply"))
    decide(gm_client, ash.applications.last())
    assert level() == 2
