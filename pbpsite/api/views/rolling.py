"""A free roll."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from battles.rolls.forms import RollForm
from battles.rolls.presenters import exports, snippets
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.services.free_rolls import roll_freely
from battles.rolls.services.streams import current_stream
from pbpsite.api.bodies import MOST_BYTES, Nonce, read_body
from pbpsite.api.endpoint import endpoint, reply
from pbpsite.communities.models import Member
from pbpsite.rules.inputs.fields import Flag, Text
from pbpsite.rules.problems import Invalid, Problem

# Only their types are checked here. The roller's form has the limits.
ROLL = {
    "expression": Text("expression", MOST_BYTES),
    "label": Text("label", MOST_BYTES, optional=True),
    "character": Text("character", optional=True),
    "sealed": Flag("sealed"),
    "key": Text("key", 64, optional=True),
    "nonce": Nonce("nonce"),
}


@endpoint("POST")
def roll(request: HttpRequest, member: Member) -> HttpResponse:
    sent = read_body(request, ROLL)
    form = RollForm(member, sent)
    if not form.is_valid():
        raise Invalid(Problem((field,), str(each)) for field, found in form.errors.items() for each in found)
    notation = form.cleaned_data.pop("expression")
    rolled = roll_freely(
        member, notation, timezone.now(), nonce=sent["nonce"], key=sent["key"], **form.cleaned_data
    )
    content = {
        "roll": exports.row(rolled.roll),
        "receipt": rolled.roll.receipt(),
        "post": snippets.as_text(outcome_of(rolled.roll), rolled.roll.permalink, member.community.dialect),
        "commitment": current_stream(member).commitment,
    }
    return reply(content, 200 if rolled.resent else 201)
