from fractions import Fraction

import pytest
from django import forms
from hypothesis import given
from hypothesis import strategies as st

from pbpsite.rules.inputs.fields import Choice, Flag, Group, Number, Rows, Several, Text, options
from pbpsite.rules.problems import Problem, Refusal
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.declared.controls import GroupedChoice, OptionGroup
from tests.look.page import Page
from tests.look.posting import post_data
from tests.look.specimen import FIELDS, FILLED


def resent(changes=(), **details):
    page = Page(DeclaredForm(FIELDS, initial=FILLED, **details))
    return DeclaredForm(FIELDS, page.send(changes), FILLED, **details)


@pytest.mark.parametrize("details", [{}, {"staff": True}, {"prefix": "a-b"}])
def test_a_form_sent_untouched_gives_back_its_values(details):
    form = resent(**details)
    assert form.is_valid(), form.errors
    assert form.values == FILLED


def test_a_new_form_needs_only_what_has_no_default():
    form = DeclaredForm(FIELDS, Page(DeclaredForm(FIELDS)).send({"name": "Ash"}))
    assert form.is_valid(), form.errors
    assert (form.values["familiar"], form.values["weapons"], form.values["lethal"]) == (None, [], True)


def test_every_problem_shows_at_once_beside_its_field_and_the_input_is_kept():
    form = resent({"name": "", "strength": "lots", "weapons-1-runes-0-power": "100"})
    assert set(form.errors) == {"name", "strength", "weapons-1-runes-0-power"}
    wrong = {box["name"]: box.get("value", "") for box in Page(form).all("input") if "aria-invalid" in box}
    assert wrong == {"name": "", "strength": "lots", "weapons-1-runes-0-power": "100"}


def test_adding_a_row_saves_nothing_and_scolds_nobody():
    form = resent({"name": "", "add-row": "weapons-0-runes"})
    assert not form.is_valid()
    assert not form.errors
    assert "weapons-0-runes-0-power" in Page(form).send()


def test_removing_a_row_moves_the_next_one_up_with_what_staff_gave_it():
    sent = Page(resent({"remove-row": "weapons-0"})).send()
    assert DeclaredForm(FIELDS, sent, FILLED).values["weapons"] == FILLED["weapons"][1:]


def test_a_full_list_takes_no_more_rows():
    fields = {"tags": Rows("Tags", Text("Tag"), most=1)}
    form = DeclaredForm(fields, {"tags-0": "a", "add-row": "tags"})
    assert form.typed == {"tags": ["a"]}
    assert "Add tag" not in Page(form).html


def test_too_many_rows_are_refused_not_cut_off():
    form = DeclaredForm({"tags": Rows("Tags", Text("Tag"), most=1)}, post_data({"tags": ["a", "b", "c"]}))
    assert form.errors == {"tags": ["Tags: at most 1 tag."]}
    assert form.typed == {"tags": ["a", "b", "c"]}


def test_enter_presses_neither_add_nor_remove():
    assert "name" not in Page(DeclaredForm(FIELDS, initial=FILLED)).all("button")[0]


def test_an_optional_group_can_be_cleared():
    sent = Page(resent({"remove-row": "familiar"})).send()
    assert DeclaredForm(FIELDS, sent, FILLED).values["familiar"] is None


def test_an_only_option_or_a_default_does_not_switch_an_optional_group_on():
    inner = {
        "kind": Choice("Kind", options(["Owl"])),
        "size": Group("Size", {"span": Number("Span", default=2)}),
    }
    fields = {"pet": Group("Pet", inner, optional=True)}
    assert DeclaredForm(fields, Page(DeclaredForm(fields)).send()).values == {"pet": None}


@pytest.mark.parametrize(("staff", "tickets", "blessing"), [(False, 1, 3), (True, 9, 9)])
def test_only_staff_change_staff_fields(staff, tickets, blessing):
    values = resent({"tickets": "9", "weapons-1-blessing": "9"}, staff=staff).values
    assert (values["tickets"], values["weapons"][1]["blessing"]) == (tickets, blessing)


def test_copying_a_row_does_not_copy_what_staff_gave_it():
    assert [weapon["blessing"] for weapon in resent({"weapons-2-name": "Bow"}).values["weapons"]] == [0, 3, 0]


def test_a_checks_problem_finds_its_row_past_empty_ones():
    fields = {"tags": Rows("Tags", Text("Tag"))}
    form = DeclaredForm(
        fields, {"tags-0": "", "tags-1": "b"}, check=lambda _: [Problem(("tags", 0), "Taken.")]
    )
    assert [box.get("value", "") for box in Page(form).all("input") if "aria-invalid" in box] == ["b"]


@pytest.mark.parametrize("path", [(), ("unknown",), ("weapons", 7, "name"), ("name", "deeper"), ("tickets",)])
def test_no_problem_goes_unshown(path):
    form = resent(check=lambda _: [Problem(path, "Not so.")])
    assert not form.is_valid()
    assert Page(form).html.count("Not so.") == 1


def test_a_later_refusal_is_shown():
    form = resent()
    assert form.is_valid()
    form.refuse(Refusal("It is not your turn."))
    assert "It is not your turn." in Page(form).html


def test_a_preview_has_values_but_is_never_valid():
    form = resent({"preview": "1", "strength": "7", "name": ""})
    assert not form.is_valid()
    assert form.values["strength"] == 7
    assert [problem.path for problem in form.problems] == [("name",)]


def test_an_only_option_is_settled():
    fields = {"target": Several("Target", {"f2": "Birch"}, least=1, most=1)}
    page = Page(DeclaredForm(fields))
    assert [box["type"] for box in page.all("input")] == ["hidden"]
    assert DeclaredForm(fields, page.send()).values == {"target": ["f2"]}


def test_an_option_that_was_withdrawn_is_not_swapped_in_silence():
    fields = {"item": Choice("Item", options(["Rope"]))}
    assert not DeclaredForm(fields, Page(DeclaredForm(fields, initial={"item": "Lamp"})).send()).is_valid()


def test_a_barred_option_shows_its_reason():
    fields = {"target": Choice("Target", {"a": "Ash"}, barred={"b": "Birch is out of reach."})}
    assert "Birch is out of reach." in Page(DeclaredForm(fields)).html


def test_unticking_a_box_beats_its_default():
    assert DeclaredForm({"lethal": Flag("Lethal", default=True)}, {}).values == {"lethal": False}


@pytest.mark.parametrize(("stored", "shown"), [("5/2", "2.5"), (Fraction(1, 3), "1/3"), (10, "10")])
def test_fractions_are_shown_exactly(stored, shown):
    assert DeclaredForm({"x": Number("X", fractional=True)}, initial={"x": stored}).typed == {"x": shown}


def test_a_fold_opens_only_when_it_holds_something_to_see():
    fields = {"bonus": Number("Bonus", default=0, advanced=True)}
    assert "open" not in Page(DeclaredForm(fields)).all("details")[0]
    assert "open" in Page(DeclaredForm(fields, {"bonus": "x"})).all("details")[0]


def test_forms_on_one_page_share_no_ids():
    pages = [Page(DeclaredForm(FIELDS, initial=FILLED, auto_id=f"{name}-%s")) for name in "ab"]
    ids = [attrs["id"] for page in pages for _, attrs in page.tags if "id" in attrs]
    assert len(ids) == len(set(ids)) > 20


def test_ordinary_fields_stand_beside_declared_ones():
    class Correction(DeclaredForm):
        reason = forms.CharField()
        trailing = ("reason",)

    form = Correction({"hp": Number("HP")}, {"hp": "4", "reason": "Typo"})
    assert form.is_valid()
    assert (form.values, form.cleaned_data) == ({"hp": 4}, {"reason": "Typo"})
    assert [box["name"] for box in Page(form).all("input")] == ["hp", "reason"]


@given(st.data())
def test_whatever_is_typed_stays_text(data):
    names = sorted({name for name, _ in Page(DeclaredForm(FIELDS, initial=FILLED)).pairs} | {"add-row"})
    junk = st.text().map(lambda text: f'{text}"></textarea><script>')
    form = resent(data.draw(st.dictionaries(st.sampled_from(names), junk)))
    assert not Page(form).all("script")


TURN = {
    "way": Choice("Way", {"n": "North", "s: far": "South"}),
    "pace": Choice("Pace", {"run": "Run"}, optional=True, blank_label="As before"),
}
ROUTE = {"route": Rows("Route", Group("Leg", TURN), most=2, steps=True)}


def test_a_step_is_added_with_the_option_that_was_pressed():
    page = Page(DeclaredForm(ROUTE, {"route-0-way": "n", "add-row": "route:s: far"}))
    assert DeclaredForm(ROUTE, page.send()).values["route"] == [
        {"way": "n", "pace": None},
        {"way": "s: far", "pace": None},
    ]
    assert "As before" in page.html
    assert "add-row" not in page.html


def test_a_step_that_is_not_on_offer_is_refused_beside_its_menu():
    form = DeclaredForm(ROUTE, {"route-0-way": "up"})
    assert set(form.errors) == {"route-0-way"}
    assert "Way cannot be “up”" in Page(form).html


def test_a_new_row_holds_what_is_suggested_and_still_counts_as_empty():
    spell = {"name": Text("Name"), "most": Number("Most", suggested=1, optional=True)}
    fields = {"spells": Rows("Spells", Group("Spell", spell, optional=True))}
    page = Page(DeclaredForm(fields, {"add-row": "spells"}))
    assert DeclaredForm(fields, page.send()).values == {"spells": []}
    assert DeclaredForm(fields, page.send({"spells-0-name": "Ember"})).values["spells"][0]["most"] == 1
    unlimited = {"spells": [{"name": "Storm", "most": None}]}
    assert DeclaredForm(fields, Page(DeclaredForm(fields, initial=unlimited)).send()).values == unlimited


def test_a_zero_is_an_empty_box_and_sending_it_changes_nothing():
    fields = {"bonus": Number("Bonus", default=0, advanced=True)}
    page = Page(DeclaredForm(fields))
    assert [(box.get("value", ""), box["placeholder"]) for box in page.all("input")] == [("", "0")]
    form = DeclaredForm(fields, page.send())
    assert form.values == {"bonus": 0}
    assert "open" not in Page(form).all("details")[0]


def test_a_zero_that_is_not_the_default_stays_in_its_box():
    form = DeclaredForm({"cost": Number("Cost", default=25)}, initial={"cost": 0})
    assert Page(form).send()["cost"] == "0"


def test_text_a_little_too_long_is_kept_but_a_flood_is_not_drawn_again():
    fields = {key: Text(key, 100_000, multiline=True) for key in "abc"}
    sent = {"a": "a" * 110_000, "b": '"' * 200_000, "c": "The end"}
    assert Page(DeclaredForm(fields, sent)).send().dict() == sent | {"b": ""}


def test_a_long_menu_is_drawn_whole_only_in_a_row_that_has_no_option_yet():
    entries = {f"e{number}": f"Entry {number}" for number in range(200)}
    menu = GroupedChoice("Entry", entries, [OptionGroup("Items", list(entries))], {"gone": "Old lamp"})
    fields = {"kit": Rows("Kit", Group("Item", {"entry": menu}, optional=True))}
    page = Page(DeclaredForm(fields, {"kit-0-entry": "e7", "kit-1-entry": "gone", "add-row": "kit"}))
    assert len(page.all("option")) == 1 + 1 + 201
    assert "Old lamp (not available)" in page.html
    assert [page.send()[f"kit-{row}-entry"] for row in range(3)] == ["e7", "gone", ""]
