"""Carrying out each kind of deed, and putting it into words beforehand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from battles import deeds
from battles.models import Entry, Kind, Seat
from battles.models.battle import timing_in_words
from battles.services import moves, seats, undo
from battles.services.ledger import Ledger
from battles.services.occasion import Occasion
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.dice.sources import practice_dice
from pbpsite.rules import engine, sides
from pbpsite.rules.problems import Refusal
from pbpsite.rules.summaries import in_words


@dataclass(frozen=True)
class Plan:
    """A deed that has been checked against the battle as it stands."""

    summary: str
    carry_out: Callable[[Occasion], Entry]
    about: str = ""
    details: str = ""


def plan(ledger: Ledger, deed: deeds.Deed) -> Plan:
    match deed:
        case deeds.Power():
            return _power(ledger, deed)
        case deeds.Undo():
            first = undo.first_undone(ledger, deed.to)
            return Plan(f"Undo {first} and all after it.", partial(undo.undo, ledger, to=deed.to))
        case deeds.Admit():
            return _admit(ledger, deed)
        case deeds.Give():
            return _give(ledger, deed)
        case deeds.HandOver():
            return _hand_over(ledger, deed)
        case deeds.Timing():
            return _timing(ledger, deed)
        case deeds.Verdict():
            return _verdict(ledger, deed)


def _power(ledger: Ledger, deed: deeds.Power) -> Plan:
    fighter, offer, arguments = engine.understand(ledger.system, ledger.state, deed.command)
    if fighter and offer.personal:
        raise Refusal(f"Only {fighter.name}'s own player can choose that.")
    # A rehearsal that nobody sees, so that people are never asked to agree to what would be refused.
    engine.play(ledger.system, ledger.state, deed.command, practice_dice)

    def carry_out(occasion: Occasion) -> Entry:
        entry = moves.play(ledger, Kind.PROXY if fighter else Kind.POWER, occasion, deed.command)
        moves.follow_orders(ledger, occasion.nonce)
        return entry

    summary = f"Play {offer.label} for {fighter.name}" if fighter else offer.title
    about = max(offer.about, key=lambda name: name in ledger.battle.hidden, default="")
    return Plan(f"{summary}.", carry_out, about, in_words(offer.fields, arguments))


def _admit(ledger: Ledger, deed: deeds.Admit) -> Plan:
    community = ledger.battle.community
    member = community.members.active().named().filter(pk=deed.member).first()
    character = Character.objects.filter(community=community, pk=deed.character).first()
    if member is None or character is None:
        raise Refusal("That fighter can no longer join.")
    pick = Pick(character, deed.side, deed.hidden, deed.options, deed.copies, deed.name)

    def carry_out(occasion: Occasion) -> Entry:
        for seat in seats.take(ledger.cast, member, pick):
            admit = partial(engine.admit, ledger.system, ledger.state, seat.read_entrant())
            entry = ledger.play(Kind.POWER, occasion, admit)
        moves.follow_orders(ledger, occasion.nonce)
        return entry

    if ledger.state.called:
        raise Refusal("The battle is over.")
    seats.check(ledger.cast, member, pick)
    who = f"{pick.title} ×{deed.copies}" if deed.copies > 1 else pick.title
    return Plan(f"Let {who} join {sides.title(deed.side)}.", carry_out)


def _give(ledger: Ledger, deed: deeds.Give) -> Plan:
    entry = ledger.battle.community.catalog.approved().filter(pk=deed.entry).first()
    if entry is None:
        raise Refusal("That entry is no longer in the catalog.")
    ability = structs.replace(entry.ability, quantity=deed.quantity if entry.ability.consumed else None)
    give = partial(engine.give, ledger.system, ledger.state, deed.fighter, ability)
    give(practice_dice)  # a rehearsal, as for a power
    return Plan(
        f"{deed.fighter}: Give from the catalog.",
        lambda occasion: ledger.play(Kind.POWER, occasion, give),
        about=deed.fighter,
        details=ability.title,
    )


def _hand_over(ledger: Ledger, deed: deeds.HandOver) -> Plan:
    gm = ledger.battle.community.members.gms().named().filter(pk=deed.member).first()
    if gm is None:
        raise Refusal("A battle can only be handed to a GM of its community.")

    def carry_out(occasion: Occasion) -> Entry:
        ledger.battle.gm = gm
        npcs = [seat for seat in ledger.cast.seats if seat.npc]
        for seat in npcs:
            seat.member = gm
        Seat.objects.bulk_update(npcs, ["member"])
        return ledger.note(occasion, "Handed over", f"{gm.name} now runs the battle and its NPCs.")

    return Plan(f"Hand the battle to {gm.name}.", carry_out)


def _timing(ledger: Ledger, deed: deeds.Timing) -> Plan:
    text = timing_in_words(deed.hours, deed.at_deadline)

    def carry_out(occasion: Occasion) -> Entry:
        ledger.battle.deadline_hours, ledger.battle.at_deadline = deed.hours, deed.at_deadline
        ledger.restart_clocks()
        return ledger.note(occasion, "Deadlines", text)

    return Plan(text, carry_out)


def _verdict(ledger: Ledger, deed: deeds.Verdict) -> Plan:
    dispute = ledger.battle.disputes.open().filter(pk=deed.dispute).first()
    if dispute is None:
        raise Refusal("That challenge has already been decided.")
    earlier = ledger.battle.entries.in_force().filter(number__lt=dispute.entry.number).newest_first().first()
    undoes = deed.upheld and deed.undo and dispute.entry.undone_by is None
    subject = f"{dispute.author.name}'s challenge of {dispute.entry}"

    def carry_out(occasion: Occasion) -> Entry:
        dispute.upheld = deed.upheld
        dispute.save(update_fields=["upheld"])
        verdict = "upheld" if deed.upheld else "rejected"
        entry = ledger.note(occasion, f"Challenge {verdict}", f"{subject} is {verdict}.")
        if undoes and earlier:
            undo.undo(ledger, occasion, earlier.number)
        return entry

    ending = ", and undo it with all that followed" if undoes else ""
    return Plan(f"{'Uphold' if deed.upheld else 'Reject'} {subject}{ending}.", carry_out)
