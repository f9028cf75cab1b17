"""Battles, who sits in them, their logs and what they wait for."""

from battles.models.battle import AtDeadline, Battle, Status
from battles.models.entry import Entry, Kind, Words
from battles.models.matter import Dispute, Proposal
from battles.models.seat import Challenge, Seat
from battles.models.token import ApiToken
from battles.models.wait import Wait
from battles.models.withholding import Cover, Withholding

__all__ = [
    "ApiToken",
    "AtDeadline",
    "Battle",
    "Challenge",
    "Cover",
    "Dispute",
    "Entry",
    "Kind",
    "Proposal",
    "Seat",
    "Status",
    "Wait",
    "Withholding",
    "Words",
]
