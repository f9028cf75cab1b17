"""Whether a form still describes the battle. Checked before any die is drawn."""

from battles.models import Battle, Kind, LogEntry
from pbpsite.communities.models import Member
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.problems import Refusal


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The battle moved on while you were choosing, so nothing was done. Look again.")


def is_stale(battle: Battle, based_on: int, fighter: Fighter | None) -> bool:
    """Other people's answers to the same attack leave a fighter's form good. Any change spoils a GM's."""
    if based_on >= battle.head:
        return based_on > battle.head
    since = battle.entries.filter(number__gt=based_on).exclude(kind=Kind.NOTE)
    name = fighter and (fighter.owner or fighter.name)
    return any(name not in unaffected for unaffected in since.values_list("unaffected", flat=True).iterator())


def require(battle: Battle, based_on: int, fighter: Fighter | None) -> None:
    if is_stale(battle, based_on, fighter):
        raise Stale


def already_made(battle: Battle, based_on: int, author: Member | None, key: str) -> LogEntry | None:
    """What a form made can only lie after what it was based on, which spares most moves this query."""
    if based_on >= battle.head or not key:
        return None
    return battle.entries.filter(number__gt=based_on, author=author, key=key).first()
