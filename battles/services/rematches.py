"""Fighting a finished battle again."""

import re
from datetime import datetime

from django.db import transaction

from battles.models import Battle, Status
from battles.models.battle import TITLE_LENGTH
from battles.policy.roster import Roster
from battles.services import lobby, seats
from battles.services.log.ledger import writing
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal

SUFFIX = re.compile(r": (?:the rematch|rematch (\d{1,4}))\Z")


@transaction.atomic
def open_rematch(roster: Roster, host: Member, now: datetime) -> Battle:
    """The same terms, with the host's own fighters in their places. Everyone else is challenged."""
    old = roster.battle
    if old.status != Status.OVER:
        raise Refusal("This battle is not over yet.")
    others = [member for member in roster.participants if member != host]
    terms = lobby.Terms(_next_title(old.title), old.settings, False, old.deadline_hours, old.at_deadline)
    battle = lobby.open_battle(host, terms, now, challenged=others, gm=roster.referee)
    able = old.community.characters.ready_to_fight().played_by(host)
    with writing(battle, now) as ledger:
        for seat in old.seats.filter(member=host, character__in=able).select_related("character"):
            was = seat.read_entrant()
            hidden = was.hidden or seat.name in old.hidden
            pick = seats.Pick(seat.character, seat.side, hidden, was.options, name=seat.name)
            seats.take(ledger.roster, host, pick)
    return ledger.battle


def _next_title(title: str) -> str:
    before = SUFFIX.search(title)
    suffix = f": rematch {int(before[1] or 1) + 1}" if before else ": the rematch"
    return SUFFIX.sub("", title)[: TITLE_LENGTH - len(suffix)] + suffix
