"""Everything that a file can say can be made through the forms."""

import pytest
from msgspec import structs

from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Group, Rows
from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rulesets import services
from pbpsite.rulesets.builder.draft import spots
from pbpsite.rulesets.builder.draft.sections import INNER, SECTIONS
from pbpsite.rulesets.models import Draft
from tests.look.page import Page
from tests.rules.own import test_starters as worked
from tests.rulesets.builder.conftest import draft

# Named parts come before the formulas that name them.
LISTS = ["sheet", "tables", "derived", "pools", "conditions", "shared", "questions", "actions", "limits"]
SCENARIOS = {
    "skirmish": [
        worked.test_a_natural_20_doubles_the_dice_and_not_what_is_added_to_them,
        worked.test_against_a_brace_the_lower_die_is_the_natural_one,
        worked.test_a_new_burning_replaces_the_old_and_burns_twice_more,
    ],
    "moves": [
        worked.test_a_weak_hit_deals_no_less_than_nothing_and_draws_a_blow,
        worked.test_a_second_aid_adds_nothing_and_aid_is_spent_by_any_2d6,
    ],
    "percentile": [
        worked.test_each_earlier_dodge_costs_20_and_a_hopeless_one_still_rolls,
        worked.test_a_telling_blow_is_doubled_before_armour_and_odds_assume_that_it_is_taken,
    ],
    "creatures": [worked.test_a_choice_shows_nowhere_until_all_have_chosen],
}


def typed_in(tab, values, prefix=""):
    """Presses Add for each row, and returns what is to be typed in each box."""
    typed = {}
    for key, value in values.items():
        if key == "options":
            typed["more_options"] = "\n".join(option["label"] for option in value)
        elif isinstance(value, dict):
            typed |= typed_in(tab, value, f"{prefix}{key}-")
        elif isinstance(value, list) and key != "stats":
            for index, row in enumerate(value):
                typed |= typed_in(tab.press(f"{prefix}{key}"), row, f"{prefix}{key}-{index}-")
        else:
            typed[prefix + key] = value
    return typed


def add(tab, address, part):
    """A key is never typed. A formula may name a value that a step not yet made will give."""
    fields = spots.find(draft(), address)[0].fields
    usual = {key: field.default for key, field in fields.items()}
    values = {
        key: each for key, each in part.items() if key not in ("key", *INNER) and each != usual.get(key)
    }
    has_kinds = address.endswith(("sheet", "columns", "steps"))
    kind = values.pop("do", None) or values.pop("kind", "number") if has_kinds else ""
    tab.edit(f"{address}/_new", kind).press("Save", typed_in(tab, values))
    if "Save it unfinished" in tab.text:
        tab.press("Save it unfinished")
    assert "Saved in the draft" in tab.text


def add_inner(tab, address, part):
    for name in INNER.keys() & part.keys():
        for row in part[name]:
            add(tab, f"{address}/{part['key']}/{name}", row)
            add_inner(tab, f"{address}/{part['key']}/{name}", row)


def rebuild(tab, wanted):
    tab.open("questions/").press("Start from nothing instead")
    assert not draft().sheet
    tab.edit("basics").save(**{key: wanted[key] for key in wanted.keys() - {"format", *SECTIONS}})
    for name in (*LISTS, "checks", "words"):
        for part in wanted.get(name, []):
            add(tab, name, part)
            if name == "sheet":
                add_inner(tab, name, part)
    for name in LISTS[1:]:
        for part in wanted.get(name, []):
            add_inner(tab, name, part)
    for name in {"order", "levels"} & wanted.keys():
        tab.edit(name).press("Save", typed_in(tab, wanted[name]))
    for name in ("samples", "examples"):
        for part in wanted.get(name, []):
            add(tab, name, part)
    return Draft.objects.get().build()


def meaning(system):
    rules = system.ruleset
    samples = [
        (each.name, stored.plain(read_sheet(system, each.sheet, npc=each.npc))) for each in rules.samples
    ]
    examples = [stored.plain(read_ability(system, each)) for each in rules.examples]
    return stored.plain(structs.replace(rules, samples=[], examples=[])), samples, examples


@pytest.mark.parametrize("key", SCENARIOS)
def test_a_game_is_rebuilt_from_nothing_through_the_forms_and_plays_by_its_rules(tab, key, monkeypatch):
    rebuilt = rebuild(tab, stored.plain(library.starter(key).ruleset))
    assert meaning(rebuilt) == meaning(library.starter(key))
    monkeypatch.setattr(worked, "starter", {key: rebuilt}.get)
    for scenario in SCENARIOS[key]:
        scenario()


def boxes(fields, prefix=""):
    for key, field in fields.items():
        item = field.item if isinstance(field, Rows) else None
        if isinstance(item, Group) and key not in INNER:
            yield from boxes(item.fields, f"{prefix}{key}-0-")
        elif key not in INNER:
            yield prefix + key


def test_no_field_of_the_format_lacks_a_form(tab, community):
    def with_a_question_and_a_choice(ruleset):
        ruleset.questions = library.starter("percentile").ruleset.questions
        ruleset.shared = library.starter("moves").ruleset.shared
        ruleset.sheet.append(library.starter("creatures").ruleset.sheet[1])
        ruleset.sheet[-2].columns.append(library.starter("creatures").ruleset.sheet[-1].columns[0])

    def controls(address, kind=""):
        tab.edit(address, kind)
        for button in Page(tab.html).all("button"):
            if button.get("name") == "add-row":
                tab.press(button["value"])
        return {attrs.get("name") for _, attrs in Page(tab.html).tags}

    found = {name: controls(f"{name}/_new") for name in ("samples", "examples")}
    assert {"name", "about", "npc", "sheet-might"} <= found["samples"]
    assert {"name", "targets", "consumed"} <= found["examples"]
    services.edit_draft(community, with_a_question_and_a_choice)
    inner = ["actions/strike/steps", "questions/when_hit/answers", "sheet/weapons/columns"]
    assert {address.split("/")[-1] for address in inner} == INNER.keys()
    with_options = {"sheet": "sheet/element", inner[2]: f"{inner[2]}/element"}
    basics = spots.top(draft(), "basics").fields
    for address in ["basics", *(fields_of(RuleSet).keys() - {"format", *basics, *found}), *inner]:
        spot, _ = spots.find(draft(), address)
        page = f"{address}/_new" if spot.is_list else address
        drawn = {spot.kind_key}.union(*(controls(page, kind) for kind in spot.kinds or [""]))
        drawn |= controls(with_options[address]) if address in with_options else set()
        assert set(boxes(spot.fields)) - drawn == set(), address
