"""The community or the character changed while an application was being written."""

from characters.models import Application
from tests.characters.cast import address, decide, make_character, set_as_gm, text


def test_an_answer_to_a_reworded_question_is_shown_back(community, player, player_client):
    community.level_questions = ["Waht did you learn?"]
    community.save()
    apply = address(make_character(player), "apply")
    [key] = player_client.get(apply).context["form"].declared
    community.level_questions = ["What did you learn?"]
    community.save()
    assert "Patience" in text(player_client.post(apply, {key: "Patience"}))


def test_a_form_sent_again_after_approval_does_not_apply_for_the_next_level(player, player_client, gm_client):
    apply = address(make_character(player), "apply")
    player_client.post(apply, {"level": 2})
    decide(gm_client, Application.objects.get())
    assert "for another level" in text(player_client.post(apply, {"level": 2}))
    assert Application.objects.count() == 1


def test_the_dead_are_offered_no_battle_and_no_level(player, player_client, gm_client):
    wren = make_character(player)
    set_as_gm(gm_client, wren, dead=True)
    page = text(player_client.post(address(wren, "apply"), follow=True))
    assert f"{wren} is dead." in page
    assert not any(offer in page for offer in ("Start a battle", "Apply for level"))
