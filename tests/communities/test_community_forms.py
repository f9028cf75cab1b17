import pytest

from pbpsite.communities.models import Community
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import read
from tests.communities.pages import errors
from tests.look.posting import post_data

DETAILS = {"name": "The Iron Arena", "dialect": "markdown", "visibility": "private"}
SETTINGS = "/c/arena/settings/"


@pytest.fixture
def outsider(make_user):
    return make_user("Otto", is_founder=True)


def create(client, **more):
    return client.post("/c/new/?system=ezarion", DETAILS | more)


def test_the_first_step_offers_every_system(outsider_client):
    page = outsider_client.get("/c/new/").text
    assert [key for key in systems.MODULES if f"?system={key}" not in page] == []


@pytest.mark.parametrize("key", systems.MODULES)
def test_an_untouched_form_makes_a_community_with_the_systems_defaults(outsider, outsider_client, key):
    url, declared = f"/c/new/?system={key}", systems.system(key).Settings
    shown = post_data({"rules": outsider_client.get(url).context["rules"].typed})
    assert outsider_client.post(url, DETAILS | shown).url == "/c/the-iron-arena/"
    community = Community.objects.get()
    assert (community.system_key, community.dialect, community.public) == (key, "markdown", False)
    assert stored.typed(community.settings, declared) == read(declared, {})
    assert community.members.owners().get().user == outsider


@pytest.mark.parametrize(("typed", "slug"), [("Épée_Club", "epee-club"), (" My Forum! ", "my-forum")])
def test_an_address_is_tidied(outsider_client, typed, slug):
    assert create(outsider_client, slug=typed).url == f"/c/{slug}/"


@pytest.mark.parametrize(("name", "cause"), [("ARENA", "Another"), ("New", "Another"), ("闘技場", "a to z")])
def test_a_name_that_makes_no_free_address_asks_for_one(community, outsider_client, name, cause):
    response = create(outsider_client, name=name)
    assert cause in errors(response)["slug"]
    assert f'value="{name}"' in response.text


def test_an_owner_changes_everything_but_the_address_and_the_system(owner_client):
    questions = "What changed?\r\n\r\n  Why?  \r\n"
    changes = {"visibility": "open", "level_questions": questions, "min_story_words": 200}
    owner_client.post(SETTINGS, DETAILS | changes | {"slug": "other", "system": "beata"})
    community = Community.objects.get(slug="arena", system_key="ezarion", name="The Iron Arena")
    assert community.anyone_can_join
    assert not community.approval_required
    assert (community.level_questions, community.min_story_words) == (["What changed?", "Why?"], 200)
    assert owner_client.get(SETTINGS).context["form"].initial["visibility"] == "open"


def test_going_private_shows_at_once(owner_client, outsider_client):
    owner_client.post(SETTINGS, DETAILS)
    assert outsider_client.get("/c/arena/members/").status_code == 404


def test_there_can_be_twenty_questions(owner_client):
    questions = "\n".join(f"Question {number}?" for number in range(21))
    assert (
        "20 questions"
        in errors(owner_client.post(SETTINGS, DETAILS | {"level_questions": questions}))["level_questions"]
    )


def test_a_system_without_levels_asks_nothing_about_them(community, owner_client):
    assert "level application" in owner_client.get(SETTINGS).text
    community.system_key = "shin"
    community.save()
    assert "level application" not in owner_client.get(SETTINGS).text
