"""Whose token this is, and what waits on them."""

from django.http import HttpRequest, HttpResponse

from battles.models import Wait
from battles.rolls.services.streams import current_stream
from pbpsite.api.endpoint import endpoint, reply
from pbpsite.communities.models import Member
from pbpsite.web.text import absolute_url

MOST_WAITS = 100


@endpoint("GET")
def me(request: HttpRequest, member: Member) -> HttpResponse:
    community = member.community
    waits = Wait.objects.on(member.user_id).filter(member=member).select_related("battle")
    return reply(
        {
            "name": member.name,
            "role": member.role,
            "community": {
                "slug": community.slug,
                "name": community.name,
                "system": community.system_key,
                "dialect": community.dialect,
            },
            "commitment": current_stream(member).commitment,
            "waiting": [
                {
                    "battle": wait.battle_id,
                    "title": wait.battle.title,
                    "url": absolute_url(wait.battle.get_absolute_url()),
                    "for": wait.kind,
                    "text": wait.text,
                    "since": wait.since,
                    "due": wait.due_at,
                }
                for wait in waits.defer("battle__state").order_by("since")[:MOST_WAITS]
            ],
        }
    )
