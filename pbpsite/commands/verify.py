"""`pbpsite verify`: checks a file that the site has signed."""

import argparse
import re
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from pbpsite.commands import BadInput

HELP = "Check a roll's receipt, a stream, a roll log or a battle"
EXIT_CODES = {"verified": 0, "failed": 1, "unkeyed": 3, "sealed": 3}
MARKS = {"passed": "True:", "failed": "NOT TRUE:", "skipped": "Not checked:"}
MAX_BYTES = 256 * 2**20
TIMEOUT_SECONDS = 30

_ADDRESS = re.compile(r"""\s*[<(\["']*(?P<url>https?://[^\s<>"']+?)[\])>"'.,;:!?\s\u2060]*""", re.IGNORECASE)
_PERMALINK = re.compile(r"(?P<page>.*/[rb]/[A-Za-z0-9]+)(?:\.png|\.json|/)?")


class _Keys(msgspec.Struct):
    keys: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE_OR_URL", help="a saved file, or a roll's permalink")
    parser.add_argument(
        "--key",
        action="append",
        type=_key,
        metavar="HEX",
        help="a key from the site's /keys.json; repeatable",
    )
    parser.epilog = "Exits 0 if verified, 1 if a check fails, 2 if unreadable, 3 if sealed or without a key."


def run(args: argparse.Namespace) -> int:
    from pbpsite.dice.proof.verification import Unreadable, verify

    keys, notes = args.key, []
    if address := _ADDRESS.fullmatch(args.source):
        site, url = _site_and_file(address["url"])
        data = _fetch(url)
        if keys is None:
            keys = _site_keys(site)
            notes.append(f"The keys are those of {site}.")
    else:
        data = _read(Path(args.source))
    try:
        report = verify(data, keys)
    except Unreadable as error:
        raise BadInput(str(error)) from error
    if report.verdict == "unkeyed":
        notes.append("Pass --key with a key from the site's /keys.json.")
    elif report.verdict != "failed" and not (address or report.voids):
        notes.append("A saved file cannot say whether a roll was voided afterwards. Its link can.")
    checks = [f"  {MARKS[c.outcome]:13}{c.title}. {c.detail}".rstrip() for c in report.checks]
    for line in filter(None, (report.void_note, report.summary, report.statement, *checks, *notes)):
        print("".join(filter(str.isprintable, line)))  # A forged file must not redraw the terminal.
    return EXIT_CODES[report.verdict]


def _key(text: str) -> str:
    key = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise argparse.ArgumentTypeError("a key is 64 hex digits")
    return key


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return _within_limit(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}.") from error


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise BadInput(f"the file is too big: the limit is {MAX_BYTES // 2**20} MB.")
    return data


def _site_and_file(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise BadInput(f"{url} is not a valid address.") from error
    site = f"{parts.scheme}://{parts.netloc}"
    permalink = _PERMALINK.fullmatch(parts.path)
    return site, f"{site}{permalink['page']}.json" if permalink else url


def _fetch(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    try:
        request = Request(url, headers={"User-Agent": "pbpsite"})  # noqa: S310 (only http and https get here)
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:  # noqa: S310
            return _within_limit(response.read(MAX_BYTES + 1))
    except (OSError, HTTPException, ValueError) as error:
        raise BadInput(f"cannot fetch {url}: {getattr(error, 'reason', error)}.") from error


def _site_keys(site: str) -> list[str]:
    try:
        return msgspec.json.decode(_fetch(f"{site}/keys.json"), type=_Keys).keys
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"{site}/keys.json is not a list of keys. Pass --key instead.") from error
