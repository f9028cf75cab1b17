"""Making and reversing transfers. The community is locked first, so no two are made side by side."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from characters.models import Character
from characters.purses import growth
from characters.purses.assets import Asset, AssetChange
from characters.purses.models import (
    EARNING,
    MOST_HELD,
    Counter,
    CounterUse,
    Line,
    Purse,
    Transfer,
    TransferKind,
)
from characters.purses.services import belongings
from characters.purses.signals import transfer_reversed
from characters.services import reviews
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal


@transaction.atomic
def record(
    author: Member,
    kind: TransferKind,
    changes: Sequence[AssetChange],
    now: datetime,
    *,
    reason: str,
    link: str = "",
    reverses: Transfer | None = None,
) -> Transfer:
    """All of the changes, or a refusal and none."""
    author.community.lock()
    author.community.require_same_rules()
    transfer = author.community.transfers.create(
        kind=kind, author=author, reason=reason, link=link, made_at=now, reverses=reverses
    )
    add(transfer, changes)
    return transfer


@transaction.atomic
def add(transfer: Transfer, changes: Sequence[AssetChange]) -> None:
    """Only within the transaction that made the transfer."""
    for pk in sorted({change.character.pk for change in changes}):
        own = [change for change in changes if change.character.pk == pk and change.amount]
        character = transfer.community.characters.get(pk=pk)
        character.lock()
        if character.npc or character.approved is None:
            raise Refusal(f"{character} is not a player's approved character.")
        lines = [
            Line(transfer=transfer, character=character, amount=each.amount, **vars(each.thing))
            for each in own
        ]
        for line in lines:
            if line.counter:
                line.balance = _move(transfer, character, line.counter, line.amount)
        belongings.change(transfer, character, [each for each in own if not each.thing.counter])
        Line.objects.bulk_create(lines)


@transaction.atomic
def adjust(gm: Member, change: AssetChange, now: datetime, *, reason: str, link: str = "") -> Transfer:
    transfer = record(gm, TransferKind.ADJUSTMENT, [change], now, reason=reason, link=link)
    tell(transfer)
    return transfer


@transaction.atomic
def reverse(transfer: Transfer, author: Member, now: datetime, *, reason: str) -> Transfer:
    """Refuses, with the reason, if what it gave has since been spent."""
    author.community.lock()
    if transfer.reverses_id:
        raise Refusal("A reversal cannot be reversed. Make the change again instead.")
    if Transfer.objects.filter(reverses=transfer).exists():
        raise Refusal("That has already been reversed.")
    lines = list(transfer.lines.in_full().order_by("-pk"))
    changes = [AssetChange(line.character, Asset.on(line), -line.amount) for line in lines]
    link = transfer.get_absolute_url()
    reversal = record(
        author, TransferKind(transfer.kind), changes, now, reason=reason, link=link, reverses=transfer
    )
    for character in {line.character for line in lines}:
        _check_levels(transfer, author.community.characters.get(pk=character.pk))
    transfer_reversed.send(transfer)
    tell(reversal)
    return reversal


def check_active(character: Character) -> None:
    """For what a player does. A GM can still put a retired character's ledger right."""
    if character.retired or character.is_dead:
        raise Refusal(f"{character} is {'retired' if character.retired else 'dead'}.")
    if character.npc or character.approved is None or not character.member.is_active:
        raise Refusal(f"{character} needs an approved sheet, and a player who is a member.")


def tell(transfer: Transfer) -> None:
    """Each player hears what another member did to their character's belongings."""
    lines = dict[Character, list[str]]()
    for line in transfer.lines.in_full().order_by("pk"):
        lines.setdefault(line.character, []).append(str(line))
    for character, own in lines.items():
        text = f"{character}: {', '.join(own)} ({transfer.reason})."
        reviews.tell(character.member, transfer.author, text, transfer.get_absolute_url())


def _move(transfer: Transfer, character: Character, counter: Counter, amount: int) -> int:
    purse, _ = Purse.objects.get_or_create(character=character, counter=counter)
    if purse.balance + amount < 0:
        raise Refusal(f"That takes {-amount:,} {counter}, and {character} has {purse.balance:,}.")
    if purse.balance + amount > MOST_HELD:
        raise Refusal(f"A purse holds at most {MOST_HELD:,} {counter}.")
    purse.balance += amount
    purse.earned += amount if transfer.kind in EARNING else 0
    purse.save()
    return purse.balance


def _check_levels(undone: Transfer, character: Character) -> None:
    """A level spends nothing, so no balance would show that it rests on what was taken back."""
    standing = character.ledger.filter(transfer__reverses=None, transfer__reversal=None)
    later = standing.filter(transfer__kind=TransferKind.LEVEL, transfer__gt=undone.pk).exists()
    gave = undone.lines.filter(character=character, counter__use=CounterUse.EXPERIENCE, amount__gt=0)
    if later and (
        undone.kind == TransferKind.LEVEL or (gave and growth.Growth(character).is_above_its_experience)
    ):
        raise Refusal(f"{character} has since gone up a level with it. Reverse that first, in their ledger.")
