import re

from django.utils import timezone

from battles.models import Battle
from battles.rolls.services import roll_requests
from battles.services.seats import Pick
from battles.views import lobby
from pbpsite.dice.notation import parse
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_character, make_npc
from tests.conftest import signed_in_client


def test_waiting_on_you_follows_the_turn(duel, player, player_client, rival_client):
    assert "Your move as Vex." in player_client.get("/").text
    assert 'on you</span> <span class="count">1</span>' in player_client.get("/c/arena/").text
    duel.play(player, "Vex", "pass")
    assert "Nothing is waiting on you" in player_client.get("/").text
    assert "Your move as Mira." in rival_client.get("/").text


def test_a_roll_request_waits_on_each_member_until_they_roll_or_it_closes(gm, player, rival, client_for):
    def awaited():
        return [each for each in (gm, player, rival) if "Ambush" in client_for(each).get("/").text]

    asked = roll_requests.issue(gm, parse("d20"), "Ambush", [player, rival], timezone.now())
    assert awaited() == [player, rival]
    client_for(player).post(asked.get_absolute_url())
    assert awaited() == [rival]
    roll_requests.close(asked)
    assert awaited() == []


def test_whoever_is_newly_awaited_gets_one_notice(exchange, rival):
    assert rival.user.notices.filter(text="The Bridge: Your move as Mira.").count() == 1


def test_making_the_move_clears_its_notice(duel, player):
    assert player.user.notices.unread().filter(url=duel.url).exists()
    duel.play(player, "Vex", "pass")
    assert not player.user.notices.unread().filter(url=duel.url).exists()


def test_the_front_page_lists_only_public_communities(client, community, make_community, owner):
    make_community("crypt", public=False)
    page = client.get("/").text
    assert "/c/arena/" in page
    assert "Crypt" not in page


def test_the_front_page_leads_to_a_public_battle_even_once_it_is_over(duel, gm, client, owner):
    assert f'href="{duel.url}">Watch a battle' in client.get("/").text
    duel.power(gm, "end", winner="A")
    assert f'href="{duel.url}">Watch a battle' in client.get("/").text


def test_the_front_page_shows_no_private_battle(duel, private_community, client):
    assert duel.url not in client.get("/").text


def test_the_list_of_battles_is_paged(make_duel, client, monkeypatch):
    monkeypatch.setattr(lobby, "PAGE", 2)
    rooms = [make_duel() for _ in range(3)]
    first = client.get("/c/arena/battles/").context["page"]
    second = client.get(f"/c/arena/battles/{first.next}").context["page"]
    assert [each.pk for each in first.items + second.items] == [room.id for room in reversed(rooms)]


def test_the_desk_shows_npc_turns_and_is_for_gms(hunt, player, gm_client, player_client):
    hunt.play(player, "Vex", "pass")
    assert "Your move as Ogre." in gm_client.get("/desk/").text
    assert player_client.get("/desk/").status_code == 403


def test_the_desk_lists_battles_that_no_gm_runs(duel, gm_client):
    assert [battle.title for battle in gm_client.get("/desk/").context["unrun"]] == ["The Bridge"]


def test_the_desk_lists_my_npcs_turn_in_another_gms_battle(gm, owner, vex):
    begin(gm, Pick(make_npc(owner), "B"), Pick(vex, "A"), gm=gm, settings=IN_JOINING_ORDER)
    assert "Your move as Wolf." in signed_in_client(owner).get("/desk/").text


def test_the_desk_reaches_all_of_200_battles(community, gm, gm_client):
    terms = {"community": community, "system_key": "ezarion", "settings": {}, "host": gm, "gm": gm}
    Battle.objects.bulk_create(Battle(title=f"Bout {number}", **terms) for number in range(200))
    seen, query = set(), [""]
    while query:
        page = gm_client.get(f"/desk/{query[0]}").text
        seen.update(re.findall(r"Bout \d+", page))
        query = re.findall(r'rel="next" href="([^"#]*)', page)
    assert len(seen) == 200


def test_a_gm_who_fights_is_not_left_with_what_only_others_can_decide(gm, gm_client, player, vex):
    room = begin(gm, Pick(vex, "A"), Pick(make_character(gm, "Gil"), "B"), settings=IN_JOINING_ORDER)
    room.play(player, "Vex", "pass")
    room.post(player, "/1/challenge/", why="A slip")
    assert "Ash disputes entry 1" in gm_client.get("/desk/").text
    room.post(gm, f"/disputes/{room.battle.disputes.get().pk}/", verdict="reject", why="It stands")
    assert "Nothing needs you" in gm_client.get("/desk/").text
