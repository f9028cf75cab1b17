"""The backup file: gzipped JSON lines. First a manifest, then each table's rows, one to a line."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from pbpsite.commands import BadInput

FORMAT = "pbp-backup/1"
CHUNK = 2**20
MANIFEST_BYTES = 2**20
_OPENING = b'{"format":"pbp-backup/'

Row = tuple[Any, ...]


class TableHeader(msgspec.Struct):
    table: str
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: str
    made_at: datetime
    migrations: list[tuple[str, str]]
    secret_key: str
    signing_key: str
    tables: list[TableHeader]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)


def write(path: Path, manifest: Manifest, rows: Iterable[Row]) -> None:
    """The name holds the whole new backup or whatever it held before, never a part."""
    _require_replaceable(path)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    draft, encode = Path(name), msgspec.json.Encoder().encode
    try:
        with os.fdopen(descriptor, "wb") as file:
            packed = gzip.GzipFile("", "wb", compresslevel=1, fileobj=file)
            with BufferedWriter(packed, CHUNK) as lines:
                lines.write(encode(manifest) + b"\n")
                lines.writelines(encode(row) + b"\n" for row in rows)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check(path: Path) -> Manifest:
    """Reads to the end, where gzip keeps the checksum and the length."""
    with _opened(path) as lines:
        manifest = _manifest(path, lines)
        found = sum(chunk.count(b"\n") for chunk in iter(lambda: lines.read(CHUNK), b""))
    if found != manifest.rows:
        raise _damaged(path, f"it should hold {manifest.rows:,} rows, but has {found:,}")
    return manifest


def rows(path: Path) -> Generator[list[Any], None, None]:
    decode = msgspec.json.Decoder(list).decode
    with _opened(path) as lines:
        _manifest(path, lines)
        yield from map(decode, lines)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with BufferedReader(gzip.GzipFile(path), CHUNK) as lines:
            yield lines
    except EOFError as error:
        raise _damaged(path, "it stops short") from error
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise _damaged(path, str(error)) from error
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}.") from error


def _manifest(path: Path, lines: BinaryIO) -> Manifest:
    line = lines.readline(MANIFEST_BYTES)
    if not line.startswith(_OPENING):
        raise _damaged(path, "it does not begin as one does")
    if not line.startswith(f'{{"format":"{FORMAT}"'.encode()):
        raise BadInput(f"{path} was made by a newer release. Upgrade first.")
    return msgspec.json.decode(line, type=Manifest)


def _require_replaceable(path: Path) -> None:
    """A slip of the finger must not put a backup in place of the database or a key."""
    if path.exists() and not (path.is_file() and _may_be_a_backup(path)):
        raise BadInput(f"{path} is already there and is not a backup. Give the name of a new file.")


def _may_be_a_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return _OPENING.startswith(file.read(len(_OPENING)))
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def _damaged(path: Path, how: str) -> BadInput:
    return BadInput(f"{path} is damaged, or is not a file that `pbpsite backup` made: {how}.")
