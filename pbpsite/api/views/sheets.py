"""The community's characters, and their purses."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from characters import kit
from characters.access import character_to_read
from characters.exchange.forum_text import forum_texts
from characters.models import Character, profiles
from characters.paging import LONGEST_SEARCH, by_name
from characters.presenters import outline
from characters.purses import presenters
from characters.purses.access import purse_to_read
from pbpsite.api.bodies import read_query
from pbpsite.api.endpoint import endpoint, next_url, reply
from pbpsite.communities.models import Member
from pbpsite.rules.catalog.wording import describe
from pbpsite.rules.inputs.fields import Flag, Text
from pbpsite.web.paging import newest_first
from pbpsite.web.text import absolute_url

LISTING = {
    "mine": Flag("mine"),
    "q": Text("q", LONGEST_SEARCH, optional=True),
    "after": Text("after", optional=True),
}


@endpoint("GET")
def listing(request: HttpRequest, member: Member) -> HttpResponse:
    active = member.community.characters.active().with_sheets()
    mine = read_query(request, LISTING)["mine"]
    page = by_name(
        request, active.played_by(member) if mine else active.players().filter(approved__isnull=False)
    )
    return reply(
        {"characters": [_heading(each) for each in page.items], "next": next_url(request, page.next)}
    )


@endpoint("GET")
def sheet(request: HttpRequest, member: Member, pk: str) -> HttpResponse:
    if not member.community.characters.filter(pk=pk).exists():
        raise Http404
    character = character_to_read(request, pk).character
    community, version = character.community, character.current
    held = kit.holdings(community, kit.without_secrets(character, version.content, member).kit)
    return reply(
        {
            **_heading(character),
            "retired": character.retired,
            "description": version.description,
            "profile": profiles.by_label(community, version.profile),
            "sheet": version.sheet,
            "figures": outline.figures(community, character.sheet_as_approved(version), npc=character.npc),
            "kit": [
                {
                    "name": each.entry.name,
                    "quantity": each.quantity,
                    "rules": describe(character.system, each.entry.ability),
                }
                for each in held
            ],
            "rolls": character.stat_rolls(),
            "post": forum_texts(character, held),
        }
    )


def _heading(character: Character) -> dict[str, Any]:
    return {
        "id": character.pk,
        "name": character.name,
        "tagline": character.tagline,
        "player": None if character.npc else character.member.name,
        "approved": character.approved_id is not None,
        "url": absolute_url(character.get_absolute_url()),
    }


LINES_AT_ONCE = 100


@endpoint("GET")
def ledger(request: HttpRequest, member: Member, pk: str) -> HttpResponse:
    if not member.community.characters.filter(pk=pk).exists():
        raise Http404
    character = purse_to_read(request, pk).character
    read_query(request, {"after": Text("after", optional=True)})
    page = newest_first(request, character.ledger.in_full(), LINES_AT_ONCE)
    return reply(
        {
            "balances": {purse.counter.name: purse.balance for purse in presenters.purses_of(character)},
            "lines": [presenters.row(line, member) for line in page.items],
            "next": next_url(request, page.next),
        }
    )
