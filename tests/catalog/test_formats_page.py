"""The examples in the guide to formats really import."""

import pytest
from django.conf import settings

from characters.models import CatalogEntry, Character
from tests.characters.cast import upload, use_system


@pytest.fixture
def examples():
    blocks = (settings.DOCS_DIR / "formats.md").read_text().split("```")[1::2]
    return [block.partition("\n")[2] for block in blocks]


def test_the_sheets_and_the_table(examples, gm_client):
    pasted, sheet, _, table = examples
    gm_client.post("/c/arena/catalog/examples/")
    for sent in ({"pasted": pasted}, {"file": upload(sheet)}):
        page = gm_client.post("/c/arena/characters/new/", {"import": "", **sent}).context
        values = page["form"].values
        assert (values["strength"], values["weapons"][0]["damage"], values["kit"][0]["quantity"]) == (2, 2, 2)
        assert page["reading"].left_out == []
    gm_client.post("/c/arena/bestiary/import/", {"file": upload(table)})
    assert [npc.name for npc in Character.objects.npcs()] == ["Bandit", "Wolf"]


def test_the_catalog(examples, gm_client, community):
    use_system(community, "suhuba")
    gm_client.post("/c/arena/catalog/import/", {"file": upload(examples[2])})
    assert CatalogEntry.objects.get().ability.cooldown == 3
