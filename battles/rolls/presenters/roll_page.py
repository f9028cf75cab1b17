"""What a roll's own page shows."""

from typing import Any

from battles.rolls.models import Roll
from battles.rolls.presenters import snippets
from battles.rolls.presenters.lookups import rolls_around
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.presenters.trays import trays
from battles.rolls.presenters.tries import tries_by_roll
from pbpsite.communities.models import Member
from pbpsite.dice.proof.checks import check_receipt
from pbpsite.dice.proof.receipts import json_text

NEAREST = 3  # Rolls on each side that are listed whatever they were for.


def roll_page(roll: Roll, member: Member | None, keys: list[str]) -> dict[str, Any]:
    gm = member is not None and member.is_gm
    outcome = outcome_of(roll, gm=gm)
    public = outcome_of(roll) if gm else outcome  # What is posted or previewed never breaks a seal.
    url = roll.permalink
    return {
        "roll": roll,
        "member": member,
        "insider": member is not None or roll.community.public,
        "outcome": outcome,
        "public": public,
        "url": url,
        "trays": trays(outcome.replayed()) if outcome.expression else None,
        "declared": json_text(outcome.command) if outcome.command else "",
        "report": check_receipt(roll.receipt(), keys),
        "texts": snippets.as_text(public, url, roll.community.dialect),
        "badge": snippets.as_badge(url, roll.community.dialect),
        **({} if roll.battle else _other_rolls(roll, gm=gm)),
    }


def _other_rolls(roll: Roll, *, gm: bool) -> dict[str, Any]:
    others = rolls_around(roll, NEAREST, gm=gm)
    tries = tries_by_roll(others).get(roll.code or "", [])
    numbers = [each.number for each in tries]
    return {
        "tries": tries,
        "place": numbers.index(roll.number) + 1 if tries else 0,
        # A GM who voids a roll has asked for another.
        "retried": any(not each.void and each.number != roll.number for each in tries),
        "nearest": [
            each
            for each in others
            if abs(each.number - roll.number) <= NEAREST and each.number not in (*numbers, roll.number)
        ],
    }
