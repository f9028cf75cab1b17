"""Replies that a browser saves as a file, and CSV in which no cell becomes a formula."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import PurePath
from types import SimpleNamespace

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

TYPES = {".csv": "text/csv; charset=utf-8", ".json": "application/json", ".toml": "application/toml"}
PIECES_AT_ONCE = 100


def download(content: bytes, filename: str) -> HttpResponse:
    return HttpResponse(content, headers=_headers(filename))


def long_download(pieces: Iterator[bytes], filename: str) -> StreamingHttpResponse:
    """For a file that is never held whole. Each chunk costs a write."""
    chunks = iter(lambda: b"".join(islice(pieces, PIECES_AT_ONCE)), b"")
    return StreamingHttpResponse(chunks, headers=_headers(filename))


def _headers(filename: str) -> dict[str, str | None]:
    return {
        "Content-Type": TYPES[PurePath(filename).suffix],
        "Content-Disposition": content_disposition_header(True, filename),
        "Cache-Control": "no-store",
    }


_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
)
_FIGURES = rf"""
      \d+\ ?[-/:]\ ?\d[-\d/:.\ ]*(?:[ap]m)? | \d+\.\d+\.\d* | \d+\ \d+/\d+     # 3/7, 1-2, 1:30, 1.2.3
    | {_MONTH}[-/.\ ]*\d[-\d/,\ ]* | \d+[-/.\ ]*{_MONTH}[-\d/\ ]*              # May 4
    | 0\d+ | \d{{16,}} | [\d.]+e[-+]?\d+ | \([\d.]+\)                          # 007, 1e5, (3)
    | [$£€]\ ?[\d.,]+ | [\d.,]+\ ?[%€] | \d+,\d[\d,.]* | true | false          # $5, 50%, 1,200
    | \d*\.(?:\d*0)? | \.\d+                                                   # 1.50, .5
"""
# A spreadsheet may split the line at a semicolon instead, so a cell can start there too.
_START = r"(?:^|(?<=[;\t\r\n]))"
# The look ahead stops at the next such place, where a guard of its own could hide what follows.
_RISKY = rf"""(?='*(?:[^\S\t\r\n]|")*(?:[-=+@－＝＋＠]|(?:{_FIGURES})\s*\Z))"""
_UNGUARDED = re.compile(_START + _RISKY, re.VERBOSE | re.IGNORECASE)
_GUARD = re.compile(f"{_START}'{_RISKY}", re.VERBOSE | re.IGNORECASE)
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d*[1-9])?")


def csv_file(header: Iterable[str], rows: Iterable[Sequence[str]], *, own: int = 0) -> Iterator[bytes]:
    """The first `own` columns hold only what the site wrote, which needs no guard."""
    line = csv.writer(SimpleNamespace(write=str.encode)).writerow  # It returns what `write` does.
    guarded = lru_cache(maxsize=1000)(_guarded)  # Most cells repeat one of a few.
    yield BOM_UTF8 + line(header)  # Excel needs the mark to read UTF-8.
    for row in rows:
        yield line([*row[:own], *map(guarded, row[own:])])


def unguarded(cell: str) -> str:
    """The text of a cell that `csv_file` wrote."""
    return _GUARD.sub("", cell)


def _guarded(text: str) -> str:
    # Searching every place in a cell is slow, and nearly all have only one where a cell can start.
    if (";" not in text and text.isprintable() and not _UNGUARDED.match(text)) or _NUMBER.fullmatch(text):
        return text
    return _UNGUARDED.sub("'", text)
