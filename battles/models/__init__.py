"""Battles, who sits in them, their logs and what they wait for."""

from battles.models.battle import AtDeadline, Battle, Chain, NpcPlay, Status
from battles.models.bookmark import Bookmark
from battles.models.encounter import Encounter, EncounterNpc
from battles.models.log_entry import Kind, LogEntry, Words
from battles.models.notes import GmNotes
from battles.models.requests import Dispute, Proposal
from battles.models.seat import Challenge, KeptMove, Seat
from battles.models.wait import Wait

__all__ = [
    "AtDeadline",
    "Battle",
    "Bookmark",
    "Chain",
    "Challenge",
    "Dispute",
    "Encounter",
    "EncounterNpc",
    "GmNotes",
    "KeptMove",
    "Kind",
    "LogEntry",
    "NpcPlay",
    "Proposal",
    "Seat",
    "Status",
    "Wait",
    "Words",
]
