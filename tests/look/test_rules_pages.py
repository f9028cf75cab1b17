import pytest
from django.utils.html import escape

from pbpsite.rules.descriptions.guide import Ruling
from pbpsite.rules.systems import MODULES, system

pytestmark = pytest.mark.django_db


def test_the_index_leads_to_every_system(client):
    page = client.get("/rules/").text
    assert all(f'href="/rules/{key}/"' in page for key in MODULES)


@pytest.mark.parametrize("key", MODULES)
def test_a_rules_page_has_its_credit_its_anchors_and_its_rulings_marked(client, key):
    guide = system(key).guide(system(key).Settings())
    page = client.get(f"/rules/{key}/").text
    assert escape(guide.credit) in page
    assert all(page.count(f'id="{section.anchor}"') == 1 for section in guide.sections)
    rulings = [part for section in guide.sections for part in section.parts if isinstance(part, Ruling)]
    assert page.count('class="ruling"') == len(rulings) > 0


def test_an_unknown_system_is_not_found(client):
    assert client.get("/rules/chess/").status_code == 404


def test_a_changed_setting_is_marked_as_a_house_rule(client, community):
    assert "house rule</span>" not in client.get("/c/arena/rules/").text
    community.settings = {"base_hp": 37}
    community.save()
    page = client.get("/c/arena/rules/").text
    assert page.count("house rule</span>") == 1
    assert "37 HP" in page


def test_a_private_communitys_rules_are_for_its_members(private_community, player_client, outsider_client):
    assert player_client.get("/c/arena/rules/").status_code == 200
    assert outsider_client.get("/c/arena/rules/").status_code == 404


def test_settings_in_force_read_as_words(client):
    values = {each["value"] for each in client.get("/rules/ezarion/").context["settings"]}
    assert {"Attack total", "No"} <= values
