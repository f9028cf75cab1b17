"""Starting from a starter, a file or a built-in rulebook, and changing one's mind."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pbpsite.communities.models import Community, StoredRuleSet
from pbpsite.rules.rulesets import library
from pbpsite.rulesets.models import Draft
from tests.battles.room import stage
from tests.characters.cast import make_character, text, use_system, write
from tests.look.posting import post_data
from tests.rulesets.conftest import RULES, based_on, changed_starter, publish

DETAILS = {"name": "Hearth", "dialect": "bbcode", "visibility": "public"}
FROM_FILE = "/c/new/?system=file"


def test_set_up_leads_with_our_own_rules(owner_client):
    page = owner_client.get("/c/new/").text
    marks = ["Our own rules", "?system=open", "?system=skirmish", "?system=file", "?system=ezarion"]
    assert sorted(marks, key=page.index) == marks


@pytest.mark.parametrize("key", library.starter_keys())
def test_a_starter_is_published_as_version_1_and_exports_unchanged(key, owner_client, client):
    owner_client.post(f"/c/new/?system={key}", DETAILS)
    starter = library.starter(key)
    assert starter.blurb in text(client.get(f"/rules/{key}/"))
    assert starter.blurb in text(client.get("/c/hearth/rules/"))
    for address in (f"/rules/{key}.toml", "/c/hearth/rules/versions/1.toml"):
        assert library.from_text(client.get(address).content.decode()).digest == starter.digest


def test_a_community_can_start_from_a_file_with_a_byte_order_mark(owner_client):
    file = changed_starter("moves", 'name = "Moves"', 'name = "Zoë’s game"').encode("utf-8-sig")
    owner_client.post(FROM_FILE, DETAILS | {"file": SimpleUploadedFile("rules.toml", file)})
    assert Community.objects.get(slug="hearth").system.name == "Zoë’s game"


def test_a_faulty_file_gets_each_fault_with_its_place_and_nothing_is_saved(owner_client):
    pasted = changed_starter("moves", "10 + Vigour", "10 + Vigor").replace("2d6 + Warm", "2d6 + Wram")
    page = text(owner_client.post(FROM_FILE, DETAILS | {"pasted": pasted}))
    assert all(words in page for words in ("Pool “HP”", "Check “Warm”", "Vigour", "10 + Vigor"))
    assert not StoredRuleSet.objects.exists()
    assert not Community.objects.filter(slug="hearth").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\xff\xfe", "not UTF-8"), (b"#" * 900_000, "at most 200,000"), (b"{}", "not a rule-set file")],
    ids=["encoding", "size", "json"],
)
def test_an_unreadable_file_is_refused_with_the_cause(content, cause, owner_client):
    assert cause in text(owner_client.post(FROM_FILE, DETAILS | {"file": SimpleUploadedFile("x", content)}))


def test_an_import_waits_in_the_draft_until_it_is_published(skirmish, community, owner_client):
    pasted = library.starter_text("moves")
    response = owner_client.post(f"{RULES}import/", {"pasted": pasted} | based_on(), follow=True)
    assert "Publish version 2" in response.text
    assert Community.objects.get().system.name == "Skirmish"
    publish(owner_client, community)
    assert community.system.name == "Moves"


def test_the_rulebook_can_change_until_a_sheet_is_approved(community, owner_client, player_client, player):
    write(player_client, "draft", strength=2)
    draft = player.characters.get()
    for key in ("creatures", "beata", "open", "suhuba", "ezarion"):
        owner_client.post(f"{RULES}start/", {"system": key})
        for page in ("", "/edit/", "/v/1/", f"/v/{player.characters.get().revision}/"):
            assert player_client.get(draft.get_absolute_url() + page).status_code == 200
    assert player.characters.get().current.sheet["strength"] == 2
    assert not Draft.objects.exists()
    make_character(player, "Vex")
    assert "can no longer change" in text(owner_client.post(f"{RULES}start/", {"system": "open"}))
    assert Community.objects.get().system_key == "ezarion"


def test_an_owners_words_open_a_built_in_rulebooks_page_as_text(owner_client, client):
    words = [{"title": "Etiquette", "text": "Post <b>daily</b>.\n\nBe kind."}]
    owner_client.post(f"{RULES}words/", post_data({"words": words}))
    page = client.get(RULES).text
    assert "<p>Post &lt;b&gt;daily&lt;/b&gt;.</p>" in page
    assert "Etiquette" not in client.get("/rules/ezarion/").text


def test_a_changed_chart_is_on_the_rules_page_and_a_battle_keeps_its_copy(
    community, owner_client, gm, player
):
    planned = use_system(community, "beata").demo().battles[0]

    def set_slash(amount):
        chart = post_data({"rules": {"chart": [{"move": "slash", "level_3": amount}]}})
        assert owner_client.post("/c/arena/settings/", DETAILS | chart).status_code == 302
        community.refresh_from_db()

    set_slash(917)
    assert "<td>917</td>" in owner_client.get(RULES).text
    room = stage(planned, gm, [player])
    set_slash(12)
    assert room.state.settings.amount("slash", 3) == 917


def test_shins_weapon_picker_gives_the_communitys_own_ranges(community, player_client):
    community.settings = {"weapon_ranges": [{"weapon": "Sword", "feet": 77}]}
    use_system(community, "shin")
    assert "77 ft: " in player_client.get("/c/arena/characters/new/").text
