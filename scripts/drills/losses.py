"""Nothing is lost, and nothing happens twice."""

import random
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import msgspec
from django.db import connection
from django.db.models import Max

from battles.models import Battle, Kind, LogEntry, Status
from battles.rolls.models import Roll
from pbpsite.communities.ids import new_id
from pbpsite.dice.proof.checks import check_receipt
from pbpsite.dice.proof.receipts import Receipt, read_body
from scripts.drills import Failed, require
from scripts.drills.browser import Browser
from scripts.drills.crowd import Crowd
from scripts.drills.servers import Site, pbpsite, wait_until
from scripts.drills.troupe import CLIENTS, Troupe

ROOM_ON_DISK = 600_000  # bytes: enough for a few writes, so that the one that fails is cut in the middle


def one_turn_many_times(site: Site, troupe: Troupe) -> str:
    same = _submit_together(site, troupe, [new_id()] * CLIENTS)
    require(same == {302: CLIENTS}, f"copies of one form were answered {same}")
    apart = _submit_together(site, troupe, [new_id() for _ in range(CLIENTS)])
    require(apart == {302: 1, 409: CLIENTS - 1}, f"rival forms for one turn were answered {apart}")
    return f"{CLIENTS} simultaneous submits of one turn, from one form or from {CLIENTS}: one entry, one roll"


def under_load(site: Site, troupe: Troupe, kills: int, *, backup: bool) -> Iterator[str]:
    crowd = Crowd(troupe.players, site.ports)
    last_roll, last_entry = (model.objects.aggregate(last=Max("pk"))["last"] for model in (Roll, LogEntry))
    with crowd.playing():
        if backup:
            crowd.wait_for_writes(2 * CLIENTS)
            yield _copy_while_serving(site)
        yield _kill_repeatedly(site, crowd, kills)
        require(not crowd.turned_away, f"{len(crowd.turned_away)} requests failed on a healthy database")
        yield _lose_the_database(site, crowd)
    yield _compare(site, crowd, last_roll, last_entry)
    yield f"audit: {' '.join(pbpsite('audit').split())}"


def _submit_together(site: Site, troupe: Troupe, keys: list[str]) -> dict[int, int]:
    player, rival = troupe.players[:2]
    battle, gate = troupe.duel(player, rival), threading.Barrier(len(keys))
    form = player.browser.get(site.ports[0], battle.get_absolute_url()).form("form_key")
    rolls = Roll.objects.rolled().count()
    if form is None:
        raise Failed("the room has no form")

    def submit(place: int) -> int:
        gate.wait()
        return player.browser.send(site.ports[place % len(site.ports)], form, form_key=keys[place]).status

    with ThreadPoolExecutor(len(keys)) as pool:
        statuses = Counter(pool.map(submit, range(len(keys))))
    made = (battle.entries.filter(kind=Kind.MOVE).count(), Roll.objects.rolled().count() - rolls)
    require(made == (1, 1), f"one turn made {made[0]} entries and {made[1]} rolls")
    return dict(statuses)


def _copy_while_serving(site: Site) -> str:
    folder = site.servers[0].folder.parent
    elsewhere = {"PBP_DATA_DIR": str(folder / "restored"), "DATABASE_URL": ""}
    pbpsite("audit")
    pbpsite("backup", folder / "backup")
    pbpsite("restore", folder / "backup", **elsewhere)
    pbpsite("audit", **elsewhere)
    return "under load: the audit is clean, and a backup restores into SQLite with a clean audit"


def _kill_repeatedly(site: Site, crowd: Crowd, kills: int) -> str:
    for _ in range(kills):
        crowd.wait_for_writes(random.randint(CLIENTS // 2, 2 * CLIENTS))  # noqa: S311
        site.kill()
        site.revive()
    crowd.wait_for_writes(CLIENTS)
    cut_off = len(crowd.cut_off)
    return f"{kills} SIGKILLs of every process under {CLIENTS} clients: {cut_off} forms cut off and resent"


def _lose_the_database(site: Site, crowd: Crowd) -> str:
    if not site.postgres:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
    with site.database_stopped() if site.postgres else site.disk_full(ROOM_ON_DISK):
        wait_until(lambda: len(crowd.turned_away) >= 2 * CLIENTS, "the error page")
    crowd.wait_for_writes(CLIENTS)
    cause = "database stopped" if site.postgres else "disk full"
    return f"{cause}: {len(crowd.turned_away)} requests got the error page; it recovered with no restart"


def _compare(site: Site, crowd: Crowd, last_roll: int, last_entry: int) -> str:
    """Each form was resent until it was answered, so the site must hold exactly what it acknowledged."""
    visitor, port = Browser(), site.ports[-1]
    keys = msgspec.json.decode(visitor.get(port, "/keys.json").body)["keys"]
    for permalink, nonce in crowd.rolls.items():
        reply = visitor.get(port, f"{permalink}.json")
        require(reply.status == 200, f"{permalink} was acknowledged, and is lost")
        receipt = msgspec.json.decode(reply.body, type=Receipt)
        require(check_receipt(receipt, keys).verdict == "verified", f"{permalink} does not verify")
        require(read_body(receipt.body or "").nonce == nonce, f"{permalink} is not the roll that was sent")
    rolls = Roll.objects.rolled().filter(pk__gt=last_roll, battle="").count()
    require(rolls == len(crowd.rolls), f"{len(crowd.rolls)} rolls were acknowledged, but {rolls} are stored")
    entries = LogEntry.objects.filter(pk__gt=last_entry)
    moves = sorted(entries.filter(kind=Kind.MOVE).values_list("key", flat=True))
    require(
        moves == sorted(crowd.moves), f"{len(crowd.moves)} moves were acknowledged; {len(moves)} are stored"
    )
    orders, ended = entries.filter(kind=Kind.ORDER).count(), Battle.objects.filter(status=Status.OVER).count()
    require(moves and orders, "the load made no moves, or none by standing order")
    return (
        f"{rolls:,} rolls and {len(moves):,} moves acknowledged: none lost or doubled, all verify "
        f"({orders:,} answers by standing order, {ended} battles ended)"
    )
