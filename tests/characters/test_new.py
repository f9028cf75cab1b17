import pytest

from characters.models import Character
from characters.services import sheets
from tests.characters.cast import POTION, address, make_character, make_entry, text, use_system, write


def test_save_and_submit_is_one_step_and_tells_the_gms(player_client, gm):
    response = write(player_client, strength=2, resolve=2, luck=1)
    wren = Character.objects.get()
    assert response.url == wren.get_absolute_url()
    assert (wren.approved, wren.edit.status) == (None, "waiting")
    assert gm.user.notices.get().url == wren.edit.get_absolute_url()


def test_every_problem_is_shown_at_once_and_nothing_is_saved(player_client):
    page = text(
        write(player_client, name="", strength=3, resolve=2, luck=2, focus="lots", description="Tall")
    )
    for expected in ("Name is needed", "cap of 2", "add up to 7", "Focus must be a number", "lots", "Tall"):
        assert expected in page
    assert not Character.objects.exists()


def test_a_draft_may_break_the_rules_but_cannot_be_submitted(player_client):
    write(player_client, "draft", strength=3)
    wren = Character.objects.get()
    assert "cap of 2" in text(player_client.post(address(wren, "submit"), {"based_on": 1}, follow=True))
    assert wren.versions.get().status == "draft"


def test_the_preview_counts_points_at_the_level_that_approval_brings(player_client):
    response = write(player_client, "preview", name="", strength=2, resolve=1)
    figures = {figure.label: figure.value for figure in response.context["figures"]}
    assert (figures["Points left"], figures["Cap on each stat"], figures["Maximum HP"]) == ("2", "2", "22")
    assert not Character.objects.exists()


def test_a_player_cannot_send_staff_fields(player_client):
    write(player_client, level=6, death_tickets=9, wounds=["None at all"])
    sheet = Character.objects.get().edit.sheet
    assert (sheet["level"], sheet["death_tickets"], sheet["wounds"]) == (0, 0, [])


def test_a_duplicate_starts_again_from_the_first_level(player_client, rival):
    veteran = make_character(rival, sheet={"level": 3, "strength": 2, "death_tickets": 2})
    url = f"/c/arena/characters/new/?copy={veteran.pk}"
    typed = player_client.get(url).context["form"].typed
    assert (typed["name"], typed["strength"]) == ("Birch (copy)", "2")
    player_client.post(url, {"name": "Twin", "strength": 2, "submit": ""})
    sheet = Character.objects.get(name="Twin").edit.sheet
    assert (sheet["level"], sheet["death_tickets"]) == (0, 0)


def test_a_resent_form_makes_one_character(player_client):
    write(player_client)
    assert "You already have a character called Wren" in text(write(player_client))
    assert Character.objects.count() == 1


def test_with_approval_off_a_sheet_is_ready_at_once(player_client, community):
    community.approval_required = False
    community.save()
    write(player_client, strength=2)
    wren = Character.objects.ready_to_fight().get()
    assert (wren.approved.sheet["level"], wren.approved.reviewer) == (1, None)


def test_entries_are_chosen_with_quantities(player_client, gm):
    potion = make_entry(gm, **POTION)
    write(player_client, kit=[{"entry": potion.pk, "quantity": 2}, {"entry": potion.pk}])
    assert Character.objects.get().edit.kit == {potion.pk: 3}


def test_a_proposal_cannot_be_chosen(player_client, player, gm):
    make_entry(gm, **POTION)
    proposal = make_entry(player, name="Wish", text="Anything.")
    assert "kit-0-entry" in write(player_client, kit=[{"entry": proposal.pk}]).context["form"].errors


@pytest.mark.parametrize(
    ("stage", "trade", "problem"),
    [(1, "long range", "needs Stage 2"), (2, "close range", "only for Long Range"), (2, "long range", "")],
)
def test_stage_and_class_decide_the_specials(player_client, gm, community, stage, trade, problem):
    use_system(community, "suhuba")
    shot = make_entry(
        gm, name="Far Shot", attack="weapon", classes=["long range"], requires=[{"stat": "stage", "least": 2}]
    )
    sheet = {"starting:level": stage, "character_class": trade, "hp": 30, "base_speed": 9}
    response = write(player_client, **sheet, kit=[{"entry": shot.pk}])
    assert Character.objects.exists() == (not problem)
    assert problem in text(response)


def test_a_member_has_a_limited_number_of_characters(player_client, player, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_CHARACTERS", 1)
    make_character(player)
    assert "at most 1 characters" in text(write(player_client))


def test_a_name_has_at_most_sixty_characters(player_client):
    assert "at most 60 characters" in text(write(player_client, name="a" * 61))
    assert write(player_client, name="a" * 60).status_code == 302
