import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbpsite.posts import DIALECTS
from tests.characters.cast import (
    POTION,
    SHEET_SYSTEMS,
    ability,
    demo_entrants,
    make_character,
    text,
    upload,
    use_system,
)

BEATA = """[b]Gift:[/b] Calls lightning
[b]Weapon:[/b] A staff
[b]Gift Power:[/b] 4
[b]Martial Prowess:[/b] 2
[b]Endurance:[/b] 3
[b]Immunities:[/b] Shocks"""


def bring(client, to="characters", **sent):
    return client.post(f"/c/arena/{to}/new/", {"import": "", **sent})


def filled(client, pasted):
    context = bring(client, pasted=pasted).context
    return context["form"].values, context["reading"]


def sheet_file(**parts):
    return upload(json.dumps({"format": "pbp-sheet/1", "system": "ezarion", **parts}))


@pytest.mark.parametrize(
    "pasted",
    [
        BEATA,
        BEATA.replace("\n", "\r\n\r\n"),
        "\n".join(reversed(BEATA.splitlines())),
        BEATA.replace("[b]", "**").replace("[/b]", "**"),
        BEATA.replace(":[/b]", "[/b]\t :\N{NO-BREAK SPACE}").replace("Gift", "GIFT").replace("l P", "l   p"),
        BEATA.replace("[/b] ", "[/b]\n"),
        f"[quote][color=red]{BEATA}[/color][/quote]",
        BEATA.replace("[b]", "- ").replace("[/b]", ""),
        BEATA.replace("[b]", "| ").replace(":[/b]", " |"),
        BEATA.replace(" 4", " Level 4").replace(" 2", " 2/5").replace(" 3", " 3 - average"),
    ],
)
def test_beatas_form_reads_the_same_however_it_is_written(pasted, player_client, community):
    use_system(community, "beata")
    values, reading = filled(player_client, pasted)
    keys = ("gift_text", "weapon", "gift", "martial", "endurance", "immunities")
    assert [values[key] for key in keys] == ["Calls lightning", "A staff", 4, 2, 3, "Shocks"]
    assert reading.left_out == []


def test_the_trainee_stat_block_gives_its_base_values(player_client, community):
    use_system(community, "trainee")
    block = "Location---\nHp: 12 / 30\nStrength: 8 / 9\nDefense: 7/7\nMagic: 2 / 4 (4)\nStamina: 5 / 20"
    values, reading = filled(player_client, block)
    assert [values[key] for key in ("hp", "strength", "defense", "magic", "stamina")] == [30, 9, 7, 4, 20]
    assert (values["profile:other_details"], reading.left_out) == ("Location---", [])


def test_whatever_was_not_understood_is_listed(player_client):
    values, reading = filled(
        player_client, "Str 2\nAge: 20\nLevel: 6\nLuck: lots\nStrength: 1\nFocus: 1,000\nHello"
    )
    assert (values["strength"], values["focus"]) == (2, 0)
    assert (values["profile:other_details"], values["starting:level"]) == ("Age: 20\nHello", 6)
    assert [line for line, _ in reading.left_out] == ["Luck: lots", "Strength: 1", "Focus: 1,000"]


def test_lists_may_run_over_lines_and_keep_their_own_brackets(player_client):
    values, _ = filled(
        player_client, "Weapons:\n- Axe (Damage bonus: 2; Two-handed)\n- Bow (yew)\nStr: 1 | Dex: 2"
    )
    assert [(w["name"], w["damage"], w["two_handed"]) for w in values["weapons"]] == [
        ("Axe", 2, True),
        ("Bow (yew)", 0, False),
    ]
    assert (values["strength"], values["dexterity"]) == (1, 2)


def test_text_that_is_no_sheet_is_kept_with_advice(player_client):
    page = text(bring(player_client, pasted="Once upon a time"))
    assert "Label: value" in page
    assert "Once upon a time" in page


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_exports_and_forum_text_come_back_as_they_went(key, community, gm, gm_client):
    community.dialect = "html"
    community.save()
    system = use_system(community, key)
    for entrant in demo_entrants(system):
        made = make_character(
            gm,
            entrant.name,
            entrant.sheet,
            npc=True,
            abilities=entrant.abilities,
            description="Tall.\nAge: 20",
        )
        url, content = made.get_absolute_url(), made.approved.content
        form = bring(gm_client, "bestiary", file=upload(gm_client.get(f"{url}.json").content)).context["form"]
        assert form.editor.content(form.values) == content
        texts = gm_client.get(url).context["texts"]
        for dialect in DIALECTS:
            context = bring(gm_client, "bestiary", pasted=texts[dialect]).context
            pasted = context["form"].editor.content(context["form"].values)
            assert (pasted.name, pasted.description, pasted.kit) == (
                content.name,
                content.description,
                content.kit,
            )
            assert pasted.sheet == content.sheet
            assert context["reading"].left_out == []


def test_a_file_can_only_ask_for_a_level_and_cannot_bring_unknown_entries(player_client, gm, community):
    make_character(gm, abilities=[ability(community, **POTION)])
    kit = [{"name": "potion", "quantity": "2"}, {"name": "Wish"}]
    context = bring(player_client, file=sheet_file(sheet={"level": 6, "strength": 2}, kit=kit)).context
    content = context["form"].editor.content(context["form"].values)
    assert (content.starting_level, content.sheet["strength"], list(content.kit.values())) == (6, 2, [2])
    assert [what for what, _ in context["reading"].left_out] == ["Wish"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (sheet_file(system="beata"), "for the system “beata”"),
        (sheet_file(format="pbp-catalog/1"), "should be “pbp-sheet/1”"),
        (sheet_file(sheet={"strenght": 1}), "There is no “strenght”"),
        (sheet_file(sheet={"luck": 10**30}), "Luck must be"),
        (sheet_file(name="\ud800"), "cannot be read"),
        (upload('{"sheet":' + "[" * 100_000), "cannot be read"),
        (upload(b"\xff\xfe{\x00"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, cause, player_client):
    assert cause in text(bring(player_client, file=file))


WORDS = st.sampled_from(
    ["Str", "Weapons", "Name", ":", "(", ")", ";", "|", "\n", " ", "9" * 30, "/", "²", "Effect"]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "effect"]), inner),
)


@given(pasted=st.lists(WORDS | st.text(max_size=3)).map("".join), junk=JUNK)
def test_junk_never_breaks_the_importers(player_client, pasted, junk):
    assert bring(player_client, pasted=pasted).status_code == 200
    assert bring(player_client, file=sheet_file(sheet={"weapons": junk, "luck": junk})).status_code == 200


@pytest.mark.parametrize("dialect", DIALECTS)
def test_brackets_commas_and_paragraphs_survive_the_forum_text(dialect, gm, gm_client, community):
    community.dialect = dialect
    community.save()
    made = make_character(
        gm,
        sheet={"weapons": [{"name": "Axe (old)", "damage": 2}], "alterations": ["Sees at night, not by day"]},
        npc=True,
        description="Tall.\n\n- likes tea\nWeapons: none but her wit\nBorn by the river.",
        abilities=[ability(community, **POTION | {"name": "Potion, greater"})],
    )
    pasted = gm_client.get(made.get_absolute_url()).context["texts"][dialect]
    form = bring(gm_client, "bestiary", pasted=pasted).context["form"]
    assert form.editor.content(form.values) == made.approved.content


@pytest.mark.parametrize("pasted", ["Str: 2, Dex: 1, Luck: 2", "Str 2; Dex 1; Luck 2"])
def test_one_line_may_hold_several_fields(pasted, player_client):
    values, _ = filled(player_client, pasted)
    assert (values["strength"], values["dexterity"], values["luck"]) == (2, 1, 2)


@pytest.mark.parametrize(
    ("pasted", "note"),
    [
        ("Weapons:\nAxe\n\nHistory", "“History” was read as part of Weapons."),
        (
            "Bio:\nTall.\nWeapons: her wit",
            "“Weapons: her wit” was read as a field, not as more of the text above it.",
        ),
    ],
)
def test_a_guess_at_where_a_field_ends_is_told(pasted, note, player_client):
    assert filled(player_client, pasted)[1].assumed == [note]
