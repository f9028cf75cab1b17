"""What a verification found, in words that a player can follow."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Outcome = Literal["passed", "failed", "skipped"]
Verdict = Literal["verified", "failed", "sealed", "unkeyed"]

ROLL_CHECKS = {
    "signatures": "The signatures hold",
    "chain": "It follows the record before it, with no gap",
    "body": "The roll has not been changed",
    "secret": "The secret was fixed before the roll",
    "faces": "The faces follow from the secret and the nonce",
    "totals": "The totals follow from the faces",
}
BATTLE_CHECKS = {
    "seal": "The seal covers the whole log",
    "entries": "The entries form an unbroken chain",
    "contents": "No entry has been changed",
    "rolls": "Each roll belongs to its entry",
    **ROLL_CHECKS,
}
COLUMN_CHECKS = {"columns": "Each row says what its receipt does"}
_SUMMARIES = {
    "verified": "Verified: every check holds under the site's key.",
    "sealed": "Sealed: what is shown holds, but the rest is sealed or withheld and cannot be checked.",
    "unkeyed": "Not verified: it is consistent, but without the site's key anyone could have signed it.",
}


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    title: str
    outcome: Outcome
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Report:
    subject: str
    verdict: Verdict
    checks: list[Check]
    voids: list[str]  # The reasons of the rolls that the file says are void.

    @property
    def statement(self) -> str:
        """What the file holds. It is stated as a fact only if the site is known to have signed it."""
        proved = self.verdict in ("verified", "sealed")
        return self.subject if proved else f"The file claims, without proof: {self.subject}"

    @property
    def void_note(self) -> str:
        if len(self.voids) > 1:
            return f"Void: {len(self.voids):,} of these rolls were voided, and do not count."
        return f"Void: a roll here does not count. The reason given: {self.voids[0]}" if self.voids else ""

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.outcome == "failed"]

    @property
    def summary(self) -> str:
        if self.verdict == "failed":
            return f"Not verified. Failed the {self.failures[0].name} check. {self.failures[0].detail}"
        return _SUMMARIES[self.verdict]


class Findings:
    """Gathers the outcome of each check over one record or many. The first failure is the one told."""

    def __init__(self, titles: dict[str, str], keys: Collection[str] | None) -> None:
        self.keys = keys
        self.where = ""  # Put before each failure, such as "Record 7: ".
        self.voids: list[str] = []
        self._titles = titles
        self._passed: set[str] = set()
        self._withheld: set[str] = set()
        self._failed: dict[str, str] = {}

    def note(self, name: str, problem: str) -> None:
        """Records one run of a check. An empty problem is a pass."""
        if problem:
            self._failed.setdefault(name, self.where + problem)
        else:
            self._passed.add(name)

    def withhold(self, *names: str) -> None:
        self._withheld.update(names)

    def report(self, subject: str) -> Report:
        checks = [self._check(*check) for check in self._titles.items()]
        return Report(subject, self._verdict(), checks, self.voids)

    def _verdict(self) -> Verdict:
        if self._failed:
            return "failed"
        if self.keys is None:
            return "unkeyed"
        return "sealed" if self._withheld else "verified"

    def _check(self, name: str, title: str) -> Check:
        if name in self._failed:
            return Check(name, title, "failed", self._failed[name])
        if name not in self._passed:
            reason = "Sealed or withheld." if name in self._withheld else "Nothing to check."
            return Check(name, title, "skipped", reason)
        if name in ("signatures", "seal") and self.keys is None:
            return Check(name, title, "passed", "Only under the key that the file itself names.")
        return Check(name, title, "passed", "Except where sealed or withheld." * (name in self._withheld))
