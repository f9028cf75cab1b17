"""The cast: a public community with an owner, a GM and two players, and an outsider."""

import os

import hypothesis
import pytest
from django.test import Client

from battles.rolls import keys
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Member, Role
from pbpsite.ops.services import signing

PASSWORD = "a long walk to the arena"

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[hypothesis.HealthCheck.function_scoped_fixture, hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


def signed_in_client(who):
    """A client signed in as a user or a member."""
    client = Client()
    client.force_login(who.user if isinstance(who, Member) else who)
    return client


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PBP_FORBID_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skips are forbidden in this run: {report.longrepr}"
    return report


@pytest.fixture
def site_key(db):
    """The signing key, listed in the database as `serve` lists it."""
    signing.ensure_key()
    return keys.signing_key()


@pytest.fixture
def make_user(db):
    return lambda name, **fields: User.objects.create_user(name, PASSWORD, **fields)


@pytest.fixture
def make_community(site_key):
    def make(slug, **fields):
        defaults = {"name": slug.title(), "system_key": "ezarion", "public": True}
        return Community.objects.create(slug=slug, **defaults | fields)

    return make


@pytest.fixture
def make_member(make_user):
    def make(community, name, role=Role.PLAYER):
        return Member.objects.create(
            community=community, user=make_user(name, is_founder=role == Role.OWNER), role=role
        )

    return make


@pytest.fixture
def client_for(db):
    return signed_in_client


@pytest.fixture
def community(make_community):
    return make_community("arena")


@pytest.fixture
def private_community(community):
    """The cast's own community, made private."""
    community.public = False
    community.save()
    return community


@pytest.fixture
def owner(community, make_member):
    return make_member(community, "Olive", Role.OWNER)


@pytest.fixture
def gm(community, make_member):
    return make_member(community, "Gale", Role.GM)


@pytest.fixture
def player(community, make_member):
    return make_member(community, "Ash")


@pytest.fixture
def rival(community, make_member):
    return make_member(community, "Birch")


@pytest.fixture
def outsider(make_user):
    return make_user("Otto")


@pytest.fixture
def owner_client(client_for, owner):
    return client_for(owner)


@pytest.fixture
def gm_client(client_for, gm):
    return client_for(gm)


@pytest.fixture
def player_client(client_for, player):
    return client_for(player)


@pytest.fixture
def rival_client(client_for, rival):
    return client_for(rival)


@pytest.fixture
def outsider_client(client_for, outsider):
    return client_for(outsider)
