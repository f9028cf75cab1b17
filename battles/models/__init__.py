"""Battles, who sits in them, their logs and what they wait for."""

from battles.models.battle import AtDeadline, AutomaticRun, Battle, GmNotes, NpcPlay, Status
from battles.models.encounter import Encounter, EncounterNpc
from battles.models.log_entry import Bookmark, EntryText, Kind, LogEntry
from battles.models.requests import Dispute, Proposal
from battles.models.seat import Challenge, KeptMove, Seat
from battles.models.wait import Wait

__all__ = [
    "AtDeadline",
    "AutomaticRun",
    "Battle",
    "Bookmark",
    "Challenge",
    "Dispute",
    "Encounter",
    "EncounterNpc",
    "EntryText",
    "GmNotes",
    "KeptMove",
    "Kind",
    "LogEntry",
    "NpcPlay",
    "Proposal",
    "Seat",
    "Status",
    "Wait",
]
