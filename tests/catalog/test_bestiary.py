import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.exchange.npc_table import MOST_ROWS
from characters.models import Character
from characters.services import fighting
from tests.characters.cast import (
    POTION,
    SHEET_SYSTEMS,
    make_entry,
    make_npc,
    rewrite,
    text,
    upload,
    use_system,
)

TABLE = 'Name,Level,Strength,Weapons\nWolf,1,4,"Fangs (Damage bonus: 2); Claws"\nÉlan,5,30,\n'


def take_in(client, table):
    return client.post("/c/arena/bestiary/import/", {"file": upload(table)})


def errors(response):
    assert not Character.objects.exists()
    return response.context["form"].errors["file"]


def test_an_npc_needs_no_approval_and_keeps_no_caps(gm_client):
    gm_client.post("/c/arena/bestiary/new/", {"name": "Dragon", "level": 5, "strength": 99})
    entrant = fighting.enter(Character.objects.npcs().ready_to_fight().get(), "one")
    assert (entrant.npc, entrant.sheet["level"], entrant.sheet["strength"]) == (True, 5, 99)


def test_any_gm_edits_an_npc(gm, owner_client):
    wolf = make_npc(gm)
    rewrite(owner_client, wolf, level=3)
    assert (wolf.approved.sheet["level"], wolf.edit) == (3, None)


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "\N{BYTE ORDER MARK}" + TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        "sep=;\n" + TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        f"```csv\n{TABLE}```",
        "Beasts of the north,,,\n\n" + TABLE.replace("\n", ",,\n,,,\n"),
        TABLE.replace("Name,Level,Strength", " NAME , lvl,str").replace(",4,", ", 4.0 , "),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(table, gm_client):
    take_in(gm_client, table)
    sheets = {npc.name: npc.approved.sheet for npc in Character.objects.npcs()}
    assert {name: (s["level"], s["strength"]) for name, s in sheets.items()} == {
        "Wolf": (1, 4),
        "Élan": (5, 30),
    }
    assert [(w["name"], w["damage"]) for w in sheets["Wolf"]["weapons"]] == [("Fangs", 2), ("Claws", 0)]


def test_a_row_of_totals_is_no_npc(gm_client):
    take_in(gm_client, "Name,Strength\nWolf,4\nBear,9\nTOTAL:,13")
    assert "Left out as totals: row 4." in gm_client.get("/c/arena/bestiary/").text
    take_in(gm_client, "Name,Strength\nTotal,13\nRat,4")
    assert [each.name for each in Character.objects.npcs()] == ["Bear", "Rat", "Total", "Wolf"]


def test_faults_are_named_by_row_and_column_and_nothing_is_imported(gm_client):
    assert errors(take_in(gm_client, "Name,Luck\nWolf,1\n\nBear,lots\n,2\nwolf,1\nRat,1,5")) == [
        "Row 4, column B (Luck): Luck must be a number in plain digits, such as 2.",
        "Row 5, column A (Name): Name is needed.",
        "Row 6, column A (Name): Row 2 already has an NPC called wolf.",
        "Row 7, column C: “5” has no header.",
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,Strenght\nWolf,1", "Row 1, column B: no field is called “Strenght”"),
        ("Name,Str,Strength\nWolf,1,2", "column C: “Strength” repeats"),
        ("Wolf,1", "header with a “Name” column"),
        ("Name,Str\n", "from 1 to 1,000"),
        ("Name\n" + "Rat\n" * (MOST_ROWS + 1), "from 1 to 1,000"),
        ('Name,Str\n"Wolf,1\nBear,2', "Row 2 is not valid CSV"),
        (TABLE.encode("cp1252"), "CSV UTF-8"),
    ],
    ids=range(7),
)
def test_a_bad_table_is_refused_with_its_cause(table, cause, gm_client):
    assert cause in errors(take_in(gm_client, table))[0]


def test_a_column_of_notes_is_named_and_left_out(gm_client):
    take_in(gm_client, "Name,Habitat,Str\nWolf,Forest,4")
    assert "were left out: Habitat" in text(gm_client.get("/c/arena/bestiary/"))
    assert Character.objects.get().approved.sheet["strength"] == 4


def test_a_row_names_catalog_entries(gm, gm_client):
    potion = make_entry(gm, **POTION)
    take_in(gm_client, "Name,Items\nBandit,potion x2")
    assert Character.objects.get().approved.kit == {potion.pk: 2}


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_the_blank_tables_header_is_understood(key, community, gm_client):
    use_system(community, key)
    assert "below its header" in text(
        take_in(gm_client, gm_client.get("/c/arena/bestiary/blank.csv").content)
    )


@given(
    st.lists(st.sampled_from([",", '"', "\n", "\0", "(", ";", "9" * 30]) | st.text(max_size=3)).map("".join)
)
def test_junk_never_breaks_the_importer(gm_client, junk):
    assert take_in(gm_client, f"Name,Weapons,Luck\n{junk}").status_code in {200, 302}
