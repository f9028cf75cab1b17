"""Suhuba's specials and familiars play the same when each is built through the site's form."""

import pytest

from characters.models import CatalogEntry
from pbpsite.rules.catalog.form import form_values, read_ability
from tests.characters.cast import use_system
from tests.look.posting import post_data
from tests.systems.suhuba.test_familiars import *  # noqa: F403
from tests.systems.suhuba.test_specials import *  # noqa: F403


@pytest.fixture(autouse=True)
def built_in_the_form(monkeypatch, community, gm_client):
    def build(system, raw):
        CatalogEntry.objects.all().delete()
        gm_client.post("/c/arena/catalog/new/", post_data(form_values(system, read_ability(system, raw))))
        return CatalogEntry.objects.get().ability

    use_system(community, "suhuba")
    monkeypatch.setattr("tests.rules.table.read_ability", build)
