import json

import pytest

from characters.models import CatalogEntry
from tests.characters.cast import POTION, SHEET_SYSTEMS, make_entry, text, upload, use_system


def take_in(client, *entries, **sent):
    file = upload(json.dumps({"format": "pbp-catalog/1", "system": "ezarion", "entries": entries}))
    return client.post("/c/arena/catalog/import/", {"file": file, **sent}, follow=True)


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_an_export_imports_as_the_same_catalog(key, community, gm_client):
    use_system(community, key)
    gm_client.post("/c/arena/catalog/examples/")
    before = [(entry.ability, entry.example) for entry in CatalogEntry.objects.all()]
    file = upload(gm_client.get("/c/arena/catalog.json").content)
    CatalogEntry.objects.all().delete()
    gm_client.post("/c/arena/catalog/import/", {"file": file})
    assert [(entry.ability, entry.example) for entry in CatalogEntry.objects.approved()] == before != []


def test_one_bad_entry_stops_them_all_and_every_fault_is_named(gm_client):
    page = text(take_in(gm_client, POTION, {"name": "Zap", "cooldown": -1}, POTION))
    assert "Entry 2 (Zap), cooldown: Cooldown in turns must be from 0 to 99." in page
    assert "Entry 3 (Potion), name: An earlier entry has the same name." in page
    assert not CatalogEntry.objects.exists()


def test_an_entry_is_replaced_only_when_asked_and_stays_on_sheets(gm, gm_client):
    entry, stronger = make_entry(gm, **POTION), POTION | {"healing": [{"amount": "9"}]}
    assert "0 new or changed, 1 already here" in text(take_in(gm_client, POTION))
    assert "already has a different Potion" in text(take_in(gm_client, stronger))
    take_in(gm_client, stronger, overwrite="on")
    assert CatalogEntry.objects.get(pk=entry.pk).ability.healing[0].amount == "9"


def test_no_file_is_an_error_beside_the_field(gm_client):
    assert "file" in gm_client.post("/c/arena/catalog/import/").context["form"].errors
