"""Ledgers as pages, posts and files show them."""

from collections.abc import Iterable, Iterator
from typing import Any

from characters.models import Character
from characters.purses.models import Line, LineQuerySet, Purse, Transfer
from pbpsite import posts
from pbpsite.communities.models import Member
from pbpsite.web.downloads import csv_file
from pbpsite.web.text import absolute_url

COLUMNS = (
    "time",
    "character",
    "what",
    "amount",
    "balance",
    "kind",
    "author",
    "reason",
    "link",
    "url",
    "reversed",
)


def purses_of(character: Character) -> list[Purse]:
    """One for each counter in use, empty or not."""
    counters = list(character.community.counters.in_use())
    found = {purse.counter_id: purse for purse in character.purses.all()} if counters else {}
    purses = [found.get(counter.pk) or Purse(character=character) for counter in counters]
    for purse, counter in zip(purses, counters, strict=True):
        purse.counter = counter
    return purses


def name_on(line: Line, reader: Member | None) -> str:
    """As on a sheet: only GMs read a secret entry, unless the character holds it."""
    character, is_gm = line.character, reader is not None and reader.is_gm
    if line.entry and line.entry.secret and not is_gm and line.entry_id not in character.current.kit:
        return "A secret entry"
    return line.name


def row(line: Line, reader: Member | None) -> dict[str, Any]:
    transfer, url = line.transfer, absolute_url(line.transfer.get_absolute_url())
    return {
        "time": transfer.made_at,
        "character": line.character.name,
        "what": name_on(line, reader),
        "amount": line.amount,
        "balance": line.balance,
        "kind": "reversal" if transfer.reverses_id else transfer.kind,
        "author": transfer.author.name,
        "reason": transfer.reason,
        "link": link_of(transfer) or url,
        "url": url,
        "reversed": transfer.is_reversed,
    }


def rows(lines: LineQuerySet, reader: Member | None) -> Iterator[dict[str, Any]]:
    return (row(line, reader) for line in lines.in_full().order_by("pk").iterator(500))


def as_csv(lines: LineQuerySet, reader: Member | None) -> Iterator[bytes]:
    def cells(each: dict[str, Any]) -> list[str]:
        each |= {"time": each["time"].isoformat(timespec="seconds"), "reversed": each["reversed"] and "yes"}
        return ["" if each[key] is None or each[key] is False else str(each[key]) for key in COLUMNS]

    return csv_file(COLUMNS, map(cells, rows(lines, reader)))


def link_of(transfer: Transfer) -> str:
    return absolute_url(transfer.link) if transfer.link.startswith("/") else transfer.link


def shares(transfer: Transfer, reader: Member | None) -> dict[Character, list[str]]:
    """What each character gained and lost, such as "+50 Gold (now 120)"."""
    found = dict[Character, list[str]]()
    for line in transfer.lines.in_full().order_by("pk"):
        now = "" if line.balance is None else f" (now {line.balance:,})"
        found.setdefault(line.character, []).append(f"{line.amount:+,} {name_on(line, reader)}{now}")
    return dict(sorted(found.items(), key=lambda share: share[0].folded_name))


def forum_texts(transfer: Transfer, more: Iterable[posts.Line] = ()) -> dict[str, str]:
    """A post is read by anyone, whoever copies it."""
    same, community = transfer.reason == transfer.title, transfer.community
    lines: list[posts.Line] = [
        [posts.Bold(transfer.title if same else f"{transfer.title}: {transfer.reason}")]
    ]
    for character, own in shares(transfer, None).items():
        lines.append([posts.Bold(character.name), f": {', '.join(own)}"])
    lines += [*more, [posts.Link(absolute_url(transfer.get_absolute_url()), "In the ledger")]]
    return posts.render_each(lines, community.dialect, community.style)
