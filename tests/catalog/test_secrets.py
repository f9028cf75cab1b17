"""An entry that is secret, or becomes so, stays with the GMs."""

import pytest

from characters.models import CatalogEntry, Character
from tests.catalog.test_catalog_file import take_in
from tests.characters.cast import (
    POTION,
    address,
    decide,
    make_character,
    make_entry,
    rebuild,
    text,
    use_system,
    write,
)

SECRET = {"secret": True, "name": "Hush draught", "text": "Hush, the duke did it"}


def give(client, character, entry, **sent):
    character.refresh_from_db()
    return client.post(
        address(character, "give"), {"entry": entry.pk, "based_on": character.revision, **sent}
    )


def test_a_file_that_does_not_say_leaves_a_replaced_entry_secret(gm, gm_client):
    rebuild(gm_client, make_entry(gm, **POTION), secret=True)
    take_in(gm_client, POTION | {"cooldown": 3}, overwrite="on")
    assert [(each.secret, each.ability.cooldown, each.revision) for each in CatalogEntry.objects.all()] == [
        (True, 3, 3)
    ]
    take_in(gm_client, POTION | {"cooldown": 3, "secret": False}, overwrite="on")
    assert not CatalogEntry.objects.get().secret


def test_old_versions_of_a_sheet_do_not_show_it(gm, gm_client, player, client):
    entry, wren = make_entry(gm, **POTION), make_character(player, gm=gm)
    give(gm_client, wren, entry)
    give(gm_client, wren, entry, take="")
    rebuild(gm_client, entry, **SECRET)
    pages = [version.get_absolute_url() for version in wren.versions.order_by("number")][-2:]
    assert all("Hush" in text(gm_client.get(page)) for page in pages)
    assert not any("Hush" in text(client.get(page)) for page in pages)
    assert "Potion" not in text(client.get(address(wren, "history")))


def test_a_draft_that_picked_it_earlier_does_not_show_it(gm, gm_client, player_client):
    entry = make_entry(gm, **POTION)
    write(player_client, "draft", kit=[{"entry": entry.pk, "quantity": 1}])
    rebuild(gm_client, entry, **SECRET)
    draft = Character.objects.get()
    for page in ("", ".json", "/edit/", "/v/1/"):
        assert "Hush" not in text(player_client.get(draft.get_absolute_url() + page))
    assert "entry" in give(gm_client, draft, entry).context["form"].errors


def test_its_proposer_is_told_neither_its_new_name_nor_its_address(player, gm_client):
    rebuild(gm_client, make_entry(player, **POTION), **SECRET)
    notice = player.user.notices.get()
    assert (notice.text.endswith("approved Potion."), notice.url) == (True, "/c/arena/catalog/")


@pytest.mark.parametrize("button", ["draft", "submit"])
def test_an_old_draft_does_not_put_it_on_a_sheet(button, gm, gm_client, player_client):
    entry = make_entry(gm, **POTION)
    write(player_client, button, kit=[{"entry": entry.pk, "quantity": 1}])
    rebuild(gm_client, entry, **SECRET)
    wren = Character.objects.get()
    player_client.post(address(wren, "submit"), {"based_on": wren.revision})
    gm_client.get("/")  # past the message that names it
    assert "Hush" not in text(gm_client.get(wren.edit.get_absolute_url()))
    decide(gm_client, wren.edit)
    assert Character.objects.get().approved.kit == {}


def test_the_rules_do_not_name_it_to_an_old_draft(gm, gm_client, player_client, community):
    use_system(community, "suhuba")
    entry = make_entry(gm, name="Leap", kind="special", text="Up.")
    write(player_client, "draft", hp=9, base_speed=9, kit=[{"entry": entry.pk, "quantity": 1}])
    rebuild(gm_client, entry, **SECRET, classes=["legendary"])
    wren = Character.objects.get()
    page = player_client.post(address(wren, "submit"), {"based_on": wren.revision}, follow=True)
    assert "Hush" not in text(page)
    assert Character.objects.get().edit.is_waiting


def test_a_withheld_entry_is_not_found_by_its_old_name(gm, player, player_client):
    entry = make_entry(gm, **POTION)
    CatalogEntry.objects.update(withheld=True)
    assert entry.pk not in text(player_client.get("/c/arena/catalog/?q=potion"))
    assert make_entry(player, **POTION).is_waiting
