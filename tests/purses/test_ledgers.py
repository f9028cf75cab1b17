"""Counters, a GM's changes, reversals, and the ways out: CSV, the API and personal data."""

import csv
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.purses.audit import audit_ledgers
from characters.purses.models import Line, Purse, Transfer
from pbpsite.api import services
from pbpsite.ops.audit import Audit
from tests.characters.cast import address, make_entry, text
from tests.purses.cast import balance, errors, grant, reverse


def change(client, character, counter, amount, **more):
    sent = {"what": f"counter:{counter.pk}", "amount": amount, "reason": "Found in a well", **more}
    return client.post(address(character, "ledger/change"), sent)


def test_a_community_with_no_counters_sees_no_purse(vex, potion, player_client, gm_client):
    pages = [vex.get_absolute_url(), potion.get_absolute_url(), "/c/arena/characters/", "/c/arena/catalog/"]
    for page in (client.get(each).text for each in pages for client in (player_client, gm_client)):
        assert not [word for word in ("Purse", "Ledger", "Shop", "shop/", "trade/") if word in page]


def test_the_owner_names_counters_and_only_one_is_experience(owner_client, community):
    def add(name, use):
        return owner_client.post("/c/arena/purses/counters/new/", {"name": name, "use": use})

    add("XP", "experience")
    assert errors(add("xp", "money")) == {"name": "There is already a counter called XP."}
    assert errors(add("Lore", "experience")) == {"use": "XP is already this community's experience."}
    assert [str(each) for each in community.counters.all()] == ["XP"]


def test_a_change_has_an_author_a_reason_and_a_link(gm_client, gm, vex, gold, player):
    change(gm_client, vex, gold, "1,200", link="https://forum.example/t/9")
    made = Transfer.objects.get()
    assert (made.author, made.reason, made.link) == (gm, "Found in a well", "https://forum.example/t/9")
    assert balance(vex, gold) == 1200
    assert player.user.notices.filter(text="Vex: +1,200 Gold (Found in a well).").exists()


@pytest.mark.parametrize("amount", ["", "0", "1.5", "ten", "1e3", "9" * 30, "1000000001", "-11", "NaN"])
def test_a_bad_amount_gets_a_message_beside_its_field(gm_client, gm, vex, gold, amount):
    grant(gm, vex, gold, 10)
    assert list(errors(change(gm_client, vex, gold, amount))) == ["amount"]
    assert balance(vex, gold) == 10


def test_a_link_must_be_a_web_address(gm_client, vex, gold):
    assert list(errors(change(gm_client, vex, gold, 5, link="javascript:alert(1)"))) == ["link"]


def test_a_change_is_reversed_once_and_both_stay_in_the_ledger(gm_client, gm, vex, gold):
    made = grant(gm, vex, gold, 30)
    reverse(gm_client, made)
    assert "already been reversed" in text(reverse(gm_client, made))
    assert list(vex.ledger.order_by("pk").values_list("amount", "balance")) == [(30, 30), (-30, 0)]


def test_what_has_been_spent_cannot_be_reversed(gm_client, gm, vex, gold):
    made = grant(gm, vex, gold, 30)
    grant(gm, vex, gold, -20)
    assert "That takes 30 Gold, and Vex has 10." in text(reverse(gm_client, made))
    assert Transfer.objects.count() == 2


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Purse.objects.update(balance=99),
        lambda: Purse.objects.update(earned=99),
        lambda: Purse.objects.all().delete(),
        lambda: Line.objects.filter(amount=5).update(amount=6),
        lambda: Line.objects.filter(amount=5).update(balance=6),
        lambda: Line.objects.all().delete(),
    ],
)
def test_the_audit_finds_a_purse_that_is_not_its_ledger(community, gm, vex, tamper):
    coins = community.counters.create(name="Coins")
    for amount in (5, 7):
        grant(gm, vex, coins, amount)
    assert list(Audit().faults()) == []
    tamper()
    assert f"Ledger of arena: Character {vex.pk}" in next(Audit().faults())


def test_the_audit_finds_a_reversal_that_is_not_the_opposite(community, gm, gm_client, vex, potion):
    reverse(gm_client, grant(gm, vex, potion, 2))
    Line.objects.filter(amount=-2).update(amount=-1)
    assert "is not its opposite" in audit_ledgers(community)[0]


def test_the_ledger_is_in_the_csv_the_api_and_personal_data(
    gm_client, player, player_client, client, vex, gold
):
    change(gm_client, vex, gold, 8, reason="=SUM(A1)")
    change(gm_client, vex, gold, -3)
    for page in (f"{vex.get_absolute_url()}/ledger.csv", "/c/arena/purses/ledger.csv"):
        rows = list(csv.DictReader(client.get(page).getvalue().decode("utf-8-sig").splitlines()))
        found = [(row["amount"], row["balance"], row["reason"]) for row in rows]
        assert found == [("8", "8", "'=SUM(A1)"), ("-3", "5", "Found in a well")]
    bearer = {"Authorization": f"Bearer {services.issue_token(player, 'Bot', timezone.now())}"}
    answer = client.get(f"/api/v1/characters/{vex.pk}/ledger/", headers=bearer).json()
    assert (answer["balances"], [line["amount"] for line in answer["lines"]]) == ({"Gold": 5}, [-3, 8])
    own = json.loads(player_client.get("/account/data.json").getvalue())["memberships"][0]["characters"][0]
    assert [(line["amount"], line["author"]) for line in own["ledger"]] == [(8, "Gale"), (-3, "Gale")]


def test_a_secret_entry_is_named_only_while_it_is_held(gm, gm_client, client, vex):
    relic = make_entry(gm, name="Relic", keepsake=True)
    relic.secret = True
    relic.save()
    given = grant(gm, vex, relic, 1)
    assert "Relic" in client.get(address(vex, "ledger")).text
    reverse(gm_client, given)
    assert "Relic" not in client.get(address(vex, "ledger")).text + client.get(given.get_absolute_url()).text


def test_a_long_ledger_takes_no_more_queries_and_none_is_unbounded(community, gm, vex, client):
    coins = community.counters.create(name="Coins")

    def queries():
        with CaptureQueriesContext(connection) as seen:
            for page in (address(vex, "ledger"), vex.get_absolute_url(), "/c/arena/purses/"):
                client.get(page)
        return [
            each["sql"] for each in seen if "purses_line" in each["sql"] or "purses_transfer" in each["sql"]
        ]

    made = grant(gm, vex, coins, 1)
    few = queries()
    Line.objects.bulk_create(Line(transfer=made, character=vex, counter=coins, amount=0) for _ in range(300))
    assert len(queries()) == len(few)
    assert all("LIMIT" in each for each in few)
