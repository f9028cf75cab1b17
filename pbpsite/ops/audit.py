"""Auditing a whole site, one stream, battle, ledger or ladder at a time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from msgspec import DecodeError

from battles.audit import audit_battle
from battles.models import Battle, LogEntry
from battles.rolls.audit import audit_stream
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll, Stream
from characters.purses.audit import audit_ledgers
from characters.purses.models import Transfer
from pbpsite.communities.models import Community, StoredRuleSet
from pbpsite.competitions.models import Ladder
from pbpsite.competitions.services.ladders import audit_ladder
from pbpsite.ops.services import schema
from pbpsite.ops.services.backups import database
from pbpsite.rules.battle import stored
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.format.ruleset import RuleSet

BATCH = 500


@dataclass
class Audit:
    streams: int = 0
    records: int = 0
    battles: int = 0
    entries: int = 0
    transfers: int = 0

    def faults(self) -> Iterator[str]:
        """A snapshot for each, since one for the whole audit would let the database's journal swell."""
        schema.require_up_to_date()
        for pk in _keys_of(Stream.objects.all()):
            with database.snapshot():
                stream = Stream.objects.get(pk=pk)
                faults = audit_stream(stream, public_keys())
            self.streams, self.records = self.streams + 1, self.records + stream.number + 1
            yield from (f"Stream {pk}: {fault}" for fault in faults)
        for pk in _keys_of(Battle.objects.all()):
            with database.snapshot():
                battle = Battle.objects.get(pk=pk)
                faults = audit_battle(battle, public_keys())
            self.battles, self.entries = self.battles + 1, self.entries + battle.head + 1
            yield from (f"Battle {pk}: {fault}" for fault in faults)
        yield from _rolls_without_entries()
        for community in Community.objects.order_by("pk"):
            with database.snapshot():
                faults = audit_ledgers(community)
                self.transfers += Transfer.objects.filter(community=community).count()
            yield from (f"Ledger of {community.slug}: {fault}" for fault in faults)
        for pk in _keys_of(Ladder.objects.all()):
            with database.snapshot():
                faults = list(audit_ladder(Ladder.objects.get(pk=pk)))
            yield from (f"Ladder {pk}: {fault}" for fault in faults)
        yield from _altered_rule_sets()


def _keys_of(rows: QuerySet[Any]) -> Iterator[str]:
    keys, last = rows.order_by("pk").values_list("pk", flat=True), ""
    while batch := list(keys.filter(pk__gt=last)[:BATCH]):
        yield from batch
        last = batch[-1]


def _altered_rule_sets() -> Iterator[str]:
    for each in StoredRuleSet.objects.iterator(20):
        with suppress(DecodeError):
            if files.digest(stored.loads(each.data, RuleSet)) == each.digest:
                continue
        yield f"Rule set {each.digest}: It does not match its hash."


def _rolls_without_entries() -> Iterator[str]:
    logged = LogEntry.objects.exclude(roll=None).values_list("battle", "roll__code")
    for battle, code in Roll.objects.exclude(battle="").values_list("battle", "code").difference(logged):
        yield f"Battle {battle}: Roll {code} was made for it, but is in none of its entries."
