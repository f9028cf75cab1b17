import csv
import io

import pytest

from characters.models import Character
from tests.characters.cast import (
    POTION,
    SHEET_SYSTEMS,
    ability,
    demo_entrants,
    make_entry,
    make_npc,
    upload,
    use_system,
)


def bestiary():
    return [npc.approved.content for npc in Character.objects.npcs().active()]


def there_and_back(client):
    """Export, retire everyone, and import."""
    table = client.get("/c/arena/bestiary.csv").content
    Character.objects.update(retired=True)
    reply = client.post("/c/arena/bestiary/import/", {"file": upload(table)})
    assert reply.status_code == 302, reply.context["form"].errors
    return list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_an_export_imports_as_the_same_npcs(key, community, gm, gm_client):
    for each in demo_entrants(use_system(community, key)):
        make_npc(gm, each.name, each.sheet, abilities=each.abilities)
    before = bestiary()
    assert len(there_and_back(gm_client)) == len(before) > 1
    assert bestiary() == before


@pytest.mark.parametrize(
    "name",
    [
        "=SUM(A1)",
        "'+1 axe",
        "Axe, notched",
        "Axe (old)",
        'Élan’s "axe"',
        "Axe x2",
        "Axe; old",
        "Axe (",
        "None",
    ],
)
def test_awkward_names_stay_text_and_come_back(name, community, gm, gm_client):
    potion = ability(community, 1, **POTION | {"name": name})
    sheet = {"weapons": [{"name": name, "damage": 2}], "alterations": [name]}
    make_npc(gm, name, sheet, description="Likes:\n\n- bones", abilities=[potion])
    before = bestiary()
    [row] = there_and_back(gm_client)
    assert not any(cell.startswith(("=", "+")) for cell in row.values())
    assert bestiary() == before


def test_a_bestiary_waits_for_its_catalog_and_then_comes_whole(gm, gm_client):
    def send():
        return gm_client.post("/c/arena/bestiary/import/", {"file": upload("Name,Items\nWolf,Potion x2")})

    assert "Fill the catalog first" in send().text
    assert bestiary() == []
    potion = make_entry(gm, **POTION)
    send()
    assert [npc.kit for npc in bestiary()] == [{potion.pk: 2}]


def test_retired_npcs_are_left_out(gm, gm_client):
    make_npc(gm, "Wolf")
    Character.objects.update(retired=True)
    assert "Wolf" not in gm_client.get("/c/arena/bestiary.csv").text
