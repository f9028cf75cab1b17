import re

import pytest
from django.utils import timezone

from battles.services import lobby
from battles.services.seats import Pick
from characters.content import Content
from characters.services import sheets
from pbpsite.appearance.emblems import emblem_of
from pbpsite.appearance.models import Picture
from pbpsite.site.models import Withholding
from pbpsite.site.moderation import links, services
from tests.appearance.pictures import give_portrait, opened, upload
from tests.battles.room import begin
from tests.characters.cast import address, make_character


@pytest.fixture
def wren(player, gm):
    return make_character(player, "Wren", gm=gm)


def test_a_portrait_is_on_the_sheet_and_the_roster_at_once(client, player_client, wren):
    assert player_client.post(address(wren, "portrait"), {"picture": upload()}).status_code == 302
    picture = Picture.objects.get()
    for page in (wren.get_absolute_url(), "/c/arena/characters/"):
        assert f"/p/{picture.pk}/" in client.get(page).text
    assert opened(client.get(picture.get_absolute_url()).content).size == (40, 40)


def test_a_bad_file_is_refused_beside_its_field(player_client, wren):
    response = player_client.post(address(wren, "portrait"), {"picture": upload(b"words")})
    assert "Choose a JPEG" in response.context["form"].errors["picture"][0]


def test_a_replaced_or_removed_portrait_is_gone(client, gm_client, wren):
    first, second = give_portrait(wren), give_portrait(wren)
    assert [client.get(each).status_code for each in (first, second)] == [404, 200]
    gm_client.post(address(wren, "portrait"), {"remove": "1"})
    assert not Picture.objects.exists()


def test_a_deleted_draft_takes_its_portrait(player):
    draft = sheets.create(player, Content("Draft"), timezone.now())
    give_portrait(draft)
    sheets.delete_draft(draft, based_on=draft.revision)
    assert not Picture.objects.exists()


def test_a_private_communitys_picture_is_for_members_and_asked_for_each_time(
    client, outsider_client, rival_client, wren, private_community
):
    picture = give_portrait(wren)
    shown = rival_client.get(picture)
    assert shown["Cache-Control"] == "private, no-cache"
    again = [
        each.get(picture, headers={"If-None-Match": shown["ETag"]})
        for each in (rival_client, outsider_client, client)
    ]
    assert [each.status_code for each in again] == [304, 404, 302]


@pytest.mark.parametrize("what", ["picture", "character"])
def test_a_portrait_is_withheld_alone_or_with_its_character_and_restored(client, outsider, wren, what):
    picture = give_portrait(wren)
    subject = links.subject_of(picture if what == "picture" else wren.get_absolute_url())
    services.withhold(subject, outsider, timezone.now(), copies=False)
    assert client.get(picture).url == "/static/img/withheld.svg"
    services.restore(Withholding.objects.get(), timezone.now())
    assert client.get(picture).status_code == 200


def test_a_room_that_was_drawn_before_shows_a_new_portrait(client, gm, rival, wren):
    room = begin(gm, Pick(wren, "A"), Pick(make_character(rival, gm=gm), "B"), gm=gm)
    client.get(room.battle.get_absolute_url())
    assert give_portrait(wren) in client.get(room.battle.get_absolute_url()).text


def test_a_portrait_is_in_the_lobby_and_on_a_target_button(client, gm, player, rival, rival_client, wren):
    picture, birch = give_portrait(wren), make_character(rival, gm=gm)
    gathering = lobby.open_battle(player, lobby.Terms("Soon"), timezone.now(), character=wren)
    assert picture in client.get(gathering.get_absolute_url()).text
    picks = Pick(birch, "A"), Pick(wren, "B"), Pick(make_character(player, "Yew", gm=gm), "B")
    room = begin(gm, *picks, gm=gm, settings={"order": "agreed"})
    page = rival_client.get(room.battle.get_absolute_url(), {"do": "melee"}).text
    assert re.search(rf'value="Wren"[^>]*> <img class="portrait" src="{picture}"', page)


def test_thirty_characters_have_thirty_emblems():
    assert len({repr(emblem_of(f"Wolf {number}")) for number in range(30)}) == 30


def test_a_browser_asks_again_for_a_public_picture_so_withholding_is_at_once(client, wren):
    assert client.get(give_portrait(wren))["Cache-Control"] == "private, no-cache"
