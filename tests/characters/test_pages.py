import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import paging
from characters.models import Character
from pbpsite.rules.inputs.declared import fields_of
from tests.characters.cast import (
    POTION,
    SHEET_SYSTEMS,
    ability,
    address,
    demo_entrants,
    fight,
    make_character,
    make_npc,
    rewrite,
    text,
    use_system,
    write,
)

ROSTER = "/c/arena/characters/"


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_every_demo_sheet_has_pages_and_survives_its_form(key, community, gm, gm_client):
    system = use_system(community, key)
    assert not {"name", "description", "kit"} & fields_of(system.Sheet).keys()
    for entrant in demo_entrants(system):
        made = make_character(gm, entrant.name, entrant.sheet, npc=entrant.npc, abilities=entrant.abilities)
        for url in (made.get_absolute_url(), made.approved.get_absolute_url()):
            assert entrant.name in text(gm_client.get(url))
        before = made.approved
        assert rewrite(gm_client, made).status_code == 302
        assert (made.approved, made.edit) == (before, None)


def test_a_visitor_sees_where_each_number_comes_from_and_the_record(client, player, rival):
    ash = make_character(player, sheet={"resolve": 2}, description="<b>Bold</b>")
    fight(ash, make_character(rival))
    response = client.get(ash.get_absolute_url())
    assert "20 base + 2 × 2 Resolve" in text(response)
    assert b"&lt;b&gt;Bold" in response.content
    assert response.context["tally"]["won"] == 1


def test_a_row_gives_a_cost_that_happens_to_be_the_default(community, gm, gm_client):
    use_system(community, "shin")
    bear = make_npc(gm, "Bear", {"hp": 9, "moves": [{"name": "Maul", "cost": 25}]})
    assert "Combo cost: 25" in gm_client.get(bear.get_absolute_url()).context["texts"]["plain"]


def test_a_drafts_forum_text_is_for_the_level_that_approval_brings(player_client):
    write(player_client, "draft", strength=2)
    texts = player_client.get(Character.objects.get().get_absolute_url()).context["texts"]
    assert "Points left 3" in texts["plain"]  # of the 5 at level 1


def test_nobody_comes_back_under_a_name_that_has_been_taken(gm, gm_client):
    old = make_npc(gm, "Wolf")
    gm_client.post(address(old, "retire"))
    make_npc(gm, "wolf")
    assert "There is now another Wolf" in text(gm_client.post(address(old, "restore"), follow=True))
    assert Character.objects.active().count() == 1


def test_a_system_without_gm_only_fields_has_no_page_for_them(community, gm, gm_client):
    entrant = demo_entrants(use_system(community, "trainee"))[0]
    assert gm_client.get(address(make_character(gm, sheet=entrant.sheet), "staff")).status_code == 404


def test_the_forum_text_keeps_names_as_text(client, player):
    ash = make_character(player, "Ash [/b]", {"strength": 2})
    texts = client.get(ash.get_absolute_url()).context["texts"]
    assert "Ash [/b]" not in texts["bbcode"]
    assert "Strength:" in texts["markdown"]


@pytest.mark.parametrize("page", ["", ".json", "/history/", "/v/1/", "/edit/"])
def test_drafts_and_npcs_do_not_exist_for_other_players(page, player_client, rival_client, gm_client, gm):
    write(player_client, "draft")
    for hidden in (Character.objects.get(), make_npc(gm)):
        assert rival_client.get(hidden.get_absolute_url() + page).status_code == 404
        assert hidden.name not in text(rival_client.get(ROSTER))
    assert gm_client.get(hidden.get_absolute_url() + page).status_code == 200


def test_a_waiting_edit_is_between_its_player_and_the_gms(player, player_client, rival_client):
    ash = make_character(player)
    rewrite(player_client, ash, description="A secret twin")
    assert rival_client.get(ash.edit.get_absolute_url()).status_code == 404
    for page in ("", ".json"):
        assert "secret twin" not in text(rival_client.get(ash.get_absolute_url() + page))


@pytest.mark.parametrize("page", ["edit", "submit", "discard", "retire", "apply", "staff", "give"])
def test_another_player_changes_nothing(page, player, rival_client):
    assert rival_client.post(address(make_character(player), page)).status_code == 403


def test_a_private_communitys_sheets_are_hidden(private_community, player, outsider_client):
    assert outsider_client.get(make_character(player).get_absolute_url()).status_code == 404


def test_search_ignores_case_beyond_ascii(client, player):
    for name in ("Élodie", "Ash"):
        make_character(player, name)
    assert [each.name for each in client.get(ROSTER, {"q": "éLO"}).context["page"].items] == ["Élodie"]


def test_paging_shows_namesakes_once_each(client, player, monkeypatch):
    monkeypatch.setattr(paging, "PER_PAGE", 2)
    made, seen, query = [make_character(player, name) for name in "AbbbC"], [], "?"
    while query:
        page = client.get(ROSTER + query).context["page"]
        seen, query = seen + page.items, page.next
    assert ([each.name for each in seen], set(seen)) == (list("AbbbC"), set(made))


def test_query_counts_do_not_grow(gm, gm_client, community):
    def queries(number):
        held = [ability(community, **POTION | {"name": f"Potion {n}"}) for n in range(number)]
        made = [make_character(gm, f"Hero {number} {n}", abilities=held) for n in range(number)]
        for n in range(number):
            fight(made[0], make_npc(gm, f"Wolf {number} {n}"), battle=f"b{n}")
            rewrite(gm_client, made[n], strength=1)
        sheet = [made[0].get_absolute_url() + page for page in ("", "/edit/", "/history/")]
        with CaptureQueriesContext(connection) as captured:
            for url in (ROSTER, "/c/arena/catalog/", "/c/arena/bestiary/", *sheet):
                assert gm_client.get(url).status_code == 200
        return len(captured)

    assert queries(1) == queries(4)
