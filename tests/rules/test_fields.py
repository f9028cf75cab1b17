from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbpsite.rules.catalog.form import ability_fields
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Group, Number, Rows, Several, Text, clean, clean_each
from pbpsite.rules.numbers import show
from pbpsite.rules.problems import Invalid
from tests.rules.random_play import KEYS, system_for

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.parametrize("typed", [-3, "-3", " −3 ", "－３", "-3.0", -3.0])
def test_a_number_reads_however_it_is_typed(typed):
    assert Number("Bonus", -9, 9).clean(typed) == -3


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,00", "plain digits"),
        ("1e3", "plain digits"),
        (True, "plain digits"),
        ("2.5", "whole"),
        (10, "-9 to 9"),
    ],
)
def test_a_bad_number_names_its_cause(typed, cause):
    with pytest.raises(Invalid, match=cause):
        Number("Bonus", -9, 9).clean(typed)


def test_a_choice_ignores_case_and_spacing_and_explains_what_is_barred():
    weapon = Choice("Weapon", {"offensive magic": "Battle magic"}, barred={"bow": "It is out of reach."})
    assert weapon.clean("Offensive_Magic") == weapon.clean("battle  magic") == "offensive magic"
    with pytest.raises(Invalid, match="out of reach"):
        weapon.clean("Bow")


def test_every_problem_comes_at_once_with_its_place():
    rows = Rows("Weapons", Group("Weapon", {"name": Text("Name"), "damage": Number("Damage", default=0)}))
    fields = {"level": Number("Level", 0, 6), "weapons": rows, "foes": Several("Foes", {"a": "A"})}
    raw = {"level": 7, "weapons": ["Axe", {}, {"damage": "x"}], "foes": ["a", "A"], "speed": 1}
    places = [problem.path for problem in clean_each(fields, raw)[1]]
    assert places == [("speed",), ("level",), ("weapons", 2, "name"), ("weapons", 2, "damage"), ("foes",)]


@pytest.mark.parametrize(
    ("number", "shown"),
    [(7, "7"), (Fraction(27, 2), "13.5"), (Fraction(1, 8), "0.13"), (Fraction(1, 1000), "0.01"), (-2, "-2")],
)
def test_numbers_show_to_two_decimals_and_only_zero_as_zero(number, shown):
    assert show(number) == shown


@pytest.mark.parametrize("key", KEYS)
@given(junk=JUNK)
def test_junk_in_any_declared_field_is_read_or_refused(key, junk):
    system = system_for(key)
    for fields in (*map(fields_of, (system.Sheet, system.Settings, system.Orders)), ability_fields(system)):
        values, problems = clean_each(fields, dict.fromkeys(fields, junk))
        assert set(values) | {problem.path[0] for problem in problems} == set(fields)


def test_a_blanked_number_is_not_its_default_when_cleaned_again():
    fields = {"save": Number("Save", default=9, optional=True)}
    assert clean(fields, clean(fields, {"save": "none"})) == {"save": None}
    assert clean(fields, {}) == {"save": 9}
