"""What an earlier release stored must open, verify and play on. Never remake a file in frozen/.

Each frozen/*.backup is a demo site. frozen/7ce1d01/ is one site with some of everything, as a data folder
and as a backup, with the files that it exported and what its users knew. All the keys are throwaways.

That site is tested only from outside, on a clock that is set back to an hour after it was frozen. Its tests
share one server, so those that only read come before those that change something.
"""

import gzip
import hashlib
import json
import lzma
import os
import re
import secrets
import tarfile
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from nacl.signing import VerifyKey

from tests.hosting.frozen.client import Site
from tests.hosting.frozen.play import GM, Battle, restore_everything, sightings
from tests.site.running import pbpsite

BACKUPS = sorted((Path(__file__).parent / "frozen").glob("*.backup"))
SYSTEMS = ["beata", "ezarion", "shin", "suhuba", "trainee"]
VISIT = "from tests.hosting.frozen.visit import main; main()"

RELEASE = Path(__file__).parent / "frozen" / "7ce1d01"
EXPORTS = RELEASE / "exports"
KNOWN = json.loads((RELEASE / "manifest.json").read_bytes())
REPLIES = json.loads(lzma.decompress((RELEASE / "replies.json.xz").read_bytes()))
CLOCK = datetime.fromisoformat(KNOWN["made at"]) + timedelta(hours=1)
KEYS = [argument for key in KNOWN["keys"] for argument in ("--key", key)]
OPEN_BATTLES = [name for name, battle in KNOWN["battles"].items() if battle["community"] in SYSTEMS]
# Queues, counters, Django's own records, and the originals of withheld values, which may go back in place.
MAY_SHRINK = ("communities_delivery", "communities_tally", "battles_cover", "auth_", "django_", "sqlite_")
# The site words these afresh for each reply, so a later release may word them differently.
WORDING = {
    *("label", "summary", "details", "notes", "prompts", "incoming", "board", "track", "out", "offers"),
    *("tagline", "figures", "rules", "rolls", "post", "commitment"),
}


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_it_migrates_opens_verifies_and_plays_on(backup, tmp_path):
    def run(*arguments):
        done = pbpsite(tmp_path, *arguments, PYTHONPATH=str(Path(__file__).parents[2]))
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("restore", backup)
    run("collectstatic", "--no-input")
    found = json.loads(run("shell", "--verbosity", "0", "--command", VISIT))
    assert found == {"finished": SYSTEMS, "played on": SYSTEMS}
    run("audit")


@contextmanager
def postgres_database(server):
    import psycopg  # noqa: PLC0415 (an optional dependency)

    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module", params=["folder", pytest.param("backup", marks=pytest.mark.database)])
def site(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp(request.param) / "data", KNOWN, CLOCK)
    site.restored = request.param == "backup"
    with ExitStack() as stack:
        if not site.restored:
            site.folder.mkdir()
            with tarfile.open(RELEASE / "data.tar.xz") as archive:
                for member in archive:
                    (site.folder / member.name).write_bytes(archive.extractfile(member).read())
        else:
            if (server := os.environ.get("DATABASE_URL", "")).startswith("postgres"):
                site.variables["DATABASE_URL"] = stack.enter_context(postgres_database(server))
            site.run("restore", RELEASE / "site.backup")
        yield stack.enter_context(site.serving())


def losses(old, new, path=""):
    """Where a reply no longer says what it did. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}.{key} is gone"
            elif key not in WORDING:
                yield from losses(value, new[key], f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path} was {old!r} and is {new!r}"


def without(reply, *keys):
    return {key: value for key, value in reply.items() if key not in keys}


def signed_parts(receipt):
    previous = receipt["previous"]
    return [
        receipt.get("body"),
        *(each[key] for each in (receipt, previous) for key in ("header", "signature", "public_key")),
    ]


def assert_receipt_is_sound(receipt):
    assert receipt["public_key"] in KNOWN["keys"]
    key = VerifyKey(bytes.fromhex(receipt["public_key"]))
    key.verify(receipt["header"].encode(), bytes.fromhex(receipt["signature"]))
    if body := receipt.get("body"):
        assert hashlib.sha256(body.encode()).hexdigest() == json.loads(receipt["header"])["body_hash"]


def is_signed_in(browser, name):
    page = browser.get("/account/")
    return page.path == "/account/" and name in page.text


# Reading


def test_no_row_is_lost(site, tmp_path):
    """A table that has been renamed is left to the tests that read what it holds."""
    site.run("backup", tmp_path / "now.backup")
    contents, *rows = gzip.decompress((tmp_path / "now.backup").read_bytes()).decode().split("\n")
    counts = {each["table"]: each["rows"] for each in json.loads(contents)["tables"]}
    kept = [table for table in KNOWN["rows"] if table in counts and not table.startswith(MAY_SHRINK)]
    assert kept
    assert [table for table in kept if counts[table] < KNOWN["rows"][table]] == []
    assert any(KNOWN["webhook"] in row for row in rows)


def test_people_are_still_signed_in_and_know_their_passwords(site):
    for name in ("Ada", "Olive", "Gale", "Ash", "Birch", "Otto"):
        assert is_signed_in(site.browser(name), name), name
    assert is_signed_in(site.browser().sign_in("Cedar", KNOWN["passwords"]["Cedar"]), "Cedar")


def test_those_who_went_stay_out(site):
    assert site.browser("Dusk").get("/account/").path != "/account/"
    assert site.call("ezarion", "Dusk", "me/").status == 401
    stranger = site.browser()
    form = stranger.get("/account/sign-up/").form()
    refusal = stranger.submit(form, redirects=False, username="dusk", password="a longer walk home")
    assert "closed account" in refusal.text
    assert site.call("beata", "Cedar", "me/").status == 401  # banned
    assert site.browser("Otto").get("/c/shin/rolls/").status in {403, 404}  # a private community


def test_tokens_work_and_the_same_things_wait_on_each_member(site):
    def waits(reply, *keys):
        return sorted([str(wait[key]) for key in keys] for wait in reply["waiting"])

    for community, replies in REPLIES["me"].items():
        for name, old in replies.items():
            new = site.api(community, name, "me/")
            assert list(losses(without(old, "waiting"), new)) == []
            assert waits(new, "battle", "for") == waits(old, "battle", "for"), (community, name)
            if not site.restored:  # which moves deadlines and retires secrets
                assert waits(new, "battle", "due") == waits(old, "battle", "due"), (community, name)
                assert new["commitment"] == old["commitment"]


def test_the_extended_deadline_and_the_away_dates_stand(site):
    battle = KNOWN["battles"]["ezarion extended"]["id"]
    [due] = [wait["due"] for wait in site.api("ezarion", "Ash", "me/")["waiting"] if wait["battle"] == battle]
    assert datetime.fromisoformat(due) > CLOCK + timedelta(hours=46)  # of twice 24
    # By password: on a newer Django, Cedar's sign-in above strengthens the hash and so ends the old session.
    page = site.browser().sign_in("Cedar", KNOWN["passwords"]["Cedar"]).open("/c/ezarion/members/away/").text
    assert all(day in page for day in KNOWN["away"])


def test_every_permalink_opens_with_the_receipt_that_it_had(site):
    visitor = site.browser()
    assert visitor.open("/keys.json").json()["keys"] == KNOWN["keys"]
    for code, old in REPLIES["receipts"].items():
        visitor.open(f"/r/{code}")
        receipt = visitor.open(f"/r/{code}.json").json()
        assert signed_parts(receipt) == signed_parts(old), code
        assert_receipt_is_sound(receipt)
    assert visitor.open(f"/r/{KNOWN['rolls']['ezarion']['plain']}.png").body.startswith(b"\x89PNG")


def test_rolls_keep_their_notes(site):
    visitor, ash = site.browser(), site.browser("Ash")
    for community, rolls in KNOWN["rolls"].items():
        assert "One try only" in visitor.open(f"/r/{rolls['void']}").text
        assert "Spot the ambush" in ash.open(f"/q/{rolls['request']}").text
        for address in (f"/r/{rolls['sealed']}", f"/r/{rolls['withheld by a GM']}", f"/c/{community}/rolls/"):
            assert not re.search("Sealedlabel|Gmwithheld", ash.open(address).text), address


@pytest.mark.parametrize("system", SYSTEMS)
def test_battles_stand_as_they_did(site, system):
    gm = site.browser(GM)
    for name in (name for name in KNOWN["battles"] if name.startswith(system)):
        battle, old = Battle(site, name), REPLIES["rooms"][name]
        if name == "trainee flight":  # whether a flight is over between encounters is for the rules to say
            old = without(old, "status") | {"scene": without(old["scene"], "over", "winner")}
        assert list(losses(old, battle.read(), name)) == []
        assert list(losses(REPLIES["logs"][name], battle.log(), name)) == []
        if hashes := battle.known.get("hashes"):
            assert [each["hash"] for each in gm.open(f"{battle.url}.json").json()["entries"]] == hashes


def test_every_battle_and_entry_opens(site):
    gm, player = site.browser(GM), site.browser("Ash")
    for name in KNOWN["battles"]:
        battle = Battle(site, name)
        gm.open(battle.url)
        if name in OPEN_BATTLES:
            player.open(battle.url)
        for number in range(len(battle.known.get("hashes", ()))):
            gm.open(f"{battle.url}/{number}/")
        if "hashes" in battle.known:
            gm.open(f"{battle.url}/transcript/bbcode/")


def test_sheets_and_catalog_entries_open_with_their_histories(site):
    gm = site.browser(GM)
    for pk, sheet in KNOWN["sheets"].items():
        new = site.api(sheet["community"], GM, f"characters/{pk}/")
        assert list(losses(REPLIES["sheets"][pk], new, sheet["name"])) == []
        for page in ("", "/history/", *(f"/v/{number}/" for number in sheet["versions"])):
            gm.open(f"/s/{pk}{page}")
    for pk in KNOWN["catalog"]:
        gm.open(f"/e/{pk}")
        gm.open(f"/e/{pk}/history/")
    for address in KNOWN["applications"]:
        gm.open(address)


def test_drafts_notices_and_secrets_are_there_for_their_readers_alone(site):
    for reader, address, text in KNOWN["private texts"]:
        assert text in site.browser(reader).open(address).text, address
        assert text not in site.browser("Otto").get(address).text, address


def test_hidden_stats_stay_hidden(site):
    numbers = re.compile(rf"(?<![\w.-])({'|'.join(KNOWN['hidden']['numbers'])})(?![\w-]|\.\d)")
    battle, player, sheet = Battle(site, "ezarion hidden"), site.browser("Birch"), KNOWN["hidden"]["sheet"]
    assert numbers.search(json.dumps(battle.read(GM)))
    entries = [f"/{number}/" for number in range(len(battle.known["hashes"]))]
    for page in ("", ".json", "/transcript/bbcode/", *entries):
        assert not numbers.search(player.open(battle.url + page).text), page
    assert not numbers.search(json.dumps([battle.read("Birch"), battle.log("Birch")]))
    assert not numbers.search(player.get(f"/s/{sheet}").text)
    for name in ("ezarion hidden", *(f"{system} running" for system in SYSTEMS)):
        cards = Battle(site, name).read("Ash")["scene"]["cards"]
        assert [bool(card["pools"]) for card in cards] == [not card["npc"] for card in cards], name


# Changing


def test_withheld_text_shows_nowhere_until_it_is_restored(site):
    words, visitor = KNOWN["withheld"], site.browser()
    assert sightings(site, words) == {word: [] for word in words}
    site.browser().sign_in("Vileaccount", KNOWN["passwords"]["Vileaccount"])

    assert restore_everything(site) == KNOWN["withholdings"]
    found = sightings(site, words)
    for word, known in words.items():
        # What the front page and the desk choose to list is theirs to change.
        places = [place for place in known["shown"] if place[1] not in {"/", "/desk/"}]
        assert [place for place in places if place not in found[word]] == [], known["is"]
    assert "Vilepublic" in visitor.open("/c/was-public/").text
    assert "Vileprivate" not in visitor.get("/c/was-private/").text + visitor.open("/").text
    # The original of a withheld catalog entry was kept apart, with its cooldown.
    assert Battle(site, "moderated lobby").accept().breathe() == KNOWN["ready"]["moderated lobby"]
    assert Battle(site, "moderated titled").play(2)


def test_e_mailed_links_work(site):
    links = KNOWN["links"]
    fern = site.browser("Fern")
    fern.submit(fern.get(links["confirm"]).form())
    visitor = site.browser()
    visitor.submit(visitor.get(links["unsubscribe"]).form(), redirects=False)
    password = "another walk, and a longer one"
    form = visitor.get(links["reset"]).form()
    visitor.submit(form, **{name: password for name in form.names if name and "password" in name})
    assert is_signed_in(site.browser().sign_in("Rowan", password), "Rowan")


def test_invitations_work_unless_revoked(site):
    links = KNOWN["links"]
    assert not site.browser("Otto").get(links["revoked invitation"]).forms("/join/")
    for name, link in (("Otto", "week's invitation"), ("Hazel", "lasting invitation")):
        browser = site.browser(name)
        browser.submit(browser.get(links[link]).form())
        browser.open("/c/shin/rolls/")


@pytest.mark.parametrize("system", SYSTEMS)
def test_exported_sheets_catalogs_and_bestiaries_import(site, system):
    gm, home, empty = site.browser(GM), f"/c/{system}", f"/c/{system}-empty"

    gm.submit(gm.get(f"{empty}/catalog/import/").form(having="file"), file=EXPORTS / f"catalog-{system}.json")
    # So an old file's cooldowns mean what the catalog's own do, which the battles below put to the test.
    assert gm.open(f"{empty}/catalog.json").json() == gm.open(f"{home}/catalog.json").json()

    gm.submit(
        gm.get(f"{empty}/bestiary/import/").form(having="file"), file=EXPORTS / f"bestiary-{system}.csv"
    )
    assert gm.open(f"{empty}/bestiary.csv").text == gm.open(f"{home}/bestiary.csv").text

    file, form = EXPORTS / f"sheet-{system}.json", gm.get(f"{empty}/characters/new/").form(having="file")
    filled = gm.submit(form, file=file, redirects=False, **{"import": ""})
    made = gm.open(gm.submit(filled.form(having="draft"), draft="").path + ".json").json()
    old = without(json.loads(file.read_bytes()), "format")
    old["sheet"] = without(old["sheet"], "level", "stage", "death_tickets")  # only a GM's own forms set these
    assert list(losses(old, made)) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_entries_that_were_cooling_come_back_on_the_same_turn(site, system):
    assert Battle(site, f"{system} cooling").breathe() == KNOWN["ready"][f"{system} cooling"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_lobby_starts_and_its_entries_cool_as_they_did(site, system):
    assert Battle(site, f"{system} lobby").accept().breathe() == KNOWN["ready"][f"{system} lobby"]


def test_an_undo_into_the_old_log_brings_back_the_old_cooldowns(site):
    assert Battle(site, "ezarion long").undo(53).breathe() == KNOWN["ready"]["ezarion long"]


@pytest.mark.parametrize(
    "name", [*(f"{system} running" for system in SYSTEMS), "ezarion hidden", "ezarion extended"]
)
def test_a_running_battle_plays_on(site, name):
    assert Battle(site, name).play(5)  # fewer only if the dice end it, or leave a GM something to settle


def test_a_standing_order_still_answers(site):
    battle = Battle(site, "ezarion ordered")
    battle.play(1)
    assert [(entry["kind"], entry["fighter"]) for entry in battle.log()[1:3]] == [
        ("move", "Vex"),
        ("order", "Mira"),
    ]


def test_a_paused_battle_resumes(site):
    battle = Battle(site, "ezarion paused")
    battle.submit(GM, "/tools/power/?do=resume", having="why", why="Back again")
    assert battle.play(3)


def test_an_open_request_and_an_open_challenge_can_be_answered(site):
    battle = Battle(site, "ezarion asked")
    battle.submit("Birch", "", "/agree/")
    assert battle.read()["scene"]["cards"][0]["pools"][0]["now"] == "7"
    battle.submit("Birch", "", "/withdraw/")
    assert battle.play(1)


def test_a_flight_goes_on_to_its_next_encounter(site):
    battle = Battle(site, "trainee flight")
    battle.submit(GM, f"/join/?character={battle.known['next ship']}", "/join/")
    assert battle.play(3)


def test_a_new_roll_continues_an_old_stream(site):
    receipt = site.api("ezarion", "Ash", "rolls/", {"expression": "1d20"})["receipt"]
    assert_receipt_is_sound(receipt)
    header = json.loads(receipt["header"])
    assert (header["stream"], receipt["public_key"]) == (
        KNOWN["rolls"]["ezarion"]["stream"],
        KNOWN["keys"][-1],
    )
    assert abs(datetime.fromisoformat(header["time"]) - CLOCK) < timedelta(minutes=30)  # the clock was moved


def test_old_and_new_entries_pass_the_audit_and_verify_together(site, tmp_path):
    site.run("audit")
    for system in SYSTEMS:
        file = tmp_path / f"{system}.json"
        file.write_bytes(site.browser(GM).open(f"{Battle(site, f'{system} cooling').url}.json").body)
        site.run("verify", file, *KEYS)
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize(
    "name", ["receipt", "stream", *(f"battle-{x}" for x in (*SYSTEMS, "revealed", "hidden"))]
)
def test_an_exported_file_still_verifies(name, tmp_path):
    done = pbpsite(tmp_path, "verify", EXPORTS / f"{name}.json", *KEYS)
    consistent_but_sealed = 3
    assert done.returncode == (consistent_but_sealed if name == "battle-hidden" else 0), (
        done.stdout + done.stderr
    )
