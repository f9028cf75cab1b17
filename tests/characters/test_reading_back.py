"""Whatever the site exports, in any system, reads back equal."""

import random
from contextlib import suppress

import pytest

from characters import kit
from characters.editor import Editor
from characters.exchange.catalog_file import read_catalog, write_catalog
from characters.exchange.forum_text import forum_texts
from characters.exchange.npc_table import read_npcs, write_npcs
from characters.exchange.pasted import read_pasted
from characters.exchange.sheet_file import read_sheet, write_sheet
from characters.models import CatalogEntry, Character, ReviewStatus, Version, profiles
from characters.services import staff
from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.form import ability_fields, read_ability
from pbpsite.rules.inputs.fields import Choice, Flag, Group, Number, Rows, Several, Text
from pbpsite.rules.problems import Invalid
from tests.characters.cast import POTION, SHEET_SYSTEMS, demo_entrants, make_character, make_entry, use_system
from tests.rules.random_play import system_for

NAMES = [
    *(
        "Wren [the Red]",
        "Axe, notched",
        "Axe; old",
        "Axe (old)",
        "Axe (",
        "None",
        "Axe x2",
        "2 Rivers",
        "007",
    ),
    *("Luck +1", "Str: 2 Dex: 1", "a | b", "[b]bold[/b]", "*star* _x_", "=SUM(A1)", "'+1", '"Zoë’s"', "3/7"),
    *("👩‍🚀 مهر‌ناز", "me@home", "- dash", "Ila - Stage 2", "Axe (Damage: 3)", '["x"]', "Full sheet", "a\\_b"),
]
PROSE = [*NAMES, "Powers: many", "Weapons:", "Name: Not I", "HP 5", "Description:", "# One", "> so", "1. Two"]
SHEETS = 25


def anything(declared, dice):
    """A value for the field, though not always a legal one."""
    match declared:
        case Group():
            return {key: anything(each, dice) for key, each in declared.fields.items() if dice.random() < 0.6}
        case Rows():
            return [anything(declared.item, dice) for _ in range(dice.randint(0, 3))]
        case Several():
            return dice.sample(list(declared.options), dice.choice([0, 1, min(3, len(declared.options))]))
        case Choice():
            return dice.choice([*declared.options, None])
        case Flag():
            return dice.random() < 0.5
        case Number():
            return dice.choice([declared.least, declared.most, dice.randint(declared.least, declared.most)])
        case Text(multiline=True):
            return dice.choice(["\n", "\n\n"]).join(dice.sample(PROSE, dice.randint(0, 4)))
        case Text():
            return dice.choice(NAMES)
    return "1d6 + 2"


def some_values(fields, dice):
    values = {}
    for key, declared in fields.items():
        values[key] = declared.clean(declared.suggested) if key not in ("name", "kit") else []
        for _ in range(5 if key == "name" else dice.randint(0, 3)):
            with suppress(Invalid):
                values[key] = declared.clean(anything(declared, dice))
    return values


@pytest.fixture(params=SHEET_SYSTEMS)
def editor(request, community, gm):
    system = use_system(community, request.param)
    for name in NAMES:
        make_entry(
            gm,
            **POTION
            | {"name": name, "healing": [], "text": "A thing.", "kind": next(iter(system.catalog.kinds))},
        )
    return Editor(gm, npc=True)


def contents(editor):
    dice = random.Random(editor.system.key)
    return [editor.content(some_values(editor.fields, dice)) for _ in range(SHEETS)]


def test_forum_text_reads_back_equal_and_without_a_warning(editor, community):
    for number, content in enumerate(contents(editor)):
        character = Character(community=community, npc=number % 2 == 0)
        character.approved = Version(status=ReviewStatus.APPROVED, **vars(content))
        for text in forum_texts(character, kit.holdings(community, content.kit)).values():
            parsed = read_pasted(editor, text)
            assert (editor.content(parsed.values), parsed.left_out, parsed.assumed) == (content, [], []), text


def test_a_profile_reads_back_equal_from_every_text_and_from_the_file(editor, community, gm):
    fields = [("Age", False), ("Links | more", False), ("Life story", True), ("Looks", True)]
    staff.define_profile(community, profiles.extended([], fields), approval=False)
    community.dialect, editor = "html", Editor(gm, npc=False, as_gm=True)
    for content in contents(editor)[:8]:
        content.profile["lifestory"] = "Looks:\nplain\n\nOther details:\nDescription:\nAge: 3"
        character = Character(community=community)
        character.approved = Version(status=ReviewStatus.APPROVED, **vars(content))
        for text in forum_texts(character, kit.holdings(community, content.kit)).values():
            assert editor.content(read_pasted(editor, text).values) == content, text
        assert editor.content(read_sheet(editor, write_sheet(community, content)).values) == content


def test_a_sheets_file_reads_back_equal(editor, community):
    for content in contents(editor):
        assert editor.content(read_sheet(editor, write_sheet(community, content)).values) == content


def test_a_bestiarys_table_reads_back_equal(editor, monkeypatch):
    monkeypatch.setattr(editor, "rule_problems", lambda values: [])  # random sheets are seldom legal
    npcs = list({content.name: content for content in contents(editor)}.values())
    assert read_npcs(editor, b"".join(write_npcs(editor, npcs))).npcs == npcs


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_a_catalogs_file_reads_back_equal(key):
    system, dice = system_for(key), random.Random(key)
    fields, entries = ability_fields(system), []
    for number, example in enumerate(list(system.catalog.examples()) * 30):
        changed = {each: anything(fields[each], dice) for each in dice.sample(list(fields), 3)}
        with suppress(Invalid):
            ability = read_ability(system, example | changed | {"name": f"{dice.choice(NAMES)} {number}"})
            entries.append(CatalogEntry(definition=stored.plain(ability), secret=number % 2 == 0))
    assert len(entries) > 10
    found, _ = read_catalog(system, write_catalog(system, entries))
    assert [(each.ability, each.secret) for each in found] == [
        (each.ability, each.secret) for each in entries
    ]


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_a_players_own_text_draws_no_warning_but_for_what_a_gm_sets(key, community, player, gm):
    entrant = next(each for each in demo_entrants(use_system(community, key)) if not each.npc)
    character = make_character(player, entrant.name, entrant.sheet, gm=gm)
    for text in forum_texts(character, []).values():
        assert {why for _, why in read_pasted(Editor(player, npc=False), text).left_out} <= {
            "only a GM sets this"
        }


def test_beatas_text_gives_sp_and_hp(community, player):
    use_system(community, "beata")
    character = make_character(player, sheet={"gift": 1, "martial": 5, "endurance": 1})
    assert "SP 900 · HP " in forum_texts(character, [])["plain"]
