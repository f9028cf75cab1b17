"""The queries behind a permalink. Every forum reader runs them, and the ORM would take longer to write
them than to draw the page."""

from operator import attrgetter
from typing import NamedTuple

from django.db import connection
from django.http import Http404

from battles.rolls.models import Roll
from battles.rolls.presenters.outcome import COLUMNS, VisibleRoll, read_outcome
from battles.rolls.presenters.tries import REACH
from pbpsite.communities.models import Community

SHOWN_OF_COMMUNITY = (
    *("id", "slug", "name", "public", "withheld", "dialect"),
    *("logo", "accent_colour", "backdrop_colour", "headings"),
)
STATE = f"""
    SELECT stream.revision, CASE WHEN stream.number < roll.number + %s THEN stream.number END,
        voider.username, roll.sealed, roll.withheld, roll.voided_at IS NOT NULL,
        {", ".join(f"community.{name}" for name in SHOWN_OF_COMMUNITY)}
    FROM rolls_roll roll
    JOIN rolls_stream stream ON stream.id = roll.stream_id
    JOIN communities_community community ON community.id = roll.community_id
    LEFT JOIN communities_member member ON member.id = roll.voided_by_id
    LEFT JOIN communities_user voider ON voider.id = member.user_id
    WHERE roll.code = %s
"""  # noqa: S608
WITH_PREVIOUS = """
    SELECT record.*, known.key AS known_key
    FROM rolls_roll roll
    JOIN rolls_roll record ON record.id IN (roll.id, roll.previous_id)
    LEFT JOIN communities_publickey known ON known.key = record.public_key
    WHERE roll.code = %s
"""
# Each half has an index. With an OR between them, the database would read every roll within reach.
AROUND = f"""
    SELECT {", ".join(COLUMNS)} FROM rolls_roll
    WHERE stream_id = %(stream)s AND number BETWEEN %(first)s AND %(last)s
        AND purpose <> %(purpose)s AND code IS NOT NULL
    UNION ALL
    SELECT {", ".join(COLUMNS)} FROM rolls_roll
    WHERE stream_id = %(stream)s AND number BETWEEN %(earliest)s AND %(latest)s
        AND purpose = %(purpose)s AND code IS NOT NULL
"""  # noqa: S608


class PageVersion(NamedTuple):
    """All that can change on a roll's page. Each request reads it, so no server's copy is stale."""

    revision: int
    latest: int | None  # The member's latest roll, for as long as that could be another try.
    voided_by: str | None
    sealed: bool
    withheld: bool
    void: bool
    community: tuple[object, ...]


def state_of(code: str) -> PageVersion:
    with connection.cursor() as cursor:
        cursor.execute(STATE, [REACH, code])
        for revision, latest, voided_by, sealed, withheld, void, *community in cursor.fetchall():
            return PageVersion(revision, latest, voided_by, sealed, withheld, void, tuple(community))
    raise Http404


def roll_and_keys(code: str, state: PageVersion) -> tuple[Roll, list[str]]:
    """With those of its receipt's keys that are the site's. Its community holds only what the page shows."""
    records = list(Roll.objects.raw(WITH_PREVIOUS, [code]))
    [roll] = (record for record in records if record.code == code)
    roll.previous = next((record for record in records if record.pk == roll.previous_id), None)
    roll.community = Community(**dict(zip(SHOWN_OF_COMMUNITY, state.community, strict=True)))
    return roll, [record.public_key for record in records if vars(record)["known_key"]]


def rolls_around(roll: Roll, nearest: int, *, gm: bool) -> list[VisibleRoll]:
    """In order: so many of the member's rolls on each side, and further ones that share its purpose."""
    values: dict[str, int | str] = {"stream": roll.stream_id, "purpose": roll.purpose}
    values |= {"first": roll.number - nearest, "last": roll.number + nearest}
    values |= {"earliest": roll.number - REACH, "latest": roll.number + REACH}
    with connection.cursor() as cursor:
        cursor.execute(AROUND, values)
        return sorted((read_outcome(row, gm=gm) for row in cursor.fetchall()), key=attrgetter("number"))
