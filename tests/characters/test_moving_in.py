"""Profiles, importing a forum's characters, claiming them, and what a GM does to a player's sheet."""

import pytest
from django.utils import timezone

from characters.exchange.forum_text import forum_texts
from characters.models import Character, Claim, profiles
from characters.services import fighting, staff
from pbpsite.communities import services as communities
from pbpsite.communities.models import Role, Standing
from pbpsite.notifications.models import Notice
from tests.characters.cast import (
    SHEET_SYSTEMS,
    address,
    decide,
    demo_entrants,
    edited,
    make_character,
    rewrite,
    set_as_gm,
    text,
    upload,
    use_system,
    write,
)

IMPORT = "/c/arena/characters/import/"
ROWS = "Name,Player,Level,Strength,Faction,E-mail\nZoë,ann,3,2,Crows,a@example.org\nBo,ben,,1,Owls,\n"
SHEETS = """[quote]
Player: cy
[b]Name:[/b] Cai
Age: 20
Theme: [url=https://example.org/song]Night Road[/url]
[/quote]
[quote]
Player: di
[b]Name:[/b] Dov
Age: 31
He never speaks of the war.
[/quote]"""
NEW_ACCOUNT = {"username": "Ann", "password": "a long and odd phrase"}


def bring(client, button="import", **sent):
    return client.post(IMPORT, {button: "", **sent})


def profile_of(name):
    character = Character.objects.get(name=name)
    return profiles.by_label(character.community, character.current.profile)


def told(member):
    return list(Notice.objects.filter(user=member.user).values_list("text", flat=True))


@pytest.fixture
def with_age(community):
    staff.define_profile(community, profiles.extended([], [("Age", False)]), approval=False)


@pytest.fixture
def link(gm_client):
    bring(gm_client, rows="Name\nWren")
    return Claim.objects.get()


def test_rows_come_in_at_their_levels_with_their_columns_as_profile_fields(owner_client):
    page = bring(owner_client, rows=ROWS)
    assert {each.name: each.approved.sheet["level"] for each in Character.objects.all()} == {
        "Zoë": 3,
        "Bo": 1,
    }
    assert profile_of("Zoë") == {"Faction": "Crows"}  # an e-mail address is left out unless asked for
    assert "Zoë (ann): http" in text(owner_client.get(page.url))


def test_pasted_sheets_are_told_apart_and_lose_no_line(owner_client):
    bring(owner_client, sheets=SHEETS)
    assert profile_of("Cai") == {"Age": "20", "Other details": "Theme: Night Road (https://example.org/song)"}
    assert profile_of("Dov") == {"Age": "31", "Other details": "He never speaks of the war."}
    assert sorted(map(str, Claim.objects.all())) == ["Cai (cy)", "Dov (di)"]


@pytest.mark.parametrize(
    "top",
    [
        "",
        "# {name}\n",
        "{name}\n\n",
        "[center]The {name}[/center]\nA motto\n",
        "Alias: {name}y\n",
        "BASICS\n",
    ],
)
def test_the_lines_above_a_name_stay_with_it(top, gm_client):
    sheet = top + "Name: {name}\n\nLast words of {name}.\n\n"
    bring(gm_client, sheets=sheet.format(name="Cai") + sheet.format(name="Dov"))
    assert profile_of("Dov")["Other details"] == profile_of("Cai")["Other details"].replace("Cai", "Dov")


def test_a_sheet_adds_to_the_row_of_its_name_and_only_an_owner_makes_fields(gm_client):
    bring(gm_client, rows=ROWS, sheets="Name: bo\nAge: 9")
    assert profile_of("Bo") == {"Other details": "Faction: Owls\nAge: 9"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_file_is_previewed_however_a_spreadsheet_saved_it(encoding, separator, gm_client):
    page = bring(gm_client, file=upload(ROWS.replace(",", separator).encode(encoding)))
    assert [(each.content.name, each.level) for each in page.context["found"]] == [("Zoë", 3), ("Bo", 1)]
    assert not Character.objects.exists()


def test_every_fault_is_named_by_row_and_nothing_is_imported(gm_client):
    page = text(bring(gm_client, rows="Name,Strength\nAsh,lots\n,1\nash,1", anyway="on"))
    assert "Row 2 (Ash).</b> Column B: Strength must be a number" in page
    assert "Row 3.</b> Name is needed" in page
    assert "Row 4 (ash).</b> Row 2 is also a character called ash" in page
    assert not Character.objects.exists()


def test_a_value_that_cannot_be_used_is_kept_if_the_gm_imports_anyway(gm_client):
    assert bring(gm_client, rows="Name,Strength\nAsh,lots").status_code == 200
    bring(gm_client, rows="Name,Strength\nAsh,lots", anyway="on")
    assert profile_of("Ash") == {"Other details": "Strength: lots"}


def test_a_link_makes_an_account_joins_and_works_once(link, private_community, client, rival_client, gm):
    url = link.get_absolute_url()
    assert client.post(url, NEW_ACCOUNT, follow=True).context["visit"].is_player
    assert told(gm) == ["Ann claimed Wren."]
    assert rival_client.post(url).status_code == 404


def test_a_revoked_link_is_dead_and_a_new_one_differs(link, gm_client, player_client):
    gm_client.post(address(link.character, "claim-link"), {"revoke": ""})
    assert player_client.post(link.get_absolute_url()).status_code == 404
    gm_client.post(address(link.character, "claim-link"), {"renew": ""})
    assert player_client.post(link.get_absolute_url()).status_code == 404
    assert player_client.post(Claim.objects.get().get_absolute_url()).status_code == 302


def test_a_link_admits_nobody_who_is_banned_and_dies_with_its_gms_role(link, gm, player, player_client):
    communities.depart(player, Standing.BANNED, timezone.now())
    assert "You are banned" in text(player_client.post(link.get_absolute_url()))
    communities.set_role(gm, Role.PLAYER)
    assert not Claim.objects.usable().exists()


def test_a_gms_edit_bears_their_name_and_keeps_the_players_own_edit(player, player_client, gm, gm_client):
    wren = make_character(player, "Wren", gm=gm)
    rewrite(player_client, wren, description="Tall.")
    rewrite(gm_client, wren, level=3, strength=2)
    assert (wren.approved.origin, wren.approved.description) == (f"Edited by {gm}", "")
    assert (wren.edit.description, wren.edit.sheet["strength"], wren.edit.sheet["level"]) == ("Tall.", 2, 3)
    assert f"{gm} changed Wren's sheet." in told(player)


def test_a_character_changes_hands_only_outside_a_battle(player, rival, gm, gm_client):
    wren, ash = (make_character(player, name, gm=gm) for name in ("Wren", "Ash"))
    fighting.enter(ash, "one")
    assert "is in a battle" in text(gm_client.post(address(ash, "hand-over"), {"member": rival.pk}))
    gm_client.post(address(wren, "hand-over"), {"member": rival.pk})
    assert list(rival.characters.all()) == [wren]
    assert f"{gm} handed Wren to {rival}." in set(told(player)) & set(told(rival))


def test_approving_several_leaves_one_that_changed_since_the_list_was_drawn(player_client, gm_client):
    for name in ("Ash", "Bo", "Cai"):
        write(player_client, name=name)
    listed = [each.edit_id for each in Character.objects.all()]
    rewrite(player_client, Character.objects.get(name="Bo"), description="Changed.")
    page = gm_client.post("/c/arena/characters/approve/", {"all": "", "listed": listed}, follow=True)
    assert [each.name for each in Character.objects.exclude(approved=None)] == ["Ash", "Cai"]
    assert "Bo was not approved" in text(page)


def test_a_starting_level_needs_a_gm_even_where_approval_is_off(community, player_client, gm_client):
    community.approval_required = False
    community.save()
    write(player_client, **{"starting:level": 3})
    wren = Character.objects.get()
    assert wren.approved is None
    assert "asks for level 3" in text(gm_client.get("/c/arena/characters/"))
    decide(gm_client, wren.edit)
    rewrite(player_client, wren, description="Tall.", **{"starting:level": 6})
    assert wren.approved.sheet["level"] == 3


def test_a_veteran_can_take_the_request_back(player_client):
    write(player_client, "draft", **{"starting:level": 3})
    wren = Character.objects.get()
    rewrite(player_client, wren, **{"starting:level": ""})
    assert (wren.edit.sheet["level"], wren.edit.starting_level) == (0, None)


def test_a_profile_edit_needs_no_approval_and_takes_nothing_else_with_it(with_age, player, player_client, gm):
    wren = make_character(player, "Wren", gm=gm)
    rewrite(player_client, wren, **{"profile:age": "20"})
    assert (wren.approved.profile, wren.edit) == ({"age": "20"}, None)
    rewrite(player_client, wren, strength=1, **{"profile:age": "21"})
    assert (wren.approved.profile, wren.approved.sheet["strength"]) == ({"age": "21"}, 0)
    assert wren.edit.is_waiting


def test_an_owner_renames_a_field_and_asks_for_approval(with_age, player, player_client, owner_client, gm):
    wren, page = make_character(player, "Wren", gm=gm), "/c/arena/settings/profiles/"
    rewrite(player_client, wren, **{"profile:age": "20"})
    form = owner_client.get(page).context["form"]
    owner_client.post(page, edited(form, approval=True, **{"profile:age": {"label": "Years"}}))
    rewrite(player_client, wren, **{"profile:age": "21"})
    assert profile_of("Wren") == {"Years": "20"}
    form = owner_client.get(page).context["form"]
    assert "already has a field" in text(owner_client.post(page, edited(form, new=[{"label": "strength"}])))


def test_a_withheld_profile_is_hidden_and_survives_a_gms_change(
    with_age, player, player_client, gm, gm_client
):
    wren = make_character(player, "Wren", gm=gm)
    rewrite(player_client, wren, **{"profile:age": "Rude"})
    assert b"Rude" in player_client.get("/account/data.json").getvalue()
    Character.objects.update(withheld=True)
    wren.versions.update(withheld=True)
    assert "Rude" not in text(gm_client.get(wren.get_absolute_url()))
    set_as_gm(gm_client, wren, level=2)
    wren.versions.update(withheld=False)
    assert profile_of("Wren") == {"Age": "Rude"}


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_the_sites_own_sheets_move_in_under_any_rules(key, community, gm, gm_client, owner_client):
    entrants = [each for each in demo_entrants(use_system(community, key)) if not each.npc]
    made = [make_character(gm, each.name, each.sheet, description="Tall.") for each in entrants]
    pasted = "\n\n".join(forum_texts(each, [])["bbcode"] for each in made)
    Character.objects.update(retired=True)
    assert bring(owner_client, sheets=pasted).status_code == 302
    imported = {each.name: each.approved.content for each in Character.objects.active()}
    assert imported == {each.name: each.approved.content for each in made}
    assert gm_client.get(address(Character.objects.active().first(), "edit")).status_code == 200


@pytest.mark.parametrize(
    "rows",
    [
        "Our roster,,\n,,\nName,Player,Strength\nZoë,ann,2\nBo,ben,1\nTOTAL:,,3\nAverage,,1.5",
        "Player;Name;Strength\nann;Zoë;2\nben;Bo;1\nTotals (2);;3",
        '"Crows" roster\t\nName\tStrength\nZoë\t2\nBo\t1\n\t3',
    ],
)
def test_a_title_and_totals_are_passed_over_and_the_preview_says_so(gm_client, rows):
    assert "Left out as totals: row" in text(bring(gm_client, "check", rows=rows))
    bring(gm_client, rows=rows)
    assert [each.name for each in Character.objects.all()] == ["Bo", "Zoë"]


def test_pasted_cells_keep_quotation_marks_that_a_spreadsheet_did_not_escape(gm_client):
    bring(gm_client, rows='Name\tDescription\n"Red" Wren\t"One\n""two"""\n')
    wren = Character.objects.get()
    assert (wren.name, wren.current.description) == ('"Red" Wren', 'One\n"two"')


@pytest.mark.parametrize("how", ["demoted", "removed", "closed their account"])
def test_unclaimed_characters_pass_to_an_owner_and_their_links_stay_dead(how, link, gm, owner, owner_client):
    own = make_character(gm, "Gale's own")
    if how == "demoted":
        communities.set_role(gm, Role.PLAYER)
        communities.set_role(gm, Role.GM)
    elif how == "removed":
        communities.depart(gm, Standing.REMOVED, timezone.now())
    else:
        communities.leave_for_good(gm, timezone.now())
    assert (list(gm.characters.all()), list(owner.characters.all())) == ([own], [link.character])
    assert "You now hold 1 unclaimed character" in " ".join(told(owner))
    assert "Ask a GM" in text(owner_client.get(link.get_absolute_url()))
    owner_client.post(address(link.character, "claim-link"), {"renew": ""})
    assert Claim.objects.usable().get().character == link.character


def test_a_claim_link_stays_dead_when_a_closed_community_opens_again(owner_client, community):
    bring(owner_client, rows="Name\nWren")
    communities.close(community, timezone.now())
    communities.reopen(community)
    assert "Ask a GM" in text(owner_client.get(Claim.objects.get().get_absolute_url()))


def test_the_importing_gm_fights_as_a_character_only_after_claiming_it(link, gm_client):
    assert "Wren" not in gm_client.get("/c/arena/battles/new/").text
    gm_client.post(link.get_absolute_url())
    assert "Wren" in gm_client.get("/c/arena/battles/new/").text


def test_a_number_that_cannot_be_0_starts_at_its_lowest_if_left_out(community, gm_client):
    use_system(community, "skirmish")
    rows = "Name,Might,Agility,Grit,Wits\nVex,14,10,10,\n"
    assert "Wits is taken to be 8." in text(bring(gm_client, "preview", rows=rows))
    bring(gm_client, rows=rows)
    told = text(gm_client.post("/c/arena/bestiary/import/", {"file": upload(rows)}, follow=True))
    assert "Level is taken to be 1 for 1 NPC with none. Wits is taken to be 8 for 1 NPC with none." in told
    sheets = [each.approved.sheet for each in Character.objects.all()]
    assert [(each["level"], each["might"], each["wits"]) for each in sheets] == [(1, 14, 8)] * 2
