"""All that the site keeps about one account, as a file that is never held whole."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from django.conf import settings
from django.db.models import F, Model, OuterRef, Prefetch, QuerySet, Subquery

from battles.access import Viewer
from battles.models import Battle, Encounter, GmNotes, LogEntry
from battles.policy.roster import Roster
from battles.presenters import exports
from battles.rolls.models import Roll
from battles.rolls.presenters import exports as roll_exports
from characters.models import Character, EntryVersion, Version
from characters.purses import presenters as ledgers
from characters.purses.models import Line
from characters.shop.models import Trade
from pbpsite.accounts.models import User
from pbpsite.appearance.models import Picture
from pbpsite.communities.models import Member
from pbpsite.competitions.models import Competitor, Ruling
from pbpsite.rules.battle import stored
from pbpsite.web.text import absolute_url

FORMAT = "pbp-account/1"
TRADE = ("code", "sender", "receiver", "gives", "asks", "answer", "offered_at")
REVIEW = ("status", "written_at", "reviewed_at", "comment")


@dataclass(frozen=True)
class _Written:
    """JSON that another export writes."""

    pieces: Iterator[bytes]


def as_json(user: User, now: datetime) -> Iterator[bytes]:
    content = {
        "format": FORMAT,
        "site": settings.SITE_URL,
        "time": now,
        "account": _pick(
            user,
            "username",
            "email",
            "email_confirmed",
            "wants_email",
            "time_zone",
            "joined_at",
            "last_login",
        ),
        "memberships": map(_membership, user.memberships.select_related("community").order_by("pk")),
        "notices": _rows(user.notices.order_by("pk"), "created_at", "text", "url", "read"),
    }
    return _pieces(content)


def _membership(member: Member) -> dict[str, Any]:
    community = member.community
    characters = member.characters.played_by(member).filter(withheld=False)
    proposals = community.catalog.filter(author=member)
    changes = member.entry_versions.order_by("pk")
    if not member.is_gm:
        proposals, changes = proposals.filter(secret=False), changes.filter(secret=False, entry__secret=False)
    rolls = Roll.objects.rolled().filter(stream__member=member).with_receipts().order_by("number")
    return {
        "community": {"slug": community.slug, "system": community.system_key}
        | ({"name": community.name} if _reads(member) else {}),
        **_pick(member, "role", "standing", "joined_at", "departed_at", "away_from", "away_until"),
        "absences": member.absences.values("starts_at", "ends_at").iterator(),
        "characters": (_character(each, member) for each in _with_histories(characters).iterator(100)),
        "catalog": _rows(proposals, "id", "definition", *REVIEW) if _reads(member) else [],
        "catalog_changes": map(_change, changes.iterator(100)) if _reads(member) else [],
        "tournaments": Competitor.objects.filter(member=member)
        .values("tournament", "character", "gone")
        .iterator(),
        "encounters": map(
            _encounter, community.encounters.filter(author=member).prefetch_related("npcs").iterator(20)
        )
        if member.is_gm
        else [],
        "tournaments_run": _rows(community.tournaments.filter(organiser=member), "id", "name", "description"),
        "rulings": Ruling.objects.filter(author=member, match__tournament__withheld=False)
        .values("reason", "time", tournament=F("match__tournament"))
        .iterator(),
        "transfers": _rows(community.transfers.filter(author=member), "code", "reason", "link", "made_at"),
        "trades": Trade.objects.filter(author=member).values(*TRADE).iterator(),
        "saved_rolls": member.saved_rolls.values("expression", "label").iterator(),
        "api_tokens": member.api_tokens.values("name", "created_at").iterator(),
        "rolls": ({**roll_exports.row(roll), "receipt": roll.receipt()} for roll in rolls.iterator(500)),
        "battles": _battles(member),
    }


def _change(version: EntryVersion) -> dict[str, Any]:
    return {"entry": version.entry_id, **_pick(version, "number", "cause", "written_at", "definition")}


def _with_histories(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.prefetch_related(
        Prefetch("versions", Version.objects.order_by("number")),
        Prefetch("ledger", Line.objects.in_full().order_by("pk")),
        "applications",
    )


def _character(character: Character, member: Member) -> dict[str, Any]:
    written = ("number", "name", "description", "profile", "sheet", "kit", *REVIEW)
    return {
        **_pick(character, "id", "name", "npc", "retired", "orders", "tactics"),
        "portrait": absolute_url(Picture(character.portrait).get_absolute_url())
        if character.portrait
        else None,
        "versions": (_pick(version, *written) for version in character.versions.all()),
        "ledger": (ledgers.row(line, member) for line in character.ledger.all()),
        "applications": (
            _pick(each, "level", "answers", "story", *REVIEW) for each in character.applications.all()
        ),
    }


def _encounter(encounter: Encounter) -> dict[str, Any]:
    return {
        **_pick(encounter, "id", "title", "description", "notes", "published"),
        **_pick(encounter, "settings", "deadline_hours", "at_deadline", "npc_play"),
        "npcs": [
            {"character": npc.character_id, **_pick(npc, "name", "side", "copies", "hidden", "options")}
            for npc in encounter.npcs.all()
        ],
    }


def _battles(member: Member) -> Iterator[dict[str, Any]]:
    """Their logs are read in one query, in step with the battles."""
    ids = set(member.seats.values_list("battle", flat=True))
    battles = member.community.battles.filter(pk__in=ids).order_by("pk")
    logs = groupby(exports.entries_of(ids), lambda entry: entry.battle_id)
    revealing = LogEntry.objects.filter(battle=OuterRef("pk")).revealing_choices().newest_first()
    annotated = battles.annotate(
        revealed=Subquery(revealing.values("number")[:1]),
        notes=Subquery(GmNotes.objects.filter(battle=OuterRef("pk")).values("text")),
    )
    for battle in annotated.prefetch_related("seats").iterator(50):
        entries = next(log for pk, log in logs if pk == battle.pk) if battle.started else ()
        yield _battle(battle, member, entries, battle.revealed or 0, battle.notes)


def _battle(
    battle: Battle, member: Member, entries: Iterable[LogEntry], revealed: int, notes: str | None
) -> dict[str, Any]:
    """Their own fighters and orders always, and the log if they could open it on the site today."""
    viewer = Viewer(battle, member if member.is_active else None)
    viewer.roster = Roster(battle, list(battle.seats.all()))
    own = {
        "id": battle.pk,
        "url": absolute_url(battle.get_absolute_url()),
        "fighters": [
            _pick(seat, "name", "side", "orders", "kept_move", "tactics", "npc_play")
            for seat in viewer.roster.seats_of(member)
        ],
    }
    if not _reads(member) or viewer.is_shut_out:
        return own
    log = _Written(exports.written(battle, viewer.hidden, entries, revealed)) if battle.started else None
    return (
        own
        | _pick(battle, "title", "status")
        | ({"notes": notes} if notes and viewer.sees_hidden else {})
        | {"log": log}
    )


def _reads(member: Member) -> bool:
    return member.is_active or member.community.public


def _rows(rows: QuerySet[Any], *names: str) -> Iterator[dict[str, Any]]:
    """Through the models, since `values()` would give out what is withheld."""
    return (_pick(row, *names) for row in rows.iterator(100))


def _pick(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _pieces(value: Any) -> Iterator[bytes]:
    """JSON, in which an iterator is an array that is read only as it is written."""
    if isinstance(value, _Written):
        yield from value.pieces
    elif isinstance(value, Iterator):
        yield b"["
        for index, item in enumerate(value):
            yield b",\n" if index else b"\n"
            yield from _pieces(item)
        yield b"]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator | _Written) for each in value.values()):
        for index, (key, item) in enumerate(value.items()):
            yield f'{"," if index else "{"}"{key}":'.encode()
            yield from _pieces(item)
        yield b"}"
    else:
        yield stored.dumps(value).encode()
