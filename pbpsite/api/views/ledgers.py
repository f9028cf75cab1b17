"""A character's purse and ledger."""

from django.http import Http404, HttpRequest, HttpResponse

from characters.purses import presenters
from characters.purses.access import purse_to_read
from pbpsite.api.bodies import read_query
from pbpsite.api.endpoint import endpoint, next_url, reply
from pbpsite.communities.models import Member
from pbpsite.rules.inputs.fields import Text
from pbpsite.web.paging import newest_first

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
