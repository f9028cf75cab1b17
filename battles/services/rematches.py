"""Fighting a finished battle again."""

import re
from datetime import datetime

from battles.models import Battle, Status
from battles.models.battle import TITLE_LENGTH
from battles.services import lobby, seats
from battles.services.log.ledger import writing
from battles.services.log.results import title_copied
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal
from pbpsite.web.withholdable import original

SUFFIX = re.compile(r": (?:the rematch|rematch (\d{1,4}))\Z")


def open_rematch(old: Battle, host: Member, now: datetime) -> Battle:
    """The same terms and fighters, and everyone else is challenged. Asking again gives the same battle."""
    with writing(old, now) as ledger:
        old, roster = ledger.battle, ledger.roster
        if old.status != Status.OVER:
            raise Refusal("This battle is not over yet.")
        if old.rematch is None:
            others = [member for member in roster.participants if member != host]
            terms = lobby.Terms(
                _next_title(old.title), old.settings, False, old.deadline_hours, old.at_deadline, old.npc_play
            )
            picks = seats.as_they_were(old, host)
            old.rematch = lobby.open_battle(
                host, terms, now, picks=picks, challenged=others, gm=roster.referee
            )
            Battle.objects.filter(pk=old.rematch.pk).update(set_by_gm=old.set_by_gm)
            if old.title_withheld:  # only now, so that no challenge carries the true title
                Battle.objects.filter(pk=old.rematch.pk).update(title=_next_title(original(old, "title")))
                title_copied.send(old, rematch=old.rematch)
        return old.rematch


def _next_title(title: str) -> str:
    before = SUFFIX.search(title)
    suffix = f": rematch {int(before[1] or 1) + 1}" if before else ": the rematch"
    return SUFFIX.sub("", title)[: TITLE_LENGTH - len(suffix)] + suffix
