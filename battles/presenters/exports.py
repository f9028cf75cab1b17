"""A battle as a file that `pbpsite verify` can check without the site."""

from collections.abc import Collection, Iterable, Iterator

from django.conf import settings
from django.db.models import Max

from battles.models import Battle, LogEntry
from battles.rolls.keys import signing_key
from pbpsite.dice.proof import battle_log
from pbpsite.rules.battle.log import conceal

GM_ONLY = "This GM's copy holds hidden stats. Do not share it with players."


def as_json(battle: Battle, hidden: Collection[str]) -> Iterator[bytes]:
    revealing = battle.entries.filter(number__lte=battle.head).revealing_choices()
    revealed = revealing.aggregate(last=Max("number", default=0))["last"]
    return written(battle, hidden, entries_of([battle.pk]), revealed)


def entries_of(battle_ids: Collection[str]) -> Iterator[LogEntry]:
    entries = LogEntry.objects.filter(battle__in=battle_ids).order_by("battle_id", "number")
    return entries.select_related("roll__previous").defer("snapshot").iterator(200)


def written(
    battle: Battle, hidden: Collection[str], entries: Iterable[LogEntry], revealed: int
) -> Iterator[bytes]:
    """`revealed` is the number of the last entry that showed secret choices."""
    return battle_log.write_battle(
        id=battle.pk,
        site=settings.SITE_URL,
        system=battle.system_key,
        rules=battle.ruleset_id,
        entries=(_exported(entry, hidden, revealed) for entry in entries if entry.number <= battle.head),
        signer=signing_key(),
        warning=GM_ONLY if battle.hidden and not hidden else "",
    )


def _exported(entry: LogEntry, hidden: Collection[str], revealed: int) -> battle_log.ExportedEntry:
    """Whatever is withheld goes whole, since its hash still holds its place in the chain."""
    lines = entry.read_words().lines
    secret = entry.is_withheld or conceal(lines, hidden) != lines
    holds_a_choice = entry.number > revealed and entry.commitments  # even one that has been undone
    return battle_log.ExportedEntry(
        record=entry.record,
        hash=entry.hash,
        change=None if hidden or entry.is_withheld or holds_a_choice else entry.change,
        lines=None if secret else entry.words,
        receipt=entry.roll.receipt() if entry.roll else None,
    )
