from battles.models import Battle
from tests.battles.room import Room
from tests.forms.sending import opened, send


def test_a_resent_add_npc_adds_one(gm_client, ogre):
    gm_client.post("/c/arena/battles/new/", {})
    room = Room(Battle.objects.get().pk)
    address = f"{room.url}/join/?character={ogre.pk}"
    form = opened(gm_client, address, 'id="join"')
    assert [send(gm_client, address, form).status_code for _ in range(2)] == [302, 302]
    assert room.battle.seats.count() == 1


def test_a_resent_undo_is_done_once_with_no_error(exchange, gm_client):
    address = f"{exchange.url}/tools/undo/?to=0"
    form, head = opened(gm_client, address), exchange.battle.head
    assert [send(gm_client, address, form, {"why": "A slip"})["Location"] for _ in range(2)] == [
        exchange.url
    ] * 2
    assert exchange.battle.head == head + 1
    assert "notice error" not in gm_client.get(exchange.url).text


def test_two_changes_to_a_battles_deadlines_merge(duel, gm_client):
    address = f"{duel.url}/tools/deadlines/"
    older = opened(gm_client, address)
    send(gm_client, address, opened(gm_client, address), {"deadline_hours": "48", "why": "Slow"})
    send(gm_client, address, older, {"at_deadline": "forfeit", "why": "Strict"})
    assert (duel.battle.deadline_hours, duel.battle.at_deadline) == (48, "forfeit")


def test_two_changes_to_a_battles_terms_merge(gm_client):
    gm_client.post("/c/arena/battles/new/", {})
    address = f"{Battle.objects.get().get_absolute_url()}/terms/"
    older = opened(gm_client, address)
    send(gm_client, address, older, {"title": "The Bridge"})
    send(gm_client, address, older, {"closed": "on"})
    assert Battle.objects.values_list("title", "open_to_join").get() == ("The Bridge", False)


def test_two_changes_to_standing_orders_merge(duel, player_client):
    address = f"{duel.url}/orders/"
    older = opened(player_client, address, "opened-with")
    send(player_client, address, older, {"defence": "dodge"})
    send(player_client, address, older, {"luck": "3"})
    orders = duel.battle.seats.get(name="Vex").orders
    assert (orders["defence"], orders["luck"]) == ("dodge", 3)
