"""Prices, stock and loot tables travel with the catalog."""

import json

import pytest

from pbpsite.communities.models import Role
from tests.characters.cast import POTION, text, upload, use_system
from tests.purses.cast import sell

PRICE = {"entry": "Potion", "amount": 10, "paid_in": "Gold"}
ROWS = [{"chances": 1}, {"chances": "2", "counter": "gold", "amount": "1,000"}]


def take_in(client, file, slug="arena", **sent):
    file = {"format": "pbp-catalog/1", "system": "ezarion", "entries": [POTION]} | file
    return text(
        client.post(f"/c/{slug}/catalog/import/", {"file": upload(json.dumps(file)), **sent}, follow=True)
    )


def test_they_reach_another_community_once_it_has_the_counters(
    den,
    gm_client,
    potion,
    gold,
    xp,
    make_community,
    make_member,
    client_for,
):
    sell(potion, 10, gold, stock=0, least_level=2, least_held=30, held_in=xp)
    file, other = gm_client.get("/c/arena/catalog.json").json(), make_community("other")
    assert file["prices"] == [PRICE | {"stock": 0, "least_level": 2, "least_held": 30, "held_in": "XP"}]
    client = client_for(make_member(other, "Hazel", Role.GM))
    assert "1 left out, as there is no counter “Gold” here" in take_in(client, file, "other")
    assert (other.catalog.count(), other.prices.count(), other.loot_tables.count()) == (1, 0, 0)
    for name in ("XP", "Gold"):
        other.counters.create(name=name)
    assert "Loot tables: 1 new or changed." in take_in(client, file, "other")
    assert client.get("/c/other/catalog.json").json() == file
    assert other.prices.get().entry == other.catalog.get()
    assert "Prices: 0 new or changed." in take_in(client, file, "other")


def test_a_spells_price_is_in_the_file_even_with_no_entries(community, gm_client, gold):
    use_system(community, "suhuba")
    sell("spare_spells:Fire 1", 7, gold)
    file = gm_client.get("/c/arena/catalog.json").json()
    community.prices.all().delete()
    take_in(gm_client, file)
    assert list(community.prices.values_list("key", "amount")) == [("spare_spells:Fire 1", 7)]


def test_only_a_gm_exports_loot_tables_or_a_secret_entrys_name(den, player_client, potion, gold):
    sell(potion, 10, gold)
    gold.community.catalog.update(secret=True)
    file = player_client.get("/c/arena/catalog.json").json()
    assert (file["entries"], file["prices"], file["loot_tables"]) == ([], [], [])


def test_what_differs_is_replaced_only_when_asked(den, community, gm_client, potion, gold):
    sell(potion, 99, gold)
    prices, tables = {"prices": [PRICE]}, {"loot_tables": [{"name": "den", "rows": ROWS}]}
    assert "a different price or stock of Potion" in take_in(gm_client, prices)
    assert "a different loot table Den" in take_in(gm_client, tables)
    take_in(gm_client, {}, overwrite="on")  # as in a file from before there were prices
    assert community.prices.get().amount == 99
    take_in(gm_client, prices | tables, overwrite="on")
    assert community.prices.get().amount == 10
    assert community.loot_tables.get(pk=den.pk).rows[1] == {
        "chances": 2,
        "what": f"counter:{gold.pk}",
        "amount": 1000,
    }


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        ({"prices": [PRICE, PRICE | {"amount": -1}]}, "Prices, 2.amount: Price must be from 0"),
        ({"prices": [PRICE, PRICE]}, "two prices for Potion"),
        ({"prices": [PRICE | {"least_held": 3}]}, "both least_held and held_in or neither"),
        ({"prices": [PRICE | {"entry": ""}]}, "needs an entry or a spell"),
        ({"prices": [PRICE], "entries": [POTION | {"secret": True}]}, "Potion is secret"),
        ({"loot_tables": [{"name": "Den", "rows": ROWS[:1]}]}, "Den needs at least two results"),
        ({"loot_tables": [{"name": "Den", "rows": ROWS}] * 2}, "two loot tables called Den"),
        ({"loot_tables": [{"name": "Den", "rows": [ROWS[1] | {"entry": "Potion"}] * 2}]}, "cannot name both"),
    ],
)
def test_a_fault_in_them_stops_the_whole_file(part, problem, community, gm_client, gold):
    assert problem in take_in(gm_client, part)
    assert not community.catalog.exists()
