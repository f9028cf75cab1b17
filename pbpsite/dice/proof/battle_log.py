"""An exported battle: a hash chain of entries, with the site's signature on its end."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from pbpsite.dice.proof.checks import BODY_CHECKS, examine_receipt, read_or_none, signature_problem
from pbpsite.dice.proof.receipts import Receipt, Signer, digest, json_items, json_text
from pbpsite.dice.proof.report import BATTLE_CHECKS, Findings, Report

BATTLE_FORMAT = "pbp-battle/1"


class ExportedEntry(Struct):
    record: str
    hash: str
    change: str | None  # None when withheld, as are the next two.
    lines: str | None
    receipt: Receipt | None


class Seal(Struct):
    text: str
    signature: str
    public_key: str


class Battle(Struct):
    id: str
    site: str
    system: str
    entries: list[ExportedEntry]
    seal: Seal
    rules: str | None = None  # the hash of its rule set, if it is not a built-in rulebook


class _Sealed(Struct, omit_defaults=True):
    format: str
    battle: str
    entries: int
    head: str | None
    site: str | None = None
    system: str | None = None
    rules: str | None = None


class _Record(Struct):
    """The fields of an entry's record that tie it to something else."""

    battle: str
    number: int
    previous: str | None
    command: Any
    roll: str | None
    change_hash: str | None
    lines_hash: str | None
    commits: dict[str, str] = {}  # the hash of each secret choice made, by fighter
    reveals: list[str] = []  # the texts that had those hashes


class _Choice(Struct):
    by: str


def write_battle(
    *,
    id: str,  # noqa: A002
    site: str,
    system: str,
    entries: Iterable[ExportedEntry],
    signer: Signer,
    warning: str = "",
    rules: str | None = None,
) -> Iterator[bytes]:
    count, head = 0, None

    def counted() -> Iterator[ExportedEntry]:
        nonlocal count, head
        for entry in entries:
            count, head = count + 1, entry.hash
            yield entry

    heading = {"format": BATTLE_FORMAT, "id": id, "site": site, "system": system}
    heading |= {"rules": rules} if rules else {}
    opening = json_text(heading | {"warning": warning} if warning else heading)
    yield f'{opening[:-1]},"entries":['.encode()
    yield from json_items(counted())
    sealed = json_text(_Sealed(BATTLE_FORMAT, id, count, head, site, system, rules))
    seal = Seal(sealed, signer.sign(sealed), signer.public_key)
    yield f'\n],"seal":{json_text(seal)}}}\n'.encode()


def check_battle(battle: Battle, keys: Collection[str] | None) -> Report:
    findings = Findings(BATTLE_CHECKS, keys)
    examine_battle(battle, findings)
    return findings.report(f"Battle {battle.id}, {len(battle.entries):,} entries")


def examine_battle(battle: Battle, findings: Findings) -> None:
    seal, findings.where = battle.seal, ""
    findings.note("seal", signature_problem(seal.text, seal.signature, seal.public_key, findings.keys))
    findings.note("seal", _seal_problem(battle))
    examine_entries(battle.id, battle.entries, findings)


def examine_entries(battle_id: str, entries: Iterable[ExportedEntry], findings: Findings) -> None:
    previous = None
    rolls: set[tuple[str, int]] = set()
    commitments: dict[str, str] = {}
    for number, entry in enumerate(entries):
        findings.where = f"Entry {number}: "
        record = read_or_none(lambda text: msgspec.json.decode(text, type=_Record), entry.record)
        if record is None or digest(entry.record) != entry.hash:
            findings.note("entries", "Its record is damaged or does not match its hash.")
        else:
            linked = (record.battle, record.number, record.previous) == (battle_id, number, previous)
            findings.note("entries", "" if linked else "It does not follow the entry before it.")
            _examine_contents(entry, record, findings)
            _examine_choices(record, commitments, findings)
            _examine_roll(entry.receipt, record, rolls, findings)
        previous = entry.hash


def _seal_problem(battle: Battle) -> str:
    sealed = read_or_none(lambda text: msgspec.json.decode(text, type=_Sealed), battle.seal.text)
    if sealed is None or sealed.format != BATTLE_FORMAT:
        return f"The seal is not in the form of {BATTLE_FORMAT}."
    if sealed.battle != battle.id:
        return "The seal is for another battle."
    if sealed.site not in (None, battle.site) or sealed.system not in (None, battle.system):
        return "The seal names another site or rule system."
    if sealed.rules != battle.rules:
        return "The seal names another rule set."
    if sealed.entries != len(battle.entries):
        return f"The seal covers {sealed.entries} entries, but the file has {len(battle.entries)}."
    if sealed.head != (battle.entries[-1].hash if battle.entries else None):
        return "The log does not end with the entry that was sealed."
    return ""


def _examine_contents(entry: ExportedEntry, record: _Record, findings: Findings) -> None:
    for name, text, expected in (
        ("change of state", entry.change, record.change_hash),
        ("text", entry.lines, record.lines_hash),
    ):
        if text is not None:
            findings.note("contents", "" if digest(text) == expected else f"Its {name} has been altered.")
        elif expected is not None:
            findings.withhold("contents")


def _examine_choices(record: _Record, commitments: dict[str, str], findings: Findings) -> None:
    """A fighter's latest commitment is the one that counts, since an undo lets them choose again."""
    commitments |= record.commits
    for text in record.reveals:
        choice = read_or_none(lambda text: msgspec.json.decode(text, type=_Choice), text)
        kept = choice is not None and commitments.pop(choice.by, None) == digest(text)
        findings.note(
            "contents", "" if kept else "It reveals a secret choice other than the one that was made."
        )


def _examine_roll(
    receipt: Receipt | None, record: _Record, seen: set[tuple[str, int]], findings: Findings
) -> None:
    if receipt is None:
        if record.roll is not None:
            findings.withhold("rolls", "signatures", "chain", *BODY_CHECKS)
        return
    header, body = examine_receipt(receipt, findings)
    if header is None:
        return
    findings.note("rolls", "" if header.id == record.roll else "The receipt is for another roll.")
    if (header.stream, header.number) in seen:
        findings.note("chain", "Its roll has the same number as an earlier one in its stream.")
    seen.add((header.stream, header.number))
    if body and (body.battle, body.entry, body.command) != (record.battle, record.number, record.command):
        findings.note("rolls", "Its roll was made for another battle, entry or command.")
