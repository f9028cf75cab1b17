"""From a few answers to a playable game."""

import pytest

from pbpsite.communities.models import Community
from pbpsite.rulesets.builder.first_run.proposals import propose
from pbpsite.rulesets.models import Draft
from tests.characters.cast import make_character
from tests.rules.table import Table, entrant
from tests.rulesets.builder.conftest import draft

SHEET = """[b]Name:[/b] Wren
[b]Class:[/b] Knight / Mage
[u]Stats[/u]
[b]Strength:[/b] 4 [b]Agility:[/b] +2
HP: 30/30
Mana: 8/12
Weapon: 1d8+1
[b]Inventory[/b]
[list][*]Rope[*]Potion 2[/list]
History: Born in 3 villages."""


def test_a_pasted_sheet_proposes_its_fields_and_pools():
    found = propose(SHEET)
    assert [(each.label, each.kind) for each in found.fields] == [
        ("Class", "choice"),
        ("Strength", "number"),
        ("Agility", "number"),
        ("Max HP", "number"),
        ("Max Mana", "number"),
        ("Weapon", "dice"),
        ("Inventory", "list"),
        ("History", "text"),
    ]
    assert found.values == {"strength": 4, "agility": 2, "max_hp": 30, "max_mana": 12, "weapon": "1d8+1"}
    assert list(found.pools) == ["HP", "Mana"]


@pytest.mark.parametrize(
    "text",
    [
        "Str, Dex and Wits",
        "Str\r\nDex\r\nWits",
        "- Str\n- Dex\n- Wits",
        "Str\tDex\tWits",
        "Str:\nDex:\nWits:",
        "Str 2, Dex 1, Wits 3",
        "Stats: Str 2 Dex 1 Wits 3",
        "Stats:\n- Str: 2\n- Dex: 1\n- Wits: 3",
        "Str: 1-10\nDex: 1–10\nWits: 1 to 10",
        "Str\tDex\tWits\n2\t1\t3",
        "Str,Dex,Wits\n2,1,3",
        '"Str";"Dex";"Wits"\n"";"1.0";"1,200"',
        "| Stat | Value |\n|---|---|\n| Str | 2 |\n| Dex | 1 |\n| **Wits** | 3 |",
        "[table][tr][td]Str[/td][td]Dex[/td][td]Wits[/td][/tr][tr][td]2[/td][td]1[/td][td]3[/td][/tr][/table]",
    ],
)
def test_stats_are_found_however_they_are_laid_out(text):
    assert [(each.label, each.kind) for each in propose(text).fields] == [
        (label, "number") for label in ("Str", "Dex", "Wits")
    ]


def answer(tab, **answers):
    tab.open("questions/").press("Next", {"stats": "Might, Guard, Armour"})
    return tab.press("Make my game", {"kind": "joining", "most": "10 + Might"} | answers)


@pytest.mark.parametrize(
    ("answers", "miss", "hit"),
    [
        ({"attack": "over", "roll": "1d20 + Might", "against": "10 + Guard"}, [11], [12]),
        ({"attack": "opposed", "roll": "1d6 + Might", "against": "1d6 + Guard"}, [3, 1], [4, 1]),
        ({"attack": "under", "roll": "1d100", "against": "Might * 10"}, [31], [30]),
    ],
)
def test_the_answers_give_the_game_that_they_describe(tab, answers, miss, hit):
    assert "ready to try" in answer(tab, damage="1d6 + Might", armour="Armour", **answers).text
    system = Draft.objects.get().build()
    table = Table(system, entrant(system, "Al", "A", might=3), entrant(system, "Bo", "B", guard=5, armour=2))
    table.do("Al", "attack", *miss).do("Bo", "pass").do("Al", "attack", *hit, 4)
    assert table["Bo"].pools["hp"].now == 10 - (4 + 3 - 2)


def test_a_pasted_sheet_and_the_usual_answers_are_enough(tab):
    tab.open("questions/").press("Next", {"stats": SHEET}).press("Make my game")
    assert [(each.label, each.most) for each in draft().pools] == [("HP", "Max HP"), ("Mana", "Max Mana")]
    assert [each.label for each in draft().checks] == ["Strength", "Agility"]
    assert "Rowan" in tab.text


def test_stats_take_the_range_that_is_given_and_damage_can_be_the_margin(tab):
    margin = {"attack": "opposed", "against": "1d20", "damage": "Attack roll - Defence roll"}
    assert "Reads as Attack roll - Defence roll" in answer(tab, lowest="5", highest="4", **margin).text
    assert "below the lowest" in tab.error("highest")
    assert "Might 50" in tab.press("Make my game", {"highest": "95"}).text


def test_players_can_be_left_to_do_the_sums(tab):
    answer(tab, attack="sums", roll="", damage="")
    assert (draft().open_table, draft().actions) == (True, [])


@pytest.mark.parametrize(
    ("name", "text"),
    [("against", "10 + Gaurd"), ("most", "1d6"), ("pool", "Might"), ("damage", ""), ("die", "7")],
)
def test_a_mistake_is_shown_beside_the_answer_that_made_it(tab, name, text):
    answer(tab, **{name: text})
    assert tab.error(name)
    assert (tab.value(name), draft().name) == (text, "Skirmish")


def test_the_questions_do_not_replace_a_change_made_meanwhile_unasked(tab, other_tab):
    tab.open("questions/").press("Next", {"stats": "Might"})
    other_tab.edit("basics").save(name="Ours")
    assert "has changed" in tab.press("Make my game").text
    assert draft().name == "Ours"


def test_setting_up_our_own_rules_leads_to_the_questions(tab):
    tab.open("/c/new/").follow("Set up our own rules").press(
        "Create community", {"name": "Vale", "slug": "vale"}
    )
    assert tab.address == "/c/vale/rules/draft/questions/"


def test_options_in_brackets_are_proposed_as_a_choice():
    (rank,) = propose("[b]Rank:[/b] (Kit, Apprentice or Warrior)").fields
    assert [each.label for each in rank.options] == ["Kit", "Apprentice", "Warrior"]


def found_by_questions(tab):
    tab.open("/c/new/?system=questions").press("Create community", {"name": "Vale"})
    tab.press("Next", {"stats": "Might"}).press("Make my game")
    return Community.objects.get(slug="vale")


def test_the_first_rules_are_version_1_and_are_compared_with_nothing(tab):
    vale = found_by_questions(tab)
    assert "Finish your rules" in tab.open("/c/vale/").text
    assert "stand in" in tab.open("/c/vale/rules/").text
    page = tab.open("/c/vale/rules/publish/").text
    assert "Might" in page
    assert not any(word in page for word in ("Open table", "Spirit", "What changes", "Discard"))
    assert "Finish your rules" not in tab.press("Publish the rules").text
    assert [(each.number, each.system.name) for each in vale.editions.all()] == [(1, "Vale")]


def test_a_stand_in_that_was_played_by_stays_on_the_record(tab):
    vale = found_by_questions(tab)
    make_character(vale.members.get(), "Early")
    tab.open("/c/vale/rules/publish/").press("Publish the rules")
    assert [each.system.name for each in vale.editions.order_by("number")] == ["Open table", "Vale"]


def test_the_stand_in_itself_can_be_published(tab):
    tab.open("/c/new/?system=questions").press("Create community", {"name": "Vale"})
    assert (
        "Version 1 of your rules is published"
        in tab.open("/c/vale/rules/publish/").press("Publish the rules").text
    )
