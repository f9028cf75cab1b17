"""Carrying out each kind of GM action, and putting it into words beforehand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from battles.models import Kind, LogEntry, Seat, gm_actions
from battles.models.battle import timing_in_words
from battles.services import carrying, moves, seats
from battles.services.automatic import chain, kept_moves
from battles.services.gm import undo
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import Ledger
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.dice.sources import practice_dice
from pbpsite.rules import engine
from pbpsite.rules.battle import sides
from pbpsite.rules.catalog.form import misfits
from pbpsite.rules.inputs.summaries import in_words
from pbpsite.rules.problems import Refusal


@dataclass(frozen=True)
class CheckedAction:
    """A GM action that has been checked against the battle as it stands."""

    summary: str
    carry_out: Callable[[EntryContext], LogEntry]
    about: str = ""
    details: str = ""


def plan(ledger: Ledger, gm_action: gm_actions.GmAction) -> CheckedAction:
    match gm_action:
        case gm_actions.Power():
            return _power(ledger, gm_action)
        case gm_actions.Undo():
            first = undo.first_undone(ledger, gm_action.to)
            return CheckedAction(
                f"Undo {first} and all after it.", partial(undo.undo, ledger, to=gm_action.to)
            )
        case gm_actions.Admit():
            return _admit(ledger, gm_action)
        case gm_actions.Give():
            return _give(ledger, gm_action)
        case gm_actions.HandOver():
            return _hand_over(ledger, gm_action)
        case gm_actions.Timing():
            return _timing(ledger, gm_action)
        case gm_actions.RevealAll():
            if not ledger.battle.hidden:
                raise Refusal("Nobody's stats are hidden.")
            return CheckedAction("Reveal all hidden stats.", ledger.reveal_all)
        case gm_actions.Verdict():
            return _verdict(ledger, gm_action)


def _power(ledger: Ledger, gm_action: gm_actions.Power) -> CheckedAction:
    fighter, offer, arguments = engine.understand(ledger.system, ledger.state, gm_action.command)
    if fighter and offer.personal:
        raise Refusal(f"Only {fighter.name}'s own player can choose that.")
    # A rehearsal that nobody sees, so that people are never asked to agree to what would be refused.
    engine.play(ledger.system, ledger.state, gm_action.command, practice_dice)

    def carry_out(entry_context: EntryContext) -> LogEntry:
        before = ledger.state
        entry = moves.play(ledger, Kind.PROXY if fighter else Kind.POWER, entry_context, gm_action.command)
        kept_moves.after_ruling(ledger, before)
        chain.follow(ledger, entry_context.nonce)
        return entry

    summary = f"Play {offer.label} for {fighter.name}" if fighter else offer.title
    about = max(offer.about, key=lambda name: name in ledger.battle.hidden, default="")
    return CheckedAction(f"{summary}.", carry_out, about, in_words(offer.fields, arguments))


def _admit(ledger: Ledger, gm_action: gm_actions.Admit) -> CheckedAction:
    community = ledger.battle.community
    member = community.members.active().named().filter(pk=gm_action.member).first()
    character = Character.objects.filter(community=community, pk=gm_action.character).first()
    if member is None or character is None:
        raise Refusal("That fighter can no longer join.")
    pick = Pick(
        character, gm_action.side, gm_action.hidden, gm_action.options, gm_action.copies, gm_action.name
    )

    def carry_out(entry_context: EntryContext) -> LogEntry:
        for seat in seats.take(ledger.roster, member, pick):
            admit = partial(engine.admit, ledger.system, ledger.state, seat.read_entrant())
            entry = ledger.play(Kind.POWER, entry_context, admit)
            carrying.catch_up(ledger, [seat])
        chain.follow(ledger, entry_context.nonce)
        return entry

    if ledger.state.called:
        raise Refusal("The battle is over.")
    seats.check(ledger.roster, member, pick)
    who = f"{pick.title} ×{gm_action.copies}" if gm_action.copies > 1 else pick.title
    return CheckedAction(f"Let {who} join {sides.title(gm_action.side)}.", carry_out)


def _give(ledger: Ledger, gm_action: gm_actions.Give) -> CheckedAction:
    entry = ledger.battle.community.catalog.approved().filter(pk=gm_action.entry).first()
    if entry is None:
        raise Refusal("That entry is no longer in the catalog.")
    if entry.ability.keepsake:
        raise Refusal(f"{entry} does nothing in battle. Give it on the sheet, or as a reward.")
    if misfits(ledger.system, entry.ability):
        raise Refusal(f"{entry} needs newer rules than this battle has.")
    ability = structs.replace(entry.ability, quantity=gm_action.quantity if entry.ability.consumed else None)
    give = partial(engine.give, ledger.system, ledger.state, gm_action.fighter, ability)
    give(practice_dice)  # a rehearsal, as for a power
    return CheckedAction(
        f"{gm_action.fighter}: Give from the catalog.",
        lambda entry_context: ledger.play(Kind.POWER, entry_context, give),
        about=gm_action.fighter,
        details=ability.title,
    )


def _hand_over(ledger: Ledger, gm_action: gm_actions.HandOver) -> CheckedAction:
    gm = ledger.battle.community.members.gms().named().filter(pk=gm_action.member).first()
    if gm is None:
        raise Refusal("A battle can only be handed to a GM of its community.")

    def carry_out(entry_context: EntryContext) -> LogEntry:
        ledger.battle.gm = gm
        npcs = [seat for seat in ledger.roster.seats if seat.npc]
        for seat in npcs:
            seat.member = gm
        Seat.objects.bulk_update(npcs, ["member"])
        return ledger.note(entry_context, "Handed over", f"{gm.name} now runs the battle and its NPCs.")

    return CheckedAction(f"Hand the battle to {gm.name}.", carry_out)


def _timing(ledger: Ledger, gm_action: gm_actions.Timing) -> CheckedAction:
    text = timing_in_words(gm_action.hours, gm_action.at_deadline)

    def carry_out(entry_context: EntryContext) -> LogEntry:
        ledger.battle.deadline_hours, ledger.battle.at_deadline = gm_action.hours, gm_action.at_deadline
        ledger.restart_clocks()
        return ledger.note(entry_context, "Deadlines", text)

    return CheckedAction(text, carry_out)


def _verdict(ledger: Ledger, gm_action: gm_actions.Verdict) -> CheckedAction:
    dispute = ledger.battle.disputes.open().filter(pk=gm_action.dispute).first()
    if dispute is None:
        raise Refusal("That dispute has already been decided.")
    earlier = ledger.battle.entries.in_force().filter(number__lt=dispute.entry.number).newest_first().first()
    undoes = gm_action.upheld and gm_action.undo and dispute.entry.undone_by is None
    subject = f"{dispute.author.name}'s dispute of {dispute.entry}"

    def carry_out(entry_context: EntryContext) -> LogEntry:
        dispute.upheld = gm_action.upheld
        dispute.save(update_fields=["upheld"])
        verdict = "upheld" if gm_action.upheld else "rejected"
        entry = ledger.note(entry_context, f"Dispute {verdict}", f"{subject} is {verdict}.", posted=True)
        if undoes and earlier:
            undo.undo(ledger, entry_context, earlier.number)
        return entry

    ending = ", and undo it with all that followed" if undoes else ""
    return CheckedAction(f"{'Uphold' if gm_action.upheld else 'Reject'} {subject}{ending}.", carry_out)
