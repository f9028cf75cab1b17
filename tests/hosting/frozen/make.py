"""Made the files in 7ce1d01/. It runs only against commit 7ce1d01, whose modules it imports:

    /path/to/7ce1d01/.venv/bin/python tests/hosting/frozen/make.py NEW_FOLDER [PORT]

It is kept as a record of what the data holds, and as a start for the next release's.
Every key, password and token that it makes is a throwaway.
"""

import json
import lzma
import os
import shutil
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import django
import play
from client import SITE_URL, Browser, Site
from django.utils.timezone import now

OUT, PORT = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
WORK = Path(tempfile.mkdtemp())
KNOWN = {key: {} for key in ("passwords", "cookies", "tokens", "links", "battles", "withheld", "exports")}
SITE = Site(WORK / "data", KNOWN)
SITE.run("migrate")
os.environ.pop("DATABASE_URL", None)
os.environ.update(
    PBP_DATA_DIR=str(SITE.folder), PBP_SITE_URL=SITE_URL, DJANGO_SETTINGS_MODULE="pbpsite.settings"
)
django.setup()

# ruff: noqa: E402
from battles.api import tokens as api_tokens
from battles.services.occasion import Occasion

from battles import deeds
from battles.models import Battle
from battles.rolls.models import Roll
from battles.rolls.services import free_rolls, moderation, roll_requests, saved_rolls
from battles.services import deadlines, disputes, forum_links, lobby, moves, powers
from battles.services.seats import Pick
from characters.catalog import services as catalog
from characters.content import Content
from characters.models import Character, Entry, Status
from characters.services import applications, approval, sheets, staff
from characters.services.ready_made import ready_made
from pbpsite.communities import keys, tokens
from pbpsite.communities.models import Delivery, Role, Standing, User
from pbpsite.communities.services import accounts, communities, invitations, members
from pbpsite.dice.notation import parse
from pbpsite.rules import stored, systems
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.commands import Command

SYSTEMS = ("beata", "ezarion", "shin", "suhuba", "trainee")
RUDE = "Vileaccount"
PEOPLE = ("Ada", "Olive", "Gale", "Ash", "Birch", "Cedar", "Dusk", "Fern", "Hazel", "Rowan", "Otto", RUDE)
WEBHOOK = "123456789012345678/throwawayTHROWAWAYthrowawayTHROWAWAY"
ORDERS = {
    "beata": {"defences": ["block"]},
    "ezarion": {"defence": "dodge", "saves": "save"},
    "shin": {"turn": "defend", "until_round": 9},
    "suhuba": {"resist_trips": True, "dodge_over": 5},
    "trainee": {"flee": True},
}
MIR = {"level": 5, "strength": 1, "resolve": 307, "resistance": 717, "mana": 419}
USERS = {}


class Forum:
    def __init__(self, slug, system, *, players=("Ash", "Birch"), **fields):
        self.slug, self.system, self.characters = slug, systems.system(system), {}
        fields = {"name": f"The {slug} forum", "public": True, "open_to_join": True} | fields
        self.community = communities.found(
            USERS["Olive"],
            now(),
            slug=slug,
            system=system,
            settings=stored.plain(self.system.Settings()),
            **fields,
        )
        invitation = invitations.invite(self.community.members.get(), None, now())
        self.members = {n: members.join(self.community, USERS[n], invitation) for n in ("Gale", *players)}
        self.gm, self.ash, self.birch = (self.members.get(name) for name in ("Gale", "Ash", "Birch"))
        members.set_role(self.gm, Role.GM)
        KNOWN["tokens"][slug] = {n: api_tokens.issue(each, "Bot", now()) for n, each in self.members.items()}

    def ability(self, name, **more):
        change = {"stat": next(iter(self.system.catalog.stats)), "by": 1, "turns": 2}
        # Where a turn has room for a second use, a cooldown of 1 is not the same as none.
        action = {"beata": {"action": "free"}, "suhuba": {"action": "half"}}.get(self.system.key, {})
        raw = {"name": name, "kind": "item", "targets": "self", "stat_changes": [change], **action, **more}
        return read_ability(self.system, raw)

    def add_breaths(self, text="In, and out."):
        """Each has two versions, with both cooldowns between them."""
        self.breaths = []
        for name, cooldown in zip(play.BREATHS, (2, 1), strict=True):
            entry = catalog.add(self.gm, self.ability(name, cooldown=3 - cooldown), now())
            ability = self.ability(name, cooldown=cooldown, text=text if cooldown == 2 else "")
            catalog.change(entry, self.gm, ability, now(), based_on=entry.revision, secret=False)
            self.breaths.append(entry)

    def character(self, member, name, sheet, entries=(), **more):
        if name not in self.characters:
            abilities = [entry.ability for entry in entries]
            self.characters[name] = ready_made(
                member, name, sheet, now(), gm=self.gm, abilities=abilities, **more
            )
        return self.characters[name]

    def picks(self, planned):
        """Sides go to Ash and Birch by turns, and NPCs, hidden, to the GM."""
        sides, picks = list(dict.fromkeys(each.side for each in planned.entrants)), []
        for each in planned.entrants:
            member = self.gm if each.npc else (self.ash, self.birch)[sides.index(each.side) % 2]
            character = self.character(member, each.name, each.sheet, npc=each.npc, description="Zoë’s 🎲 龍")
            picks.append(Pick(character, each.side, each.npc, each.options))
        return picks

    def begin(self, name, picks, settings=None, *, title=None, refereed=True, **terms):
        host, gm = (self.gm, self.gm) if refereed else (self.ash, None)
        terms = lobby.Terms(title or name.capitalize(), settings or {}, True, **terms)
        battle = lobby.open_battle(host, terms, now(), gm=gm)
        for pick in picks:
            lobby.join(battle, pick, "0", Occasion(pick.character.member), now())
        lobby.start(battle, Occasion(host), now())
        return self._note(name, battle)

    def challenge(self, name, host, newcomer):
        terms = lobby.Terms(name.capitalize())
        battle = lobby.open_battle(self.ash, terms, now(), character=host, challenged=[self.birch])
        return self._note(name, battle, newcomer=newcomer.pk)

    def _note(self, name, battle, **more):
        KNOWN["battles"][f"{self.slug} {name}"] = {"id": battle.pk, "community": self.slug, **more}
        return play.Battle(SITE, f"{self.slug} {name}")


def row(battle):
    return Battle.objects.get(pk=battle.known["id"])


def use(battle, member, deed, why="A slip"):
    return powers.use(row(battle), deed, row(battle).head, Occasion(member, reason=why), now())


def power(battle, member, do, why="A slip", **arguments):
    return use(battle, member, deeds.Power(Command(None, do, arguments)), why)


def roll(member, dice="1d20+5", **more):
    return free_rolls.roll_freely(member, parse(dice), now(), nonce=os.urandom(16), **more).roll


def finish(battle, gm, names):
    for name in names:
        power(battle, gm, "set", fighter=name, value="pool:hp", to=1)
    battle.play(80)
    assert row(battle).status == "over", battle.name


def add_people():
    for name in PEOPLE:
        password = KNOWN["passwords"][name] = f"a long walk, number {len(USERS)}"
        user = User(username=name, email=f"{name.lower()}@mail.example", is_administrator=name == "Ada")
        user.set_password(password)
        USERS[name] = accounts.open_account(user, now())
        if name != "Fern":
            accounts.confirm_email(user)
        KNOWN["cookies"][name] = Browser(SITE, {}).sign_in(name, password).cookies
        user.refresh_from_db()
    accounts.set_email(USERS["Hazel"], USERS["Hazel"].email, wants_email=True, now=now())
    for name, link in {
        "confirm": tokens.email_link(tokens.CONFIRM, USERS["Fern"]),
        "unsubscribe": tokens.email_link(tokens.UNSUBSCRIBE, USERS["Hazel"]),
        "reset": tokens.password_reset_link(USERS["Rowan"]),
    }.items():
        KNOWN["links"][name] = link


def add_system(key):
    forum = Forum(key, key, players=("Ash", "Birch", "Cedar", "Dusk"), public=key != "shin")
    Forum(f"{key}-empty", key, players=())
    gm, planned = forum.gm, forum.system.demo().battles
    examples = catalog.install_examples(gm, now())
    forum.add_breaths()
    catalog.add(gm, forum.ability("Secretelixir", cooldown=2), now(), secret=True)
    catalog.add(forum.ash, forum.ability("Proposed tonic", cooldown=1), now())

    duel = forum.picks(planned[0])
    finished = forum.begin("finished", duel, planned[0].settings)
    finished.play(3)
    forum_links.link_post(row(finished), gm, 1, "https://forum.example/t/1", now())
    if row(finished).status != "over":
        finish(finished, gm, [pick.title for pick in duel])

    with_npcs = next(each for each in planned if any(entrant.npc for entrant in each.entrants))
    picks = forum.picks(with_npcs)
    running = forum.begin("running", picks, with_npcs.settings, deadline_hours=72, at_deadline="default")
    running.play(2)
    use(running, gm, deeds.Undo(0), "Wrong target")
    potion = next(entry for entry in examples if entry.ability.consumed)
    use(running, gm, deeds.Give(picks[0].title, potion.pk, 2), "Loot")
    use(running, gm, deeds.Give(picks[0].title, forum.breaths[0].pk), "Loot")
    running.play(3)
    for _ in range(12 if key in {"beata", "ezarion", "suhuba"} else 0):  # the others' hits land at once
        if not row(running).read_state().pending:
            running.play(1)
    idle = next(p for p in picks if not p.hidden and p.title not in row(running).read_state().waiting)
    moves.set_orders(row(running), idle.character.member, idle.title, ORDERS[key], now())

    pair = [
        replace(pick, character=forum.character(pick.character.member, name, each.sheet, forum.breaths))
        for pick, each, name in zip(duel, planned[0].entrants, ("Wren", "Lark"), strict=True)
    ]
    cooling = forum.begin("cooling", pair, planned[0].settings)
    cooling.breathe(moves=2)
    forum.challenge("lobby", pair[0].character, pair[1].character)
    add_rolls(forum)
    return forum


def add_rolls(forum):
    gm, ash = forum.gm, forum.ash
    wren = forum.characters["Wren"]
    plain = roll(ash, "4d6kh3", label='Zoë’s 🎲 "luck" \\N %s 龍', character=wren)
    void = roll(ash, label="Rolled twice")
    moderation.void_free_roll(void, gm, "One try only", now())
    sealed = roll(gm, "1d20+770000", label="Sealedlabel", sealed=True)
    moderation.unseal(roll(gm, label="Once sealed", sealed=True), now())
    by_gm = roll(forum.birch, label="Gmwithheld")
    moderation.withhold(Roll.objects.filter(pk=by_gm.pk), gm.user)
    roll(forum.members["Dusk"], label="Last words")
    request = roll_requests.issue(gm, parse("1d20"), "Spot the ambush", [ash, forum.birch], now())
    roll_requests.answer(request, ash, wren, b"", now())
    saved_rolls.save_roll(ash, parse("2d6+3"), "Savedswing", wren)
    KNOWN.setdefault("rolls", {})[forum.slug] = {
        "plain": plain.code,
        "void": void.code,
        "sealed": sealed.code,
        "withheld by a GM": by_gm.code,
        "request": request.code,
        "stream": plain.stream_id,
    }


def add_flight(forum):
    planned = forum.system.demo().battles[2]
    picks = [replace(pick, hidden=False) for pick in forum.picks(planned)]
    flight = forum.begin("flight", picks[:-1], planned.settings)
    finish(flight, forum.gm, [picks[-2].title])
    assert row(flight).read_state().winner == "Crew"
    flight.known["next ship"] = picks[-1].character.pk


def add_table_manners(forum):
    gm, ash, birch, agreed = forum.gm, forum.ash, forum.birch, {"order": "agreed"}
    sturdy = {"level": 2, "strength": 2, "resolve": 4}
    vex, mira = forum.character(ash, "Vex", sturdy), forum.character(birch, "Mira", sturdy)
    mir = forum.character(gm, "Mir", MIR, npc=True, description="Npcnotes")
    forum.begin("hidden", [Pick(mira, "A"), Pick(mir, "B", hidden=True)], agreed).play(5)
    KNOWN["hidden"] = {"sheet": mir.pk, "numbers": ["307", "717", "419"]}

    duel = [Pick(vex, "A"), Pick(mira, "B")]
    ordered = forum.begin("ordered", duel, agreed)
    moves.set_orders(row(ordered), birch, "Mira", ORDERS["ezarion"], now())

    asked = forum.begin("asked", duel, agreed, refereed=False)
    asked.play(2)
    disputes.dispute(row(asked), 1, Occasion(birch, reason="It was pinned"), now())
    power(asked, ash, "set", "I miscounted", fighter="Vex", value="pool:hp", to=7)

    paused = forum.begin("paused", duel, agreed, deadline_hours=24)
    paused.play(1)
    power(paused, gm, "pause")

    extended = forum.begin("extended", duel, agreed, deadline_hours=24, at_deadline="forfeit")
    wait = row(extended).waits.get()
    deadlines.extend(row(extended), gm, wait.pk, wait.due_at.isoformat(), now())

    # Entry 50 holds a snapshot, and those after it only their changes.
    pair = [Pick(forum.characters["Wren"], "A"), Pick(forum.characters["Lark"], "B")]
    forum.begin("long", pair, agreed).breathe(rounds=99, moves=55)

    cedar, today = forum.members["Cedar"], now().date()
    members.set_away(cedar, today + timedelta(days=3), today + timedelta(days=9))
    KNOWN["away"] = [str(today + timedelta(days=days)) for days in (3, 9)]
    dusk = forum.character(forum.members["Dusk"], "Gloam", sturdy)
    left = forum.begin("left", [Pick(vex, "A"), Pick(dusk, "B")], agreed)
    left.play(2)
    power(left, gm, "end", winner="A")
    add_paperwork(forum, vex, mira)


def add_paperwork(forum, vex, mira):
    gm, ash = forum.gm, forum.ash
    granted = applications.apply(forum.characters["Wren"], [["Why?", "Grantedanswer"]], now())
    applications.decide(granted, gm, Status.APPROVED, now(), comment="Well earned")
    waiting = applications.apply(vex, [["Why?", "Waitinganswer"]], now())
    vex.refresh_from_db()
    edit = Content("Vex", "Unapprovededit", vex.current.sheet)
    sheets.save(vex, ash, edit, now(), based_on=vex.revision, submit=True)
    draft = sheets.create(ash, Content("Sketch", "Draftstory"), now())
    returned = sheets.create(ash, Content("Second try"), now(), submit=True)
    approval.send_back(returned, gm, now(), based_on=returned.revision, comment="Returnedcomment")
    mira.refresh_from_db()
    secret = forum.community.catalog.get(secret=True)
    staff.give(mira, gm, secret, 1, now(), based_on=mira.revision)
    KNOWN["private texts"] = [
        ["Ash", waiting.get_absolute_url(), "Waitinganswer"],
        ["Ash", f"{vex.get_absolute_url()}/edit/", "Unapprovededit"],
        ["Ash", draft.get_absolute_url(), "Draftstory"],
        ["Ash", returned.get_absolute_url(), "Returnedcomment"],
        ["Ash", "/c/ezarion/roll/", "Savedswing"],
        ["Gale", secret.get_absolute_url(), "Secretelixir"],
        ["Gale", "/c/ezarion/catalog/", "Secretelixir"],
        ["Gale", f"/s/{KNOWN['hidden']['sheet']}", "Npcnotes"],
        ["Birch", "/account/notices/", "Spot the ambush"],
    ]
    KNOWN["applications"] = [each.get_absolute_url() for each in (granted, waiting)]


def add_abuse():
    """Returns what to withhold, as (link, with copies). Each abusive word is in one thing only."""
    forum = Forum("moderated", "ezarion", players=("Ash", "Birch", RUDE))
    gm, ash, birch, rude = forum.gm, forum.ash, forum.birch, forum.members[RUDE]
    sheet, agreed = {"level": 2, "strength": 2, "resolve": 4}, {"order": "agreed"}
    forum.add_breaths("Vilebreath")
    vex = forum.character(ash, "Vex", sheet, forum.breaths[1:])
    mira = forum.character(birch, "Mira", sheet)
    forum.challenge("lobby", vex, forum.character(birch, "Lark", sheet, forum.breaths))

    def fight(name, character, **more):
        battle = forum.begin(name, [Pick(vex, "A"), Pick(character, "B")], agreed, **more)
        battle.play(2)
        return battle

    request = roll_requests.issue(gm, parse("1d20"), "Vilerequest", [ash, birch], now())
    roll_requests.answer(request, ash, None, b"", now())
    entries = fight("entries", mira)
    disputes.dispute(row(entries), 1, Occasion(birch, reason="Vilechallenge"), now())
    undo = use(entries, gm, deeds.Undo(1), "Vileundo")
    titled = fight("titled", mira, title="Viletitle", deadline_hours=24)
    named = forum.character(birch, "Vilename", sheet, description="Vilestory")
    roll(birch, character=named)
    twice = fight("twice", named, title="Viletwice")
    over_time = [{"amount": "1", "name": "Vileeffect"}]
    item = catalog.add(gm, forum.ability("Vileitem", text="Viletext", over_time=over_time), now())
    fight("item", forum.character(birch, "Bearer", sheet, [item]))
    fight("account", forum.character(rude, "Lout", sheet), title=f"Against {RUDE}")
    roll(rude)
    links = [
        roll(ash, label="Vileroll").get_absolute_url(),
        request.get_absolute_url(),
        f"{entries.url}/{undo.number - 1}/",
        undo.get_absolute_url(),
        titled.url,
        twice.url,  # and again with its character
        named.get_absolute_url(),
        item.get_absolute_url(),
        RUDE,
    ]
    for slug, name in (("was-public", "Vilepublic"), ("was-private", "Vileprivate")):
        other = Forum(slug, "ezarion", name=name, description=f"{name} tales", public=slug == "was-public")
        roll(other.ash)
        links.append(f"/c/{slug}/")
    KNOWN["withheld"] = {
        "Vileroll": "a roll's label",
        "Vilerequest": "a roll request's purpose",
        "Vilechallenge": "a battle entry: the reason for a challenge",
        "Vileundo": "a battle entry: the reason for an undo",
        "Viletitle": "a battle's title",
        "Viletwice": "the title of a battle that is withheld both alone and with a character",
        "Vilename": "a character's name",
        "Vilestory": "a character's description",
        "Vileitem": "a catalog entry's name",
        "Viletext": "a catalog entry's description",
        "Vileeffect": "the name of a catalog entry's effect",
        "Vilebreath": "the description of a catalog entry with a cooldown, withheld without its copies",
        RUDE: "an account's name",
        "Vilepublic": "a public community's name and description",
        "Vileprivate": "a private community's name and description",
    }
    return [*((link, True) for link in links), (forum.breaths[0].get_absolute_url(), False)]


def find_places():
    """Every address at which one of the abusive words shows, before any is withheld."""
    pages, calls = ["/", "/desk/", "/account/notices/"], []
    for slug in ("moderated", "was-public", "was-private"):
        tails = "battles/ characters/ catalog/ catalog.json catalog/history/ members/ rolls/ rolls/export.csv"
        pages += [f"/c/{slug}/{tail}" for tail in ("", "rolls/export.json", "roll/requests/", *tails.split())]
        calls += [f"{slug}:{path}" for path in ("me/", "battles/", "characters/")]
        for each in Roll.objects.rolled().filter(community__slug=slug):
            pages += [f"/r/{each.code}", f"/r/{each.code}.json"]
            pages += [each.request.get_absolute_url()] if each.request else []
    for each in Character.objects.filter(community__slug="moderated"):
        pages += [f"/s/{each.pk}{tail}" for tail in ("", ".json", "/history/", f"/v/{each.revision}/")]
        calls.append(f"moderated:characters/{each.pk}/")
    for each in Entry.objects.filter(community__slug="moderated"):
        pages += [f"/e/{each.pk}", f"/e/{each.pk}/history/"]
    for each in Battle.objects.filter(community__slug="moderated"):
        tails = ["", ".json", "/transcript/bbcode/", *(f"/{n}/" for n in range(each.head + 1))]
        pages += [f"/b/{each.pk}{tail}" for tail in tails]
        calls += [f"moderated:battles/{each.pk}/{tail}" for tail in ("", "log/")]
    lists = [page for page in pages if not page.startswith(("/b/", "/r/"))]  # GMs may open a withheld battle
    KNOWN["places"] = [
        *([None, page] for page in pages),
        *(["Ash", address] for address in pages + calls),
        *(["Gale", page] for page in lists),
    ]
    found = play.sightings(SITE, KNOWN["withheld"])
    assert all(found.values()), found
    KNOWN["places"] = [each for each in KNOWN["places"] if any(each in seen for seen in found.values())]


def withhold(links):
    browser = SITE.browser(play.ADMINISTRATOR)
    for link, copies in links:
        form = browser.get(play.WITHHELD_PAGE).form(having="link")
        browser.submit(form, link=link, confirm="", **({"copies": "on"} if copies else {}))
    KNOWN["withholdings"] = len(links)


def build():
    with SITE.serving(PORT):
        add_people()
        forums = {key: add_system(key) for key in SYSTEMS}
        add_flight(forums["trainee"])
        KNOWN["keys"] = [*keys.public_keys(), keys.rotate_key(now())]
        add_table_manners(forums["ezarion"])
        abuse = add_abuse()
        gm = forums["shin"].gm
        week, lasting, revoked = (invitations.invite(gm, t, now()) for t in (timedelta(days=7), None, None))
        invitations.revoke(gm.community, revoked.code)
        KNOWN["links"] |= {
            f"{name} invitation": SITE_URL + each.get_absolute_url()
            for name, each in (("week's", week), ("lasting", lasting), ("revoked", revoked))
        }
        members.depart(forums["beata"].members["Cedar"], Standing.BANNED, now())
        accounts.close_account(USERS["Dusk"], now())
        find_places()
        withhold(abuse)
    # A community where nothing happens, and an empty queue, so that no server ever has news for Discord.
    communities.connect_discord(Forum("quiet", "ezarion", players=()).community, WEBHOOK)
    Delivery.objects.filter(kind=Delivery.Kind.ANNOUNCEMENT).delete()
    KNOWN.update({"webhook": WEBHOOK, "made at": now().isoformat()})


def freeze():
    SITE.run("audit")
    SITE.run("backup", OUT / "site.backup")
    folder = WORK / "copy"
    folder.mkdir()
    with closing(sqlite3.connect(SITE.folder / "site.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "site.sqlite3")])
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1").fetchall()
        KNOWN["rows"] = {t: database.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for (t,) in tables}
    for name in ("secret.key", "signing.key"):
        shutil.copy(SITE.folder / name, folder)
    with tarfile.open(OUT / "data.tar.xz", "w:xz") as archive:
        for path in sorted(folder.iterdir()):
            archive.add(path, path.name)
    return Site(folder, KNOWN)


def record_replies(site):
    visitor, gm = site.browser(), site.browser(play.GM)
    replies = {"receipts": {}, "rooms": {}, "logs": {}, "sheets": {}, "me": {}}
    for code in Roll.objects.rolled().values_list("code", flat=True):
        replies["receipts"][code] = visitor.open(f"/r/{code}.json").json()
    for name, known in KNOWN["battles"].items():
        battle = play.Battle(site, name)
        room = replies["rooms"][name] = battle.read()
        replies["logs"][name] = battle.log()
        known["status"] = room["status"]
        if scene := room["scene"]:
            known["awaited"] = scene["waiting"]
            known["pools"] = {c["name"]: {p["key"]: p["now"] for p in c["pools"]} for c in scene["cards"]}
            known["hashes"] = [each["hash"] for each in gm.open(f"{battle.url}.json").json()["entries"]]
    KNOWN["sheets"] = {}
    for each in Character.objects.filter(community__slug__in=SYSTEMS).exclude(approved=None):
        slug = each.community.slug
        replies["sheets"][each.pk] = site.api(slug, play.GM, f"characters/{each.pk}/")
        versions = list(each.versions.filter(status=Status.APPROVED).values_list("number", flat=True))
        KNOWN["sheets"][each.pk] = {"community": slug, "name": each.name, "versions": versions}
    KNOWN["catalog"] = {e.pk: e.name for e in Entry.objects.filter(community__slug__in=SYSTEMS)}
    for slug in SYSTEMS:
        replies["me"][slug] = {name: site.api(slug, name, "me/") for name in ("Gale", "Ash", "Birch")}
    (OUT / "replies.json.xz").write_bytes(lzma.compress(json.dumps(replies).encode()))


def record_exports(site):
    def keep(name, reader, address):
        (OUT / "exports" / name).write_bytes(site.browser(reader).open(address).body)
        KNOWN["exports"][name] = address

    rolls = KNOWN["rolls"]["ezarion"]
    keep("receipt.json", None, f"/r/{rolls['plain']}.json")
    keep("stream.json", "Ash", f"/c/suhuba/rolls/streams/{KNOWN['rolls']['suhuba']['stream']}.json")
    for reader, name in (("Birch", "hidden"), ("Gale", "revealed")):
        keep(f"battle-{name}.json", reader, f"{play.Battle(site, 'ezarion hidden').url}.json")
    for key in SYSTEMS:
        wren = Character.objects.get(community__slug=key, name="Wren")
        keep(f"battle-{key}.json", "Ash", f"{play.Battle(site, f'{key} finished').url}.json")
        keep(f"sheet-{key}.json", "Ash", f"/s/{wren.pk}.json")
        keep(f"catalog-{key}.json", "Gale", f"/c/{key}/catalog.json")
        keep(f"bestiary-{key}.csv", "Gale", f"/c/{key}/bestiary.csv")


def record_what_follows(site):
    """On a copy, so the frozen data has none of this."""
    assert not any((leaks := play.sightings(site, KNOWN["withheld"])).values()), leaks
    play.restore_everything(site)
    shown = play.sightings(site, KNOWN["withheld"])
    KNOWN["withheld"] = {word: {"is": what, "shown": shown[word]} for word, what in KNOWN["withheld"].items()}
    ready = KNOWN["ready"] = {}
    for key in SYSTEMS:
        ready[f"{key} cooling"] = play.Battle(site, f"{key} cooling").breathe()
    for key in (*SYSTEMS, "moderated"):
        ready[f"{key} lobby"] = play.Battle(site, f"{key} lobby").accept().breathe()
    ready["ezarion long"] = play.Battle(site, "ezarion long").undo(53).breathe()


if __name__ == "__main__":
    (OUT / "exports").mkdir(parents=True)
    build()
    with freeze().serving(PORT) as copy:
        record_replies(copy)
        record_exports(copy)
        record_what_follows(copy)
    (OUT / "manifest.json").write_text(json.dumps(KNOWN, indent=1, ensure_ascii=False) + "\n", "utf-8")
    shutil.rmtree(WORK)
