"""Saying beforehand what a fighter is to do. None of it enters the log, so nobody else can read it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied

from battles.models import Battle, KeptMove, Kind, NpcPlay, Seat, Status
from battles.policy import freshness, npcs
from battles.services.automatic import chain, kept_moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import MOVES, Ledger, writing
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Refusal
from pbpsite.rules.tactics import left_moves
from pbpsite.rules.tactics.left_moves import LeftMove


def remember(character: Character, **instructions: dict[str, Any]) -> None:
    """The `orders` or `tactics` that it brings to each battle from now on."""
    for name, values in instructions.items():
        setattr(character, name, stored.plain(values))
    character.save(update_fields=instructions)


def remember_first_orders(character: Character, orders: dict[str, Any] | None) -> None:
    if character.orders is None and orders is not None:
        remember(character, orders=orders)


def set_orders(battle: Battle, member: Member, name: str, orders: dict[str, Any], now: datetime) -> None:
    """A player's character keeps them for later battles. An NPC is one of many copies, so it does not."""
    with writing(battle, now) as ledger:
        seat = _own_seat(ledger, member, name)
        seat.orders = stored.plain(orders)
        seat.save(update_fields=["orders"])
        if not seat.npc and seat.character.is_played_by(member):
            remember(seat.character, orders=orders)
        chain.follow_for(ledger, [seat])


def set_tactics(
    battle: Battle, member: Member, names: Sequence[str], play: str, tactics: dict[str, Any], now: datetime
) -> None:
    """With no `play`, they are played as the battle's other NPCs are."""
    with writing(battle, now) as ledger:
        seats = [_own_seat(ledger, member, name) for name in names]
        if not all(seat.npc for seat in seats):
            raise PermissionDenied("Only an NPC has tactics.")
        for seat in seats:
            seat.npc_play, seat.tactics = play, stored.plain(tactics)
        Seat.objects.bulk_update(seats, ["npc_play", "tactics"])
        chain.follow_for(ledger, seats)


def set_npc_play(battle: Battle, member: Member, play: str, now: datetime) -> None:
    with writing(battle, now) as ledger:
        if not npcs.run_by(ledger.roster, member):
            raise PermissionDenied("Only the GM who runs this battle's NPCs can do that.")
        ledger.battle.npc_play = play
        if ledger.battle.started:
            for seat in npcs.run_by(ledger.roster, member):
                if play == NpcPlay.BY_HAND and npcs.is_told_to_play(seat, ledger.state):
                    kept_moves.keep(seat, None)
            chain.follow(ledger, b"")


def leave_move(
    battle: Battle,
    name: str,
    move: LeftMove,
    based_on: int,
    entry_context: EntryContext,
    now: datetime,
    *,
    for_copies: bool = False,
) -> None:
    """The nonce serves only if the turn has come already.

    Kept for later, it would be known to the site before the secret that it was to be used with.
    """
    with writing(battle, now) as ledger:
        seat = _own_seat(ledger, entry_context.member, name)
        if ledger.battle.status != Status.RUNNING:
            raise Refusal("The battle is not under way.")
        seats = npcs.copies_of(ledger.roster, ledger.state, seat) if for_copies else [seat]
        since = battle.entries.filter(number__gt=based_on).exclude(kind=Kind.ORDER)
        moved = since.filter(fighter__in=[each.name for each in seats])
        if based_on > ledger.battle.head or moved.exists():
            raise freshness.Stale
        MOVES.hit(entry_context.member.pk, now)
        for each in seats:
            try:
                left_moves.check(ledger.system, ledger.state, each.name, move)
            except Refusal as refusal:
                if each == seat:
                    raise
                raise Refusal(f"{each.name} cannot do the same. {refusal}") from refusal
            kept_moves.keep(
                each, KeptMove(move, npcs.described(ledger.system, ledger.state, each.name, move))
            )
        ledger.attend(entry_context.member)
        chain.follow_for(ledger, seats, entry_context.nonce)


def take_back(battle: Battle, member: Member, name: str, now: datetime) -> None:
    with writing(battle, now) as ledger:
        seat = _own_seat(ledger, member, name)
        kept = seat.read_kept_move(ledger.state)
        if kept is None or kept.turn is not None:
            raise Refusal(f"No move of {name}'s is waiting. It may have been played already.")
        kept_moves.keep(seat, None)


def play_round(
    battle: Battle, target: str, based_on: int, entry_context: EntryContext, now: datetime
) -> None:
    """Each of the GM's NPCs takes its next turn by its tactics: now if it is awaited, or else when it is."""
    with writing(battle, now) as ledger:
        member = entry_context.member
        if not npcs.run_by(ledger.roster, member):
            raise PermissionDenied("Only the GM who runs this battle's NPCs can do that.")
        freshness.require(ledger.battle, based_on, None)
        if not ledger.system.has_tactics:
            raise Refusal("Under these rules only you can say what an NPC does. Leave a move for them.")
        if not (seats := npcs.awaiting_word(ledger.roster, ledger.state, member)):
            raise Refusal("None of your NPCs is waiting to be told.")
        if target and target not in npcs.enemies_of(seats, ledger.state):
            raise Refusal(f"“{target[:70]}” is not an enemy of theirs.")
        MOVES.hit(member.pk, now)
        for seat in seats:
            kept_moves.keep(seat, KeptMove(None, f"By tactics{target and f', against {target}'}", target))
        ledger.attend(member)
        chain.follow(ledger, entry_context.nonce)


def carry_on(battle: Battle, based_on: int, entry_context: EntryContext, now: datetime) -> None:
    """After an undo, a fault or a long stretch with nobody watching."""
    with writing(battle, now) as ledger:
        if not npcs.may_carry_on(ledger.roster, ledger.state, entry_context.member):
            raise Refusal("Nothing is waiting for you to set it going.")
        freshness.require(ledger.battle, based_on, None)
        MOVES.hit(entry_context.member.pk, now)
        ledger.attend(entry_context.member)
        chain.follow(ledger, entry_context.nonce)


def _own_seat(ledger: Ledger, member: Member, name: str) -> Seat:
    seat = next((seat for seat in ledger.roster.seats_of(member) if seat.name == name), None)
    if seat is None:
        raise PermissionDenied(f"You do not play {name}.")
    return seat
