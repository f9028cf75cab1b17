"""Replies that a browser saves as a file."""

from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

TYPES = {".csv": "text/csv; charset=utf-8", ".json": "application/json", ".toml": "application/toml"}
PIECES_AT_ONCE = 100


def download(content: bytes, filename: str) -> HttpResponse:
    return HttpResponse(content, headers=_headers(filename))


def long_download(pieces: Iterator[bytes], filename: str) -> StreamingHttpResponse:
    """For a file that is never held whole. Each chunk costs a write and a flush of the compressor."""
    chunks = iter(lambda: b"".join(islice(pieces, PIECES_AT_ONCE)), b"")
    return StreamingHttpResponse(chunks, headers=_headers(filename))


def _headers(filename: str) -> dict[str, str | None]:
    return {
        "Content-Type": TYPES[PurePath(filename).suffix],
        "Content-Disposition": content_disposition_header(True, filename),
        "Cache-Control": "no-store",
    }
