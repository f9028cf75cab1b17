import json

from django.utils import timezone

from battles.rolls.keys import public_keys
from battles.rolls.services.free_rolls import roll_freely
from battles.services import departures
from characters.shop import services as shop
from pbpsite.api import services
from pbpsite.communities.models import Role
from pbpsite.dice.notation import parse
from pbpsite.dice.proof.verification import verify
from tests.battles.test_departures import leave, set_role
from tests.battles.test_hidden_stats import SECRET
from tests.conftest import signed_in_client
from tests.purses.cast import grant

ADDRESS = "/account/data.json"


def download(member):
    response = signed_in_client(member).get(ADDRESS)
    assert response.streaming
    return response.getvalue().decode()


def test_it_is_offered_to_its_owner_alone(player_client, client):
    assert ADDRESS in player_client.get("/account/").text
    assert client.get(ADDRESS).status_code == 302


def test_it_holds_characters_rolls_battles_orders_and_notices(duel, player, rival):
    duel.post(rival, "/orders/", defence="dodge", luck=737)
    duel.play(player, "Vex", "melee", targets=["Mira"])
    data = json.loads(download(rival))
    [place] = data["memberships"]
    [character], [battle] = place["characters"], place["battles"]
    assert (data["account"]["username"], character["versions"][-1]["sheet"]["focus"]) == ("Birch", 2)
    assert [(each["name"], each["orders"]["luck"]) for each in battle["fighters"]] == [("Mira", 737)]
    assert data["notices"][-1]["text"] == "The Bridge: Your move as Mira."
    for proof in (place["rolls"][0]["receipt"], battle["log"]):
        assert verify(json.dumps(proof).encode(), public_keys()).verdict == "verified"
    assert '"luck":737' not in download(player)


def test_it_holds_no_secret(hunt, player, gm):
    hunt.play(player, "Vex", "melee", targets=["Ogre"])
    hunt.play(gm, "Ogre", "dodge")
    services.issue_token(player, "Bot", timezone.now())
    text = download(player)
    assert not SECRET.search(text)
    for secret in (player.user.password, player.stream.secret, player.api_tokens.get().digest):
        assert secret not in text


def test_a_former_gm_takes_no_npc_and_no_sealed_roll(hunt, gm, owner):
    roll_freely(gm, parse("d20"), timezone.now(), label="Ambush", sealed=True)
    assert SECRET.search(download(gm))
    set_role(owner, gm, Role.PLAYER)
    assert not SECRET.search(download(gm))
    assert "Ambush" not in download(gm)


def test_someone_who_left_a_private_community_takes_only_their_own(exchange, rival, private_community):
    leave(rival)
    [place] = json.loads(download(rival))["memberships"]
    assert (len(place["characters"]), len(place["rolls"])) == (1, 1)
    assert list(place["battles"][0]) == ["id", "url", "fighters"]


def test_it_holds_what_they_wrote_in_ledgers_and_the_trades_that_they_offered(gm, player, vex, mira):
    gold = gm.community.counters.create(name="Gold")
    grant(gm, vex, gold, 5)
    shop.offer(vex, mira, [{"what": f"counter:{gold.pk}", "amount": 4}], [], timezone.now())
    [own], [gms] = (json.loads(download(each))["memberships"] for each in (player, gm))
    assert [each["reason"] for each in gms["transfers"]] == ["A windfall"]
    assert [each["gives"][0]["amount"] for each in own["trades"]] == [4]


def test_private_tactics_go_with_a_closed_account(duel, player, vex):
    player.characters.update(tactics={"target": "weakest"})
    player.seats.update(tactics={"target": "weakest"})
    assert "weakest" in json.dumps(json.loads(download(player))["memberships"][0]["characters"])
    departures.forget(player.user)
    assert (player.characters.get().tactics, player.seats.get().tactics) == ({}, {})
