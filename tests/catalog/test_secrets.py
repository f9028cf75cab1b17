"""An entry that is secret, or becomes so, stays with the GMs."""

from characters.models import CatalogEntry, Character
from tests.catalog.test_catalog_file import take_in
from tests.characters.cast import POTION, address, make_character, make_entry, rebuild, text, write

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
