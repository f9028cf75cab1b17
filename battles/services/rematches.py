"""Fighting a finished battle again."""

from datetime import datetime

from django.db import transaction

from battles.cast import Cast
from battles.models import Battle, Status
from battles.models.battle import TITLE_LENGTH
from battles.services import lobby, seats
from battles.services.ledger import writing
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal

SUFFIX = ": the rematch"


@transaction.atomic
def open_rematch(cast: Cast, host: Member, now: datetime) -> Battle:
    """The same terms, with the host's own fighters in their places. Everyone else is challenged."""
    old = cast.battle
    if old.status != Status.OVER:
        raise Refusal("This battle is not over yet.")
    title = old.title.removesuffix(SUFFIX)[: TITLE_LENGTH - len(SUFFIX)] + SUFFIX
    terms = lobby.Terms(title, old.settings, old.open_to_join, old.deadline_hours, old.at_deadline)
    others = [member for member in cast.participants if member != host]
    battle = lobby.open_battle(host, terms, now, challenged=others, gm=cast.referee)
    able = old.community.characters.ready_to_fight().played_by(host)
    with writing(battle, now) as ledger:
        for seat in old.seats.filter(member=host, character__in=able).select_related("character"):
            was = seat.read_entrant()
            hidden = was.hidden or seat.name in old.hidden
            pick = seats.Pick(seat.character, seat.side, hidden, was.options, name=seat.name)
            seats.take(ledger.cast, host, pick)
    return ledger.battle
