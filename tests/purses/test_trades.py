"""Giving and trading need both players, and gear can change hands."""

from characters.shop.models import Trade
from tests.characters.cast import address, make_character, make_entry, rewrite, text
from tests.look.posting import post_data
from tests.purses.cast import balance, errors, grant, held, reverse


def offer(client, to, gives=(), asks=()):
    def rows(pairs):
        return [{"what": key, "amount": amount} for key, amount in pairs]

    return client.post(address(to, "trade"), post_data({"gives": rows(gives), "asks": rows(asks)}))


def answer(client, button="accept"):
    return text(client.post(Trade.objects.latest("pk").get_absolute_url(), {button: ""}, follow=True))


def test_nothing_moves_until_the_other_player_accepts(
    gm, player_client, rival_client, vex, mira, gold, potion
):
    grant(gm, vex, gold, 20), grant(gm, mira, potion, 2)
    offer(player_client, mira, [(f"counter:{gold.pk}", 12)], [(potion.pk, 1)])
    assert "Only Mira's player can accept." in answer(player_client)
    assert (balance(vex, gold), held(mira, potion)) == (20, 2)
    answer(rival_client)
    assert "already been accepted" in answer(rival_client)
    assert [(balance(each, gold), held(each, potion)) for each in (vex, mira)] == [(8, 1), (12, 1)]


def test_an_offer_is_under_waiting_on_you_until_it_is_answered(
    gm, player_client, rival_client, vex, mira, gold
):
    grant(gm, vex, gold, 20)
    offer(player_client, mira, [(f"counter:{gold.pk}", 12)])
    link = Trade.objects.get().get_absolute_url()
    assert [link in client.get("/").text for client in (player_client, rival_client)] == [False, True]
    answer(rival_client, "decline")
    assert link not in rival_client.get("/").text


def test_nobody_is_offered_a_trade_with_their_only_character(player_client, rival_client, vex, mira, gold):
    pages = (client.get(vex.get_absolute_url()).text for client in (player_client, rival_client))
    assert [address(vex, "trade") in page for page in pages] == [False, True]


def test_a_withdrawn_offer_cannot_be_accepted(gm, player_client, rival_client, vex, mira, gold):
    grant(gm, vex, gold, 20)
    offer(player_client, mira, [(f"counter:{gold.pk}", 12)])
    answer(player_client, "withdraw")
    assert "already been withdrawn" in answer(rival_client)
    assert balance(mira, gold) == 0


def test_an_offer_does_not_bind_a_characters_next_player(gm, player_client, rival_client, vex, mira, gold):
    grant(gm, vex, gold, 20)
    offer(player_client, mira, [(f"counter:{gold.pk}", 12)])
    gm.community.characters.filter(pk=vex.pk).update(member=gm)
    assert "Vex has a new player" in answer(rival_client)


def test_one_potion_offered_twice_is_given_once(gm, player_client, rival_client, vex, mira, gold, potion):
    grant(gm, vex, potion, 1)
    for _ in range(2):
        offer(player_client, mira, [(potion.pk, 1)])
    replies = [
        rival_client.post(each.get_absolute_url(), {"accept": ""}, follow=True)
        for each in Trade.objects.all()
    ]
    assert "Vex has no Potion." in text(replies[1])
    assert (held(vex, potion), held(mira, potion)) == (0, 1)


def test_experience_and_more_than_one_has_cannot_be_offered(gm, player_client, vex, mira, gold, xp):
    grant(gm, vex, xp, 20)
    assert list(errors(offer(player_client, mira, [(f"counter:{xp.pk}", 1)]))) == ["gives-0-what"]
    assert errors(offer(player_client, mira, [(f"counter:{gold.pk}", 1)])) == {
        "gives-0-amount": "Vex does not have 1 Gold."
    }


def test_what_was_taken_into_a_battle_stays_until_it_ends(
    gm, player, player_client, rival_client, vex, mira, gold, potion, make_duel
):
    charm, ore = make_entry(gm, name="Charm", text="Lucky."), make_entry(gm, name="Ore", keepsake=True)
    for entry in (potion, charm, ore):
        grant(gm, vex, entry, 1)
    offer(player_client, mira, [(potion.pk, 1)])
    room = make_duel()
    assert "Vex has taken Potion into a battle that is not over yet." in answer(rival_client)
    assert "into a battle" in errors(offer(player_client, mira, [(charm.pk, 1)]))["gives-0-amount"]
    grant(gm, vex, potion, 1)
    offer(player_client, mira, [(potion.pk, 1), (ore.pk, 1)])
    answer(rival_client)
    assert (held(mira, potion), held(mira, ore)) == (1, 1)
    room.play(player, "Vex", "forfeit")
    rival_client.post(Trade.objects.earliest("pk").get_absolute_url(), {"accept": ""})
    assert (held(vex, potion), held(mira, potion)) == (0, 2)


def test_a_gm_hands_over_a_weapon_and_players_pass_it_on(
    gm_client, player_client, rival_client, vex, mira, gold
):
    gm_client.post(address(vex, "hand-over/weapons"), {"name": "Axe", "damage": 3, "reason": "Forged"})
    offer(player_client, mira, [("weapons:Axe", 1)])
    answer(rival_client)
    vex.refresh_from_db(), mira.refresh_from_db()
    assert vex.approved.sheet["weapons"] == []
    assert [(each["name"], each["damage"]) for each in mira.approved.sheet["weapons"]] == [("Axe", 3)]
    reverse(gm_client, Trade.objects.get().transfer)
    vex.refresh_from_db()
    assert [each["name"] for each in vex.approved.sheet["weapons"]] == ["Axe"]


def test_a_weapon_changed_after_the_offer_is_not_passed_off(
    community, player, player_client, rival_client, mira, gold
):
    community.approval_required = False
    community.save()
    smith = make_character(player, "Smith", {"level": 1, "weapons": [{"name": "Axe", "damage": 3}]})
    offer(player_client, mira, [("weapons:Axe", 1)])
    rewrite(player_client, smith, weapons=[{"name": "Axe", "damage": 0}])
    assert "Smith has no Axe." in answer(rival_client)
