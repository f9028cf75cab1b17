"""Prices, stock, requirements and things that do nothing in battle."""

import json

from django.utils import timezone

from characters.exchange.catalog_file import read_catalog, write_catalog
from characters.purses.models import Transfer
from characters.services import fighting
from characters.services.catalog import importing
from tests.characters.cast import decide, edit_form, edited, make_entry, rewrite, text, write
from tests.purses.cast import balance, buy, errors, grant, held, reverse, sell


def test_a_gm_sets_a_price_and_buying_needs_no_approval(gm, gm_client, player_client, vex, gold, potion):
    gm_client.post("/c/arena/shop/new/", {"what": potion.pk, "amount": 15, "counter_id": gold.pk, "stock": 3})
    price = gm.community.prices.get()
    grant(gm, vex, gold, 40)
    buy(player_client, vex, price, 2)
    price.refresh_from_db()
    assert (balance(vex, gold), held(vex, potion), price.stock, vex.edit) == (10, 2, 1, None)


def test_a_refused_purchase_changes_nothing(gm, player_client, vex, gold, potion):
    price = sell(potion, 15, gold, stock=3)
    grant(gm, vex, gold, 20)
    assert "That takes 30 Gold, and Vex has 20." in text(buy(player_client, vex, price, 2))
    assert errors(buy(player_client, vex, price, 4)) == {"quantity": "Only 3 left."}
    assert list(errors(buy(player_client, vex, price, -1))) == ["quantity"]
    assert "The price is now 15 Gold" in text(buy(player_client, vex, price, quoted="10 Gold"))
    assert (balance(vex, gold), held(vex, potion), Transfer.objects.count()) == (20, 0, 1)


def test_nobody_buys_for_another_players_character(gm, rival_client, vex, mira, gold, potion):
    grant(gm, vex, gold, 20)
    assert list(errors(buy(rival_client, vex, sell(potion, 15, gold)))) == ["buyer"]


def test_a_resent_purchase_is_made_once(gm, player_client, vex, gold, potion):
    price = sell(potion, 15, gold)
    grant(gm, vex, gold, 40)
    token = str(player_client.get(price.get_absolute_url()).context["csrf_token"])
    replies = [buy(player_client, vex, price, csrfmiddlewaretoken=token).status_code for _ in range(2)]
    assert (replies, balance(vex, gold), held(vex, potion)) == ([302, 302], 25, 1)


def test_requirements_are_checked(gm, player_client, vex, gold, xp, potion):
    grant(gm, vex, gold, 40)
    axe = make_entry(gm, name="Axe", text="Heavy.", requires=[{"stat": "strength", "least": 3}])
    assert "Axe needs Strength 3." in text(buy(player_client, vex, sell(axe, 1, gold)))
    map_ = make_entry(gm, name="Map", keepsake=True)
    assert "Vex needs level 2" in text(buy(player_client, vex, sell(map_, 1, gold, least_level=2)))
    price = sell(potion, 1, gold, least_held=5, held_in=xp)
    assert "Vex needs 5 XP" in text(buy(player_client, vex, price))
    grant(gm, vex, xp, 5)
    buy(player_client, vex, price)
    assert (balance(vex, gold), balance(vex, xp), held(vex, potion)) == (39, 5, 1)


def test_a_purchase_reaches_an_edit_that_is_waiting_or_still_open(
    gm, gm_client, player_client, vex, gold, potion
):
    price = sell(potion, 1, gold)
    grant(gm, vex, gold, 5)
    opened = edit_form(player_client, vex)
    buy(player_client, vex, price)
    rewrite(player_client, vex, opened=opened, description="Taller")
    buy(player_client, vex, price)
    vex.refresh_from_db()
    decide(gm_client, vex.edit)
    assert (held(vex, potion), vex.approved.description) == (2, "Taller")


def test_without_approval_a_priced_entry_cannot_be_written_onto_the_sheet(
    community, player_client, vex, gold, potion
):
    community.approval_required = False
    community.save()
    sell(potion, 15, gold)
    reply = rewrite(player_client, vex, kit=[{"entry": potion.pk, "quantity": 9}])
    assert "Potion costs 15 Gold. Buy it in the shop." in text(reply)
    assert held(vex, potion) == 0


def test_reversing_a_purchase_refunds_it_and_restocks(gm, gm_client, player_client, vex, gold, potion):
    price = sell(potion, 15, gold, stock=1)
    grant(gm, vex, gold, 20)
    buy(player_client, vex, price)
    reverse(gm_client, Transfer.objects.get(kind="purchase"))
    price.refresh_from_db()
    assert (balance(vex, gold), held(vex, potion), price.stock) == (20, 0, 1)


def test_a_sale_made_while_the_price_is_edited_stays_out_of_the_stock(
    gm, gm_client, player_client, vex, gold, potion
):
    price, page = sell(potion, 15, gold, stock=2), f"/c/arena/shop/new/?what={potion.pk}"
    opened = gm_client.get(page, follow=True).context["form"]
    grant(gm, vex, gold, 20)
    buy(player_client, vex, price)
    gm_client.post(f"{price.get_absolute_url()}price/", edited(opened, amount=18))
    price.refresh_from_db()
    assert (price.amount, price.stock) == (18, 1)


def test_what_does_nothing_in_battle_is_not_taken_into_one(gm, vex, potion):
    for entry in (make_entry(gm, name="Iron ore", keepsake=True), potion):
        grant(gm, vex, entry, 3)
    assert [each.name for each in fighting.enter(vex, "one").abilities] == ["Potion"]


def test_nor_can_a_gm_give_it_in_one(gm, duel):
    ore = make_entry(gm, name="Iron ore", keepsake=True)
    reply = duel.post(gm, "/tools/give/?to=Vex", entry=ore.pk, quantity=1, why="Found")
    assert "Iron ore does nothing in battle." in text(reply)


def test_a_catalog_file_keeps_it_and_an_older_file_needs_no_such_key(gm, community):
    ore = make_entry(gm, name="Iron ore", keepsake=True)
    assert read_catalog(community.system, write_catalog(community.system, [ore]))[0][0].ability == ore.ability
    old = {"format": "pbp-catalog/1", "system": "ezarion", "entries": [{"name": "Shout", "text": "Loud."}]}
    listings, _ = read_catalog(community.system, json.dumps(old).encode())
    importing.import_entries(gm, listings, timezone.now(), overwrite=False)
    assert community.catalog.get(name="Shout").ability.usable


def test_a_new_character_that_no_gm_reads_cannot_start_with_what_is_sold(
    community, player_client, gold, potion
):
    community.approval_required = False
    community.save()
    sell(potion, 15, gold)
    reply = write(player_client, level=1, kit=[{"entry": potion.pk, "quantity": 9}])
    assert not community.characters.filter(approved__isnull=False).exists()
    assert "Potion costs 15 Gold." in text(reply)


def test_only_what_has_no_price_yet_is_offered_for_sale(gm, gm_client, gold, potion):
    sell(potion, 15, gold)
    assert "Make an entry, and then give it a price." in text(
        gm_client.get("/c/arena/shop/new/", follow=True)
    )
    make_entry(gm, name="Map", keepsake=True)
    page = text(gm_client.get("/c/arena/shop/new/"))
    assert ("Map" in page, potion.name in page) == (True, False)


def test_an_importing_gm_spends_nothing_of_an_unclaimed_characters(gm, gm_client, vex, gold, potion):
    gm_client.post("/c/arena/characters/import/", {"import": "", "rows": "Name,Strength\nWren,1"})
    wren = gm.characters.get(name="Wren")
    grant(gm, wren, gold, 20)
    buy(gm_client, wren, sell(potion, 15, gold))
    assert balance(wren, gold) == 20
    assert "Give or trade" not in text(gm_client.get(vex.get_absolute_url()))


def test_a_price_in_a_counter_that_is_put_away_can_be_set_anew(gm, gm_client, gold, xp, potion):
    sell(potion, 15, gold)
    gm.community.counters.filter(pk=gold.pk).update(in_use=False)
    gm_client.post("/c/arena/shop/new/", {"what": potion.pk, "amount": 2, "counter_id": xp.pk})
    assert [str(price) for price in gm.community.prices.all()] == ["2 XP"]
