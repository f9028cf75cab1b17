import json

from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.catalog.views import history
from characters.models import CatalogEntry
from tests.catalog.test_catalog_file import take_in
from tests.characters.cast import POTION, address, decide, edited, make_entry, rebuild, text

HISTORY = "/c/arena/catalog/history/"


def told(client, url=HISTORY):
    return [
        (version.cause, version.author, [(each.label, each.before, each.after) for each in changes])
        for version, changes, _ in client.get(url).context["rows"]
    ]


def go_back(client, entry, number):
    url = f"{address(entry, 'edit')}?version={number}"
    page = client.get(url).context
    return client.post(url, edited(page["form"]))


def test_every_step_of_an_entrys_life_is_kept_with_who_took_it(player, player_client, gm, gm_client):
    entry = make_entry(player, **POTION)
    decide(gm_client, entry, "return", comment="Too often", based_on=1)
    rebuild(player_client, entry, turns_blocked=2)
    decide(gm_client, entry, based_on=3)
    take_in(gm_client, POTION | {"turns_blocked": 3}, overwrite="on")
    gm_client.post(address(entry, "withdraw"), {"based_on": 5})
    rebuild(gm_client, entry, name="Tonic", secret=True)
    assert told(gm_client, address(entry, "history")) == [
        ("restored", gm, [("Name", "Potion", "Tonic"), ("Keep it secret", "no", "yes")]),
        ("withdrawn", gm, []),
        ("imported", gm, [("Cooldown in turns", "2", "3")]),
        ("approved", gm, []),
        ("edited", player, [("Cooldown in turns", "", "2")]),
        ("returned", gm, []),
        ("proposed", player, []),
    ]


def test_going_back_is_one_more_version(gm, gm_client):
    entry = make_entry(gm, **POTION)
    rebuild(gm_client, entry, healing=[{"amount": "9"}], turns_blocked=2)
    assert "Go back to version 1" in text(gm_client.get(address(entry, "history")))
    go_back(gm_client, entry, 1)
    assert CatalogEntry.objects.get().ability == entry.ability
    assert entry.versions.count() == 3


def test_going_back_cannot_take_a_name_that_is_now_anothers(gm, gm_client):
    entry = make_entry(gm, **POTION)
    rebuild(gm_client, entry, name="Tonic")
    make_entry(gm, **POTION)
    assert "name" in go_back(gm_client, entry, 1).context["form"].errors


def test_a_version_that_never_was_is_not_found(gm, gm_client):
    edit = address(make_entry(gm, **POTION), "edit")
    assert {gm_client.get(edit, {"version": junk}).status_code for junk in ("2", "x", "9" * 30)} == {404}


def test_the_last_row_of_a_page_is_compared_with_the_first_of_the_next(gm, gm_client, monkeypatch):
    monkeypatch.setattr(history, "PER_PAGE", 1)
    entry = make_entry(gm, **POTION)
    make_entry(gm, **POTION | {"name": "Tonic", "turns_blocked": 7})
    rebuild(gm_client, entry, turns_blocked=2)
    assert told(gm_client) == [("edited", gm, [("Cooldown in turns", "", "2")])]


def test_a_members_own_changes_are_in_their_data(gm, gm_client, player, player_client):
    rebuild(gm_client, make_entry(player, **POTION), turns_blocked=2)
    [membership] = json.loads(player_client.get("/account/data.json").getvalue())["memberships"]
    changes = membership["catalog_changes"]
    assert [(each["cause"], each["definition"]["cooldown"]) for each in changes] == [("proposed", 0)]


def test_what_the_administrator_withholds_cannot_be_read_or_gone_back_to(
    gm, gm_client, make_user, client_for
):
    entry = make_entry(gm, **POTION | {"text": "Rude words"})
    rebuild(gm_client, entry, text="Ruder words")
    administrator = client_for(make_user("Root", is_administrator=True))
    administrator.post("/account/administration/withheld/", {"link": entry.get_absolute_url(), "confirm": ""})
    for url in (HISTORY, f"{address(entry, 'edit')}?version=1"):
        assert "Rude" not in text(gm_client.get(url))


def test_query_counts_do_not_grow(gm, gm_client):
    def queries(*names):
        for name in names:
            rebuild(gm_client, make_entry(gm, **POTION | {"name": name}), turns_blocked=1)
        with CaptureQueriesContext(connection) as captured:
            gm_client.get(HISTORY)
        return len(captured)

    assert queries("A") == queries("B", "C")
