import pytest

from pbpsite.rules.rulesets import library
from pbpsite.rulesets import services
from pbpsite.rulesets.models import Draft
from tests.battles.conftest import faces  # noqa: F401 (a fixture)
from tests.characters.cast import text, use_system

RULES = "/c/arena/rules/"


@pytest.fixture
def skirmish(community):
    return use_system(community, "skirmish")


def changed_starter(key, old, new):
    file = library.starter_text(key)
    assert old in file
    return file.replace(old, new)


def based_on():
    return {"based_on": Draft.objects.get().revision}


def publish(client, community, change=None):
    """Through the page, after making a change to the draft if one is given."""
    if change:
        services.edit_draft(community, change)
    response = client.post(f"{RULES}publish/", based_on(), follow=True)
    assert "is published" in text(response)
    community.refresh_from_db()
