import pytest

from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of, read
from pbpsite.rules.systems import MODULES, system
from pbpsite.web.forms.declared import DeclaredForm
from tests.look.page import Page


@pytest.mark.parametrize("staff", [True, False])
@pytest.mark.parametrize("key", MODULES)
def test_opening_a_systems_form_and_saving_it_changes_nothing(key, staff):
    rules = system(key)
    sheets = [
        read(rules.Sheet, entrant.sheet) for battle in rules.demo().battles for entrant in battle.entrants
    ]
    for before in (rules.Settings(), rules.Orders(), rules.Sheet(), *sheets):
        fields, initial = fields_of(type(before)), stored.plain(before)
        sent = Page(DeclaredForm(fields, initial=initial, staff=staff)).send()
        form = DeclaredForm(fields, sent, initial, staff=staff)
        assert form.is_valid(), form.errors
        assert stored.typed(form.values, type(before)) == before
