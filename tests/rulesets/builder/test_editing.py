"""Changing a draft: mistakes, renaming, arranging, and two owners at once."""

import pytest

from characters.models import CatalogEntry
from pbpsite.rulesets.models import Draft
from tests.characters.cast import make_entry
from tests.look.page import Page
from tests.rulesets.builder.conftest import HOME, draft


def steps(key="strike"):
    return next(action for action in draft().actions if action.key == key).steps


def reading(tab, name, text):
    sent = Page(tab.html[tab.html.index('id="part"') :]).send({name: text, "preview": name})
    return tab._show(tab.client.post(tab.address, dict(sent.lists()))).text


def test_an_action_is_read_back_as_sentences(tab):
    assert "Heal the target by 1d8 + Bonus(Wits), even if out." in tab.edit("actions/mend").text
    assert "It costs 1 Slots." in tab.edit("actions").text


def test_a_mistake_is_named_beside_its_field_and_what_was_typed_stays(tab):
    tab.edit("derived/_new").save(label="Reach", formula="Mihgt + 1")
    assert "Might" in tab.error("formula")
    assert (tab.value("label"), tab.value("formula"), len(draft().derived)) == ("Reach", "Mihgt + 1", 4)


def test_an_unfinished_part_can_be_kept_and_holds_up_only_the_bench(tab):
    tab.edit("derived/_new").save(label="Reach", formula="Height + 1").press("Save it unfinished")
    assert "Derived values › Reach:" in tab.open("bench/").text
    tab.edit("sheet/_new", "number").save(label="Height")
    assert "To put right" not in tab.open().text


@pytest.mark.parametrize("label", ["Wits", "target", "hp"])
def test_a_name_that_is_taken_is_never_saved(tab, label):
    tab.edit("sheet/might").save(label=label)
    assert "confused" in tab.error("label")
    assert "Save it unfinished" not in tab.text
    assert draft().sheet[1].label == "Might"


def test_formulas_follow_a_new_name_even_while_the_draft_has_faults(tab):
    tab.edit("derived/_new").save(label="Reach", formula="Height").press("Save it unfinished")
    tab.edit("sheet/wits").save(label="Sp. Atk")
    assert (steps("mend")[0].amount, draft().sheet[4].key) == ('1d8 + Bonus("Sp. Atk")', "wits")


def test_a_formula_on_the_same_form_follows_too(tab):
    tab.edit("derived/bonus").save(label="Mod", takes="Stat")
    assert (draft().derived[0].formula, draft().order.by) == ("floor((Stat - 10) / 2)", "1d20 + Mod(Agility)")


def test_a_copied_step_or_action_renames_only_its_own_value(tab):
    tab.edit("actions").press("Duplicate Strike").follow("Strike 2").follow("Edit Step 1").save(name="Lunge")
    assert (steps()[1].when[:6], steps("strike_2")[1].when[:5]) == ("Attack", "Lunge")
    tab.edit("actions/strike").press("Duplicate Step 1").follow("Edit Step 2").save(name="Second")
    assert [steps()[0].name, steps()[1].name, steps()[2].when[:6]] == ["Attack", "Second", "Attack"]


def test_an_option_keeps_its_key_and_its_formulas_when_renamed(tab):
    tab.edit("sheet/_new", "choice").save(label="Class", more_options="Mage\r\nThief\tKnight")
    tab.edit("derived/_new").save(label="Magic", formula="Class = Mage")
    tab.edit("sheet/class").press("Save", {"options-0-label": "Wizard", "more_options": "Bard"})
    assert [each.key for each in draft().sheet[-1].options] == ["mage", "thief", "knight", "bard"]
    assert draft().derived[-1].formula == "Class = Wizard"


def test_a_step_can_become_another_kind(tab):
    tab.edit("actions/mend").follow("Edit Step 1")
    tab.follow("Deal damage").save()
    assert (steps("mend")[0].do, steps("mend")[0].revives) == ("damage", False)


@pytest.mark.parametrize(
    ("cells", "tenfold"),
    [
        ("Level\tReach\r\n1-4\t2\t\r\n5+\t3\t\r\n", 30),
        ("1-4\t2\n5+\t1,500", 15000),
        ("Table 3: reach\t\n\t\nLevel\tReach\n1-2\t2\n3-4\t\n5+\t3\nTotal\t5", 30),
        ("\tReach by level\n\t1-4\t2\n\t5+\t3", 30),
        ("1-4;2\n5+;0,5", 5),
        ('"1-4","2"\n"5+","3"', 30),
        ("| Level | Reach |\n|---|--:|\n| 1-4 | 2 |\n| 5+ | 3 |", 30),
    ],
)
def test_a_table_is_pasted_from_a_spreadsheet_or_a_post(tab, cells, tenfold):
    tab.edit("tables/_new").save(label="Reach", cells=cells)
    assert reading(tab.edit("derived/_new"), "formula", "Reach(Level + 3) * 10").endswith(f"= {tenfold}")


def test_parts_move_by_what_they_are_and_not_by_where_they_were(tab, other_tab):
    tab.edit("actions/blast")
    other_tab.edit("actions/blast").press("Move Step 1 down")
    tab.press("Move Step 1 down")
    assert [step.name for step in steps("blast")[:3]] == ["Difficulty", "Save", "Flames"]


def test_removing_what_is_in_use_says_where(tab):
    tab.edit("derived/_new").save(label="Spare", formula="Slotz").press("Save it unfinished")
    assert "Spare" not in tab.edit("pools").follow("Remove Slots").text
    assert "Actions › Blast Actions › Mend" in tab.text
    assert "Actions › Blast:" in tab.press("Remove it anyway").open().text


def test_what_was_changed_meanwhile_is_not_removed_unseen(tab, other_tab):
    tab.edit("checks").follow("Remove Grit")
    other_tab.edit("checks/grit").save(roll="2d10")
    assert "Someone has changed" in tab.press("Remove").text
    assert len(draft().checks) == 4


def test_two_owners_changes_to_one_step_merge_and_a_clash_is_shown(tab, other_tab):
    for each in (tab, other_tab):
        each.edit("actions/mend").follow("Edit Step 1")
    other_tab.save(amount="2d8")
    tab.save(when="Level > 1", amount="3d8")
    assert "2d8" in tab.error("amount")
    assert steps("mend")[0].amount == "2d8"
    tab.save(amount="2d8")
    assert (steps("mend")[0].amount, steps("mend")[0].when) == ("2d8", "Level > 1")


def test_an_edit_to_a_removed_step_lands_on_no_other(tab, other_tab):
    tab.edit("actions/blast").follow("Edit Step 2")
    other_tab.edit("actions/blast").follow("Remove Step 2").press("Remove it anyway")
    assert "save yours as a new one" in tab.save(amount="15").text
    assert steps("blast")[1].amount == "1d20 + Bonus(target.Agility)"
    tab.save()
    assert (steps("blast")[-1].name, steps("blast")[-1].amount) == ("Difficulty", "15")


def test_what_was_typed_in_a_removed_action_can_be_copied(tab, other_tab):
    tab.edit("actions/mend").follow("Edit Step 1")
    other_tab.edit("actions").follow("Remove Mend").press("Remove")
    assert "7d7" in tab.save(amount="7d7").text
    assert len(draft().actions) == 3


def test_a_formula_box_offers_only_the_names_that_mean_something_there(tab):
    def offered(address, kind=""):
        return tab.edit(address, kind).text.partition("Names that a formula can use here")[2]

    assert all(name in offered("actions/strike/steps/_new", "damage") for name in ("Attack", "weapon.Dice"))
    assert "target.Guard" in offered("actions/blast/steps/_new", "damage")
    assert "weapon.Dice" not in offered("actions/blast/steps/_new", "damage")
    assert "target." not in offered("actions/brace/steps/_new", "say") + offered("pools/hp")


@pytest.mark.parametrize(
    ("address", "name", "text", "said"),
    [
        ("pools/hp", "most", "level*grit", "Reads as Level × Grit For Hedda: "),
        ("pools/hp", "most", "level*grit", "= 28"),
        ("pools/hp", "most", "1d6", "No dice can be rolled here."),
        ("pools/hp", "most", "target.Guard", "has no meaning here"),
        ("actions/strike/steps/_new", "amount", "target.guard + 1", "For Hedda against Pell"),
        ("limits/_new", "message", "Only {Might + 1}.", "Only 17."),
    ],
)
def test_a_formula_is_read_as_it_is_typed_and_nothing_is_saved(tab, address, name, text, said):
    assert said in reading(tab.edit(address), name, text)
    assert Draft.objects.get().revision == 0


def test_levels_can_be_named_and_taken_away(tab):
    tab.edit("levels").press("ranks").press("Save", {"field": "level", "ranks-0-label": "Novice"})
    assert draft().levels.ranks[0].label == "Novice"
    tab.edit("levels").follow("Have no levels").press("Remove")
    assert draft().levels is None


@pytest.mark.parametrize(
    "name", ["sheet/might", "pools/hp", "derived/bonus", "sheet/weapons", "tables/slots_by_level"]
)
def test_every_page_opens_after_something_in_use_is_removed(tab, name):
    tab.open(f"remove/{name}/").press("Remove it anyway")
    for address in (
        "actions",
        "limits",
        "derived",
        "pools/slots",
        "order",
        "conditions",
        "samples",
        "checks/wits",
    ):
        tab.edit(address)
    assert "Step 5" in tab.edit("actions/strike").follow("Edit Step 5").text


@pytest.mark.parametrize("address", ["edit/format/", "edit/steps/", "edit/name/x/"])
def test_an_address_that_names_no_list_is_not_found(tab, address):
    assert tab.client.get(HOME + address).status_code == 404


@pytest.mark.parametrize("address", ["", "questions/", "edit/basics/", "remove/pools/hp/", "bench/fight/"])
def test_a_gm_neither_sees_nor_changes_the_draft(tab, gm_client, address):
    assert gm_client.get(HOME + address).status_code == 403
    assert gm_client.post(HOME + address, {"name": "Mine"}).status_code in (403, 405)


def test_a_row_typed_without_its_bar_is_refused_and_not_taken_for_a_title(tab):
    assert "needs two cells" in tab.edit("tables/_new").save(label="Reach", cells="1-4 2\n5+ | 3").error(
        "cells"
    )


def test_a_table_whose_values_were_left_behind_is_refused(tab):
    assert "No row has a value" in tab.edit("tables/_new").save(label="Reach", cells="1-4\n5+").error("cells")


def test_options_may_be_typed_on_one_line_and_one_called_total_keeps_its_row(tab):
    tab.edit("sheet/_new", "choice").save(label="Cover", more_options="Half, Total")
    tab.edit("tables/_new").save(
        label="Shelter", by="choice", cells="Cover\tBonus\nHalf\t2\nTotal\t9\nSum\t11"
    )
    assert "As it was last saved CoverBonusHalf2Total9 " in tab.edit("tables/shelter").text


def test_a_chart_may_have_a_title_and_totals(tab):
    tab.edit("sheet/_new", "choice").save(label="Element", more_options="Fire\nIce")
    cells = "Chart 1\t\t\n\tFire\tIce\nFire\t1\t2\nIce\t0\t1\nTotal\t1\t3"
    assert "Saved" in tab.edit("tables/_new").save(label="Chart", by="two_choices", cells=cells).text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("=2 * 3", "= 6"),
        ("2 x Might", "write *."),
        ("VLOOKUP(Level, Slots)", "as in Slots(Level)."),
        ("Stat", "weapon.Stat."),
    ],
)
def test_a_spreadsheets_habits_are_understood_or_answered(tab, typed, said):
    assert reading(tab.edit("actions/strike/steps/_new", "damage"), "amount", typed).endswith(said)


def test_a_list_loses_its_columns_only_once_the_owner_agrees(tab):
    def columns():
        return next(each for each in draft().sheet if each.key == "weapons").columns

    assert "no place for Dice, Stat" in tab.edit("sheet/weapons", "text").save().text
    assert columns()
    tab.save(drop="on")
    assert not columns()


@pytest.mark.parametrize(
    ("address", "kind", "values"), [("sheet/_new", "number", {}), ("pools/_new", "", {"most": "3"})]
)
def test_a_renamed_parts_old_name_can_be_given_to_another(address, kind, values, tab):
    tab.edit("sheet/might").save(label="Power")
    tab.edit("derived/_new").save(label="Lift", formula="might * 2")
    tab.edit(address, kind).save(label="Might", **values)
    tab.edit("derived/_new").save(label="Push", formula="Might + 1")
    tab.edit("sheet/might").save(label="Brawn")
    assert [each.formula for each in draft().derived[-2:]] == ["Brawn * 2", "Might + 1"]
    assert Draft.objects.get().build()


def test_two_stats_can_swap_names(tab):
    tab.edit("derived/_new").save(label="Lift", formula="Might - Wits")
    for key, label in (("might", "Spare"), ("wits", "Might"), ("might", "Wits")):
        tab.edit(f"sheet/{key}").save(label=label)
    assert draft().derived[-1].formula == "Wits - Might"


def test_an_option_whose_old_name_is_reused_keeps_its_row_in_a_table(tab):
    tab.edit("sheet/_new", "choice").save(label="Class", more_options="Mage, Thief")
    tab.edit("tables/_new").save(label="Spells", by="choice", cells="Mage | 3\nThief | 1")
    tab.edit("sheet/class").press("Save", {"options-0-label": "Wizard", "more_options": "Mage"})
    tab.edit("sheet/class").press("Save", {"options-0-label": "Warlock"})
    spells = Draft.objects.get().build().program.names.look_ups["spells"]
    assert [str(spells.find(key)) for key in ("mage", "thief", "mage_2")] == ["3", "1", "0"]


def test_a_catalog_amount_follows_its_stat_when_the_old_name_is_reused(tab, owner):
    owner.community.refresh_from_db()
    entry = make_entry(
        owner, name="Slam", targets="enemy", damage=[{"amount": "2*Might - target.Might + Wits"}]
    )
    tab.edit("sheet/might").save(label="Raw power")
    tab.edit("sheet/_new", "number").save(label="Might")
    tab.open("/c/arena/rules/publish/").press("Publish version 2")
    entry = CatalogEntry.objects.get(pk=entry.pk)
    assert (entry.is_approved, entry.ability.damage[0].amount) == (
        True,
        "2*Raw power - target.Raw power + Wits",
    )


def test_a_stats_roll_button_takes_its_new_name(tab):
    tab.edit("sheet/might").save(label="Brawn")
    assert (draft().checks[0].label, draft().checks[0].roll) == ("Brawn", "1d20 + Bonus(Brawn)")
