"""What every form that changes a battle carries: what it was based on, a one-time key and a nonce."""

from dataclasses import dataclass

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from battles.models import Battle
from battles.rolls.services.streams import nonce_from
from battles.services.log.entry_context import EntryContext
from pbpsite.communities.ids import new_id
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal

_BASED_ON = forms.IntegerField(min_value=-1, max_value=10**9)
_KEY = forms.RegexField(r"^[\w-]{8,64}\Z")


@dataclass(frozen=True)
class Ticket:
    based_on: int
    key: str
    nonce: bytes = b""

    @classmethod
    def fresh(cls, battle: Battle) -> "Ticket":
        return cls(battle.head, new_id())

    @classmethod
    def sent(cls, data: QueryDict) -> "Ticket":
        try:
            return cls(
                _BASED_ON.clean(data.get("based_on")), _KEY.clean(data.get("form_key")), nonce_from(data)
            )
        except (forms.ValidationError, Refusal) as error:
            raise BadRequest("The form is incomplete. Reload the page.") from error

    def entry_context(self, member: Member, reason: str = "") -> EntryContext:
        return EntryContext(member, self.key, self.nonce, reason)
