"""Choosing catalog entries on a sheet's form."""

from django.utils import timezone
from msgspec import structs

from characters.exchange.catalog_file import Listing
from characters.services.catalog import editing, importing
from tests.characters.cast import POTION, ability, address, make_character, make_entry, rebuild, text, write


def test_the_fullest_kit_from_the_largest_catalog_is_a_small_form(gm, player, player_client, community):
    potion = ability(community, **POTION)
    potions = [structs.replace(potion, name=f"Potion number {number}") for number in range(2000)]
    importing.import_entries(
        gm, [Listing(each, False, False) for each in potions], timezone.now(), overwrite=False
    )
    wren = make_character(player, gm=gm, abilities=potions[:100])
    page = player_client.get(address(wren, "edit"))
    assert "Potion number 99<" in page.text
    assert len(page.content) < 400_000


def test_an_entry_withdrawn_while_the_form_was_open_is_named(gm, player_client):
    make_entry(gm, **POTION | {"name": "Salve"})
    entry = make_entry(gm, **POTION)
    editing.withdraw(entry, gm, timezone.now(), based_on=entry.revision)
    page = text(write(player_client, kit=[{"entry": entry.pk, "quantity": 1}]))
    assert "Potion is no longer in the catalog" in page
    assert "Potion (not available)" in page
    assert page.count(entry.pk) == page.count(f'value="{entry.pk}"')


def test_one_that_became_secret_shows_neither_name_nor_id(gm, gm_client, player_client):
    make_entry(gm, **POTION | {"name": "Salve"})
    entry = make_entry(gm, **POTION)
    rebuild(gm_client, entry, secret=True, name="Hush")
    page = text(write(player_client, kit=[{"entry": entry.pk, "quantity": 1}]))
    assert "That entry is no longer in the catalog" in page
    assert "Hush" not in page
    assert page.count(entry.pk) == page.count(f'value="{entry.pk}"')
