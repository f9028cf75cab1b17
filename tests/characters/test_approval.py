import pytest

from characters.models import Character
from characters.services import fighting
from characters.waiting import waiting_for_gms
from tests.characters.cast import (
    POTION,
    address,
    decide,
    edit_form,
    make_character,
    make_entry,
    rewrite,
    set_as_gm,
    text,
    write,
)


@pytest.fixture
def ash(player, gm):
    return make_character(player, sheet={"strength": 1}, gm=gm)


def test_approval_brings_level_one_and_is_recorded(player_client, player, gm_client, gm):
    write(player_client, strength=2)
    decide(gm_client, Character.objects.get().edit)
    wren = Character.objects.ready_to_fight().get()
    assert (wren.tagline, wren.approved.reviewer, wren.edit) == ("Level 1 Adventurer", gm, None)
    assert player.user.notices.get().text == "Gale approved Wren's sheet."


def test_a_decision_clears_every_gms_notice(player_client, gm_client, owner):
    write(player_client)
    assert owner.user.notices.unread().count() == 1
    decide(gm_client, Character.objects.get().edit)
    assert owner.user.notices.unread().count() == 0


def test_a_gms_own_character_waits_for_approval_too(gm_client, gm):
    write(gm_client)
    assert not Character.objects.ready_to_fight().exists()
    decide(gm_client, Character.objects.get().edit)
    assert Character.objects.get().approved.reviewer == gm


def test_battles_use_the_approved_version_while_an_edit_waits(ash, player_client):
    rewrite(player_client, ash, name="Ashen", strength=2)
    entrant = fighting.enter(ash, "one")
    assert (entrant.name, entrant.sheet["strength"]) == ("Ash", 1)


def test_the_gm_sees_what_changed(ash, player_client, gm_client, gm):
    kit = [{"entry": make_entry(gm, **POTION).pk, "quantity": 2}]
    rewrite(player_client, ash, strength=2, weapons=[{"name": "Axe", "damage": 3}], kit=kit)
    changes = gm_client.get(ash.edit.get_absolute_url()).context["changes"]
    assert [(each.label, each.before, each.after) for each in changes] == [
        ("Strength", "1", "2"),
        ("Weapons", "", "Axe (Damage bonus: +3; Used for: Melee or ranged)"),
        ("From the catalog", "", "Potion ×2"),
    ]


def test_returning_needs_a_comment_that_only_insiders_see(ash, player_client, gm_client, client):
    rewrite(player_client, ash, strength=2)
    assert "Say what should change" in text(decide(gm_client, ash.edit, "return"))
    decide(gm_client, ash.edit, "return", comment="Too brawny")
    assert "Too brawny" in text(player_client.get(ash.get_absolute_url()))
    assert "Too brawny" not in text(client.get(ash.get_absolute_url()))


def test_every_version_is_kept(ash, player_client, gm_client):
    rewrite(player_client, ash, strength=2)
    decide(gm_client, ash.edit, "return", comment="No")
    rewrite(player_client, ash)
    decide(gm_client, ash.edit)
    kept = player_client.get(address(ash, "history")).context["page"].items
    assert [(each.status, each.sheet["strength"]) for each in kept] == [
        ("approved", 2),
        ("returned", 2),
        ("approved", 1),
    ]


def test_a_gm_cannot_approve_a_version_that_was_swapped_under_them(ash, player_client, gm_client):
    rewrite(player_client, ash, strength=2)
    seen = ash.edit
    rewrite(player_client, ash, luck=2)
    assert "replaced" in text(decide(gm_client, seen))
    assert Character.objects.get().approved.sheet["strength"] == 1


def test_a_player_cannot_approve(ash, player_client):
    rewrite(player_client, ash, strength=2)
    assert decide(player_client, ash.edit).status_code == 403


def test_a_second_tab_keeps_the_first_ones_change(ash, player_client):
    opened = edit_form(player_client, ash)
    rewrite(player_client, ash, strength=2)
    rewrite(player_client, ash, opened=opened, description="Typed in the old tab")
    assert (ash.edit.sheet["strength"], ash.edit.description) == (2, "Typed in the old tab")


def test_a_second_tab_is_told_what_it_would_overwrite(ash, player_client):
    opened = edit_form(player_client, ash)
    rewrite(player_client, ash, description="First")
    response = rewrite(player_client, ash, opened=opened, description="Typed in the old tab")
    assert "Description was changed to “First”" in text(response)
    assert response.context["form"].typed["description"] == "Typed in the old tab"
    assert ash.edit.description == "First"


def test_a_gift_during_an_edit_is_kept(ash, gm, gm_client, player_client):
    potion, opened = make_entry(gm, **POTION), edit_form(player_client, ash)
    gm_client.post(address(ash, "give"), {"entry": potion.pk, "quantity": 2, "based_on": ash.revision})
    rewrite(player_client, ash, opened=opened, description="Taller")
    assert (ash.edit.kit, ash.edit.description) == ({potion.pk: 2}, "Taller")


def test_a_refused_edit_leaves_the_form_able_to_save(ash, player_client):
    refused = rewrite(player_client, ash, strength=3).context["form"]
    assert ash.edit is None
    rewrite(player_client, ash, opened=refused, strength=2)
    assert ash.edit.sheet["strength"] == 2


def test_an_edit_can_be_discarded(ash, player_client, community):
    rewrite(player_client, ash, strength=2)
    player_client.post(address(ash, "discard"), {"based_on": ash.revision})
    assert (Character.objects.get().edit, waiting_for_gms([community])) == (None, [])


def test_an_edit_that_changes_nothing_troubles_no_gm(ash, player_client):
    rewrite(player_client, ash)
    assert (ash.edit, ash.versions.count()) == (None, 1)


def test_what_staff_grant_survives_a_waiting_edit(ash, player_client, gm_client, gm):
    potion = make_entry(gm, **POTION)
    rewrite(player_client, ash, strength=2)
    set_as_gm(gm_client, ash, death_tickets=1)
    gift = {"entry": potion.pk, "quantity": 2, "based_on": ash.revision}
    for _ in range(2):
        gm_client.post(address(ash, "give"), gift)
    decide(gm_client, Character.objects.get().edit)
    approved = Character.objects.get().approved
    assert (approved.sheet["strength"], approved.sheet["death_tickets"], approved.kit) == (
        2,
        1,
        {potion.pk: 2},
    )


def test_a_gm_cannot_take_what_is_not_there(ash, gm_client, gm):
    sent = {"entry": make_entry(gm, **POTION).pk, "take": "", "based_on": ash.revision}
    assert "Ash has no Potion" in text(gm_client.post(address(ash, "give"), sent))


def test_the_desk_lists_what_waits_longest_first(
    ash, player, player_client, community, django_assert_num_queries
):
    make_entry(player, **POTION)
    rewrite(player_client, ash, strength=2)
    player_client.post(address(ash, "apply"))
    with django_assert_num_queries(3):
        kinds = [each.kind for each in waiting_for_gms([community])]
    assert kinds == ["Catalog proposal", "Sheet", "Level application"]


def test_a_resubmitted_sheet_shows_the_gms_comment_and_the_answer_to_it(
    ash, player_client, gm_client, client
):
    rewrite(player_client, ash, strength=2, luck=1)
    decide(gm_client, ash.edit, "return", comment="Less luck")
    rewrite(player_client, ash, luck=0)
    page = gm_client.get(ash.edit.get_absolute_url())
    assert "Less luck" in text(page)
    assert [[each.label for each in changes] for _, changes in page.context["comparisons"]] == [
        ["Luck"],
        ["Strength"],
    ]
    decide(gm_client, ash.edit)
    assert "Less luck" not in text(client.get(ash.edit.get_absolute_url()))


def test_a_decision_leads_to_what_still_waits(ash, player_client, player, gm_client):
    rewrite(player_client, ash, strength=2)
    proposal = make_entry(player, **POTION)
    assert decide(gm_client, ash.edit).url == "/c/arena/characters/"
    assert decide(gm_client, proposal, based_on=1).url == proposal.get_absolute_url()


def test_enter_does_not_take_a_waiting_sheet_back(ash, player_client):
    rewrite(player_client, ash, strength=2)
    rewrite(player_client, ash, button="no-button", description="Tall")
    assert ash.edit.is_waiting


def test_a_new_name_that_was_taken_meanwhile_is_not_approved(ash, player, player_client, gm_client):
    rewrite(player_client, ash, name="Zed")
    make_character(player, "Zed")
    assert "There is now another Zed" in text(decide(gm_client, ash.edit))
