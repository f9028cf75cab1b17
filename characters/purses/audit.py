"""Checking that every purse is the sum of its ledger, and that no transfer lost a part."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q, Sum

from characters.purses.models import EARNING, Line, Purse, TransferKind
from pbpsite.communities.models import Community


def audit_ledgers(community: Community) -> list[str]:
    """Call it inside a snapshot."""
    return [*_balances(community), *_transfers(community)]


def _balances(community: Community) -> Iterator[str]:
    balances, earned, broken = Counter[tuple[str, int]](), Counter[tuple[str, int]](), set()
    lines = Line.objects.filter(transfer__community=community).exclude(counter=None).order_by("pk")
    rows = lines.values_list("character", "counter", "amount", "balance", "transfer__kind", "transfer__code")
    for character, counter, amount, balance, kind, code in rows.iterator():
        key = character, counter
        balances[key] += amount
        earned[key] += amount if kind in EARNING else 0
        if balance != balances[key] and key not in broken:
            broken.add(key)
            yield f"Character {character}: The balance after transfer {code} does not follow from its ledger."
    purses = {
        (purse.character_id, purse.counter_id): purse
        for purse in Purse.objects.filter(counter__community=community)
    }
    names = {counter.pk: counter.name for counter in community.counters.all()}
    for key in sorted(purses.keys() | balances.keys()):
        purse = purses.get(key) or Purse()
        if (purse.balance, purse.earned) != (balances[key], earned[key]):
            yield (
                f"Character {key[0]}: Its purse holds {purse.balance:,} {names[key[1]]} of {purse.earned:,} "
                f"earned, but its ledger gives {balances[key]:,} of {earned[key]:,}."
            )


def _transfers(community: Community) -> Iterator[str]:
    lines = Line.objects.filter(transfer__community=community)
    trades = lines.filter(transfer__kind=TransferKind.TRADE).annotate(code=F("transfer__code"))
    reversals = lines.filter(transfer__reverses__isnull=False).annotate(code=F("transfer__reverses__code"))
    undone = lines.filter(transfer__reversal__isnull=False).annotate(code=F("transfer__code"))
    thing = ("code", "counter", "entry", "field", "label")
    for code, *_ in trades.values_list(*thing).annotate(net=Sum("amount")).filter(~Q(net=0)):
        yield f"Transfer {code}: One side of the trade gained more than the other lost."
    net = Counter[tuple[object, ...]]()
    for half in (undone, reversals):
        for *key, amount in half.values_list(*thing, "character", "amount").iterator():
            net[tuple(key)] += amount
    for code in sorted({str(key[0]) for key, left in net.items() if left}):
        yield f"Transfer {code}: Its reversal is not its opposite."
