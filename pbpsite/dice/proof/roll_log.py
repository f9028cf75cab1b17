"""An exported roll log, or a member's own data: rolls in plain columns, each beside its receipt."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from pbpsite.dice.proof.battle_log import Battle, examine_battle
from pbpsite.dice.proof.checks import examine_receipt
from pbpsite.dice.proof.receipts import Body, Header, Receipt
from pbpsite.dice.proof.report import BATTLE_CHECKS, COLUMN_CHECKS, ROLL_CHECKS, Findings, Report


class Row(Struct):
    time: str
    link: str
    stream: str
    number: int
    roller: str | None
    character: str | None
    label: str
    expression: str
    totals: list[str]
    result: str
    dice: list[tuple[int, int]]
    battle: str
    receipt: Receipt


class RollLog(Struct):
    rolls: list[Row]


class _Fought(Struct):
    log: Battle | None = None


class _Membership(RollLog):
    battles: list[_Fought]


class OwnData(Struct):
    memberships: list[_Membership]


def check_log(log: RollLog, keys: Collection[str] | None) -> Report:
    findings = Findings(ROLL_CHECKS | COLUMN_CHECKS, keys)
    _examine_rows(log.rolls, findings)
    return findings.report(
        f"A log of {len(log.rolls):,} rolls. Only a stream can show that none is left out."
    )


def check_own_data(data: OwnData, keys: Collection[str] | None) -> Report:
    findings = Findings(BATTLE_CHECKS | COLUMN_CHECKS, keys)
    rolls = [row for membership in data.memberships for row in membership.rolls]
    battles = [each.log for membership in data.memberships for each in membership.battles if each.log]
    _examine_rows(rolls, findings)
    for battle in battles:
        examine_battle(battle, findings)
    return findings.report(
        f"A member's {len(rolls):,} rolls and {len(battles):,} battles. The rest is not signed."
    )


def _examine_rows(rows: Iterable[Row], findings: Findings) -> None:
    for row in rows:
        findings.where = f"The roll at {row.link}: "
        header, body = examine_receipt(row.receipt, findings)
        if header:
            findings.note("columns", _column_problem(row, header, body))


def _column_problem(row: Row, header: Header, body: Body | None) -> str:
    signed: dict[str, object] = {"time": header.time, "stream": header.stream, "number": header.number}
    if body:
        names = ("roller", "character", "label", "expression", "totals", "result", "dice", "battle")
        signed |= {name: getattr(body, name) for name in names}
    if not row.link.rpartition("/r/")[2].startswith(header.id or "/"):
        return "Its link is another roll's."
    wrong = (name for name, value in signed.items() if (getattr(row, name) or None) != (value or None))
    return next((f"Its “{name}” is not what was signed." for name in wrong), "")
