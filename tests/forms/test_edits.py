from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from time import sleep

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from pbpsite.communities import services as communities
from pbpsite.communities.models import Member, Role
from pbpsite.rules.inputs.fields import Group, Number, Rows, Text
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.services import locks
from tests.characters.cast import make_character
from tests.conftest import PASSWORD
from tests.forms.sending import opened, send
from tests.look.page import Page

SETTINGS = reverse("communities:settings", args=["arena"])
NEW = reverse("characters:new", args=["arena"])
FIELDS = {
    "story": Text("Story", 500, multiline=True),
    "rounds": Number("Rounds", default=3),
    "stats": Group("Stats", {"wit": Number("Wit"), "grit": Number("Grit")}),
    "kit": Rows("Kit", Group("Item", {"name": Text("Name"), "count": Number("Count")})),
}
AXE, ROPE, LAMP = ({"name": name, "count": 1} for name in ("Axe", "Rope", "Lamp"))
OPENED = {"story": "One\ntwo", "rounds": 5, "stats": {"wit": 1, "grit": 1}, "kit": [AXE, ROPE]}


def edited(mine, **theirs):
    page = Page(DeclaredEditForm(FIELDS, None, OPENED))
    return DeclaredEditForm(FIELDS, page.send({"story": "One\r\ntwo"} | mine), OPENED | theirs)


def test_an_older_settings_tab_does_not_make_a_private_community_public(owner_client, community):
    older = opened(owner_client, SETTINGS, "visibility")
    send(
        owner_client,
        SETTINGS,
        opened(owner_client, SETTINGS, "visibility"),
        {"visibility": "private", "approval_required": []},
    )
    assert send(owner_client, SETTINGS, older, {"name": "Pit"}).status_code == 302
    community.refresh_from_db()
    assert (community.name, community.public, community.approval_required) == ("Pit", False, False)


def test_a_clash_saves_nothing_shows_both_values_and_can_then_be_overruled(owner_client, community):
    older = opened(owner_client, SETTINGS, "visibility")
    send(owner_client, SETTINGS, older, {"name": "Theirs", "visibility": "private"})
    page = send(owner_client, SETTINGS, older, {"name": "Mine"}).text
    community.refresh_from_db()
    assert community.name == "Theirs"
    assert "Name was changed to “Theirs”" in page
    send(owner_client, SETTINGS, Page(page))
    community.refresh_from_db()
    assert (community.name, community.public) == ("Mine", False)


def test_an_untouched_role_form_does_not_take_back_a_promotion(owner_client, player):
    address = f"/c/arena/members/{player.pk}/"
    older = opened(owner_client, address, 'name="role"')
    send(owner_client, address, older, {"role": Role.GM})
    send(owner_client, address, older)
    player.refresh_from_db()
    assert player.role == Role.GM


def test_edits_of_different_fields_merge_even_within_a_group():
    form = edited({"stats-wit": "4"}, story="New", stats={"wit": 1, "grit": 9})
    assert form.is_valid()
    assert form.values == OPENED | {"story": "New", "stats": {"wit": 4, "grit": 9}}


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ({"kit-0-count": "2"}, [AXE, ROPE, LAMP], [AXE | {"count": 2}, ROPE, LAMP]),
        ({"kit-1-count": "2"}, [AXE | {"count": 7}, ROPE], [AXE | {"count": 7}, ROPE | {"count": 2}]),
        ({"kit-1-name": "Lamp"}, [ROPE], [LAMP]),
        ({"kit-2-name": "Lamp", "kit-2-count": "1"}, [ROPE, LAMP], [ROPE, LAMP]),
    ],
)
def test_edits_of_different_rows_merge(mine, theirs, merged):
    form = edited(mine, kit=theirs)
    assert form.is_valid()
    assert form.values["kit"] == merged


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ({"kit-0-count": "2"}, [AXE | {"count": 3}, ROPE]),
        ({"kit-0-count": "2"}, [ROPE]),
        ({"kit-0-name": "Bow"}, [LAMP, ROPE]),
        ({"kit-2-name": "Lamp", "kit-2-count": "2"}, [AXE, ROPE, LAMP]),
    ],
)
def test_two_edits_of_one_row_clash(mine, theirs):
    assert list(edited(mine, kit=theirs).errors) == ["kit"]


def test_adding_a_row_does_not_hide_a_newer_save():
    newer = OPENED | {"rounds": 8}
    redrawn = Page(edited({"add-row": "kit"}, rounds=8))
    assert DeclaredEditForm(FIELDS, redrawn.send(), newer).values["rounds"] == 8


def test_a_form_whose_opening_cannot_be_read_overwrites_nothing_unasked():
    assert list(edited({"opened-with": "junk"}, rounds=8).errors) == ["rounds"]


def test_an_emptied_setting_is_asked_for_and_not_reset():
    assert edited({"rounds": " "}).errors == {
        "rounds": ["Rounds is empty. Type a value, such as the usual 3."]
    }


def test_a_draft_deleted_in_another_tab_comes_back_as_a_new_character(player, player_client):
    player_client.post(NEW, {"name": "Wren", "draft": ""})
    address = player.characters.get().get_absolute_url() + "/edit/"
    older = opened(player_client, address, 'id="sheet"')
    player.characters.get().delete()
    page = send(player_client, address, older, {"description": "Red hair", "draft": ""}).text
    assert f'action="{NEW}"' in page
    send(player_client, NEW, Page(page), {"draft": ""})
    assert (player.characters.get().name, player.characters.get().edit.description) == ("Wren", "Red hair")


@pytest.mark.parametrize(("pasted", "name"), [("", "Wren"), ("Name: Lark", "Lark")])
def test_filling_in_the_form_keeps_what_the_paste_does_not_mention(player_client, pasted, name):
    typed = {"name": "Wren", "description": "Red hair", "pasted": pasted, "import": ""}
    form = send(player_client, NEW, opened(player_client, NEW), typed).context["form"]
    assert (form.typed["name"], form.typed["description"]) == (name, "Red hair")


def test_two_saves_at_the_same_moment_both_stand(transactional_db, owner_client, community, monkeypatch):
    change = communities.change
    monkeypatch.setattr(communities, "change", lambda *args, **new: sleep(0.2) or change(*args, **new))
    form = opened(owner_client, SETTINGS, "visibility")

    def save(changes):
        try:
            return send(deepcopy(owner_client), SETTINGS, form, changes).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(save, [{"name": "Pit"}, {"visibility": "private"}])) == [302, 302]
    community.refresh_from_db()
    assert (community.name, community.public) == ("Pit", False)


def test_a_save_whose_server_died_does_not_hold_up_the_next(owner_client):
    assert locks.take(SETTINGS, timezone.now() - locks.LONGEST_HELD)
    assert send(owner_client, SETTINGS, opened(owner_client, SETTINGS, "visibility")).status_code == 302


def test_a_lock_has_one_holder_until_it_is_released(db):
    now = timezone.now()
    assert [locks.take(name, now) for name in "aab"] == [True, False, True]
    locks.release("a")
    assert [locks.take(name, now) for name in "ab"] == [True, False]


def test_a_lock_taken_by_a_clock_that_ran_ahead_holds_nobody_up(db):
    now = timezone.now()
    assert locks.take("a", now + timedelta(days=365))
    assert [locks.take("a", now), locks.take("a", now)] == [True, False]


def in_two_tabs(client, address, first, second):
    older = opened(client, address, "opened-with")
    assert send(client, address, older, first).status_code == 302
    return send(client, address, older, second)


def test_away_dates_and_a_time_zone_merge(player, player_client):
    last = timezone.now().date() + timedelta(days=9)
    address = reverse("communities:away", args=["arena"])
    in_two_tabs(player_client, address, {"away_until": last}, {"time_zone": "Australia/Sydney"})
    player = Member.objects.get(pk=player.pk)
    assert (player.away_until, player.user.time_zone) == (last, "Australia/Sydney")


@pytest.mark.parametrize(("second", "status"), [({}, 302), ({"time_zone": "Asia/Tokyo"}, 200)])
def test_an_older_tab_does_not_take_back_a_time_zone(second, status, player, player_client):
    reply = in_two_tabs(player_client, reverse("accounts:time_zone"), {"time_zone": "Europe/Oslo"}, second)
    player.user.refresh_from_db()
    assert (reply.status_code, player.user.time_zone) == (status, "Europe/Oslo")


def test_a_new_address_and_a_wish_for_mail_merge(player, player_client):
    new = {"email": "ash@example.org", "password": PASSWORD}
    in_two_tabs(player_client, reverse("accounts:email"), new, {"wants_email": "on"})
    player.user.refresh_from_db()
    assert (player.user.email, player.user.wants_email) == ("ash@example.org", True)


def test_two_gm_only_fields_merge(player, gm, gm_client):
    tam = make_character(player, "Tam", {"level": 1}, gm=gm)
    in_two_tabs(gm_client, reverse("characters:staff", args=[tam.pk]), {"level": 3}, {"death_tickets": 2})
    sheet = player.characters.get().current.sheet
    assert (sheet["level"], sheet["death_tickets"]) == (3, 2)
