"""The action panel: one fighter's offers, with the form of the one that is chosen."""

from dataclasses import dataclass
from functools import cached_property
from itertools import tee
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from battles.access import Viewer
from battles.forecast import Forecast
from battles.forms.powers import ReasonedForm
from battles.forms.ticket import Ticket
from battles.picture import Picture, picture_of
from pbpsite.communities.declared import DeclaredForm
from pbpsite.rules import engine, fields, stored
from pbpsite.rules.commands import Command
from pbpsite.rules.offers import Offer
from pbpsite.rules.state import Fighter


@dataclass(frozen=True)
class Choice:
    offer: Offer
    query: str
    slot: int  # where its odds go when they arrive


class Panel:
    """`query` may name a fighter (`as`) and an offer (`do`). One that is no longer there is passed over."""

    def __init__(self, viewer: Viewer, fighter: Fighter, query: QueryDict) -> None:
        self.viewer = viewer
        self.fighter = fighter
        self.for_another = not viewer.cast.controls(viewer.member, fighter)
        # Sending a move needs only the offers up to its own.
        searched, self._offered = tee(engine.offers(viewer.battle.system, viewer.state, fighter))
        self.asked_for = next((offer for offer in searched if offer.id == query.get("do")), None)
        self.ticket = Ticket.fresh(viewer.battle)
        self.notice = ""
        self.forecast: Forecast | None = None

    @classmethod
    def chosen(cls, viewer: Viewer, query: QueryDict) -> "Panel | None":
        if not viewer.may_propose:
            return None
        playable = [each for each in viewer.state.fighters if each.name not in viewer.hidden]
        named = next((each for each in playable if each.name == query.get("as")), None)
        fighter = named or next(iter(viewer.fighters), None)
        return cls(viewer, fighter, query) if fighter else None

    @cached_property
    def offers(self) -> list[Offer]:
        return list(self._offered)

    @cached_property
    def legal(self) -> list[Offer]:
        return [offer for offer in self.offers if not offer.why_not]

    @property
    def awaited(self) -> bool:
        return self.fighter.name in self.viewer.state.waiting

    @cached_property
    def offer(self) -> Offer | None:
        """Out of turn nothing is chosen for you, so that Forfeit is never one slip away."""
        if self.asked_for and not self.asked_for.why_not:
            return self.asked_for
        return self.legal[0] if self.awaited and self.legal else None

    @cached_property
    def form(self) -> DeclaredForm | None:
        return self.form_for(self.offer) if self.offer else None

    def form_for(
        self, offer: Offer, data: QueryDict | None = None, initial: dict[str, Any] | None = None
    ) -> DeclaredForm:
        kind = ReasonedForm if self.for_another else DeclaredForm
        asked = {key: field for key, field in offer.fields.items() if not self._is_just_self(field)}
        return kind(asked, data, initial or offer.suggested, auto_id="act-%s")

    def _is_just_self(self, field: fields.Field) -> bool:
        """A "Target: yourself" with no alternative says nothing, and the field's default fills it in."""
        if not isinstance(field, fields.Choice) or not field.default or field.barred:
            return False
        return list(field.options) == [self.fighter.name]

    @cached_property
    def picture(self) -> Picture | None:
        """The field with this fighter's reach, from wherever the form would have them stand."""
        display, state = self.viewer.battle.system.display, self.viewer.state
        track = display.track(state, self.fighter)
        if not (track and self.form):
            return None
        stride = track.stride if track.stride and track.stride.argument in self.form.declared else None
        if stride and (at := self.form.values.get(stride.argument)) in range(stride.start, stride.end + 1):
            track = display.track(state, self.fighter, at) or track
        return picture_of(track, stride)

    def command(self, offer: Offer, arguments: dict[str, Any]) -> Command:
        return Command(self.fighter.name, offer.key, stored.plain(arguments) | dict(offer.fixed))

    @property
    def query(self) -> str:
        return self._query(self.fighter, self.offer)

    @property
    def groups(self) -> list[tuple[str, list[Choice]]]:
        """A heading for one late action would cost a phone more room than the action."""
        groups: dict[str, list[Choice]] = {}
        for slot, offer in enumerate(self.legal):
            groups.setdefault(offer.group, []).append(Choice(offer, self._query(self.fighter, offer), slot))
        lone = [name for name in list(groups)[1:] if len(groups[name]) == 1]
        others = [choice for name in lone for choice in groups.pop(name)]
        if others:
            groups.setdefault("Other", []).extend(others)
        return list(groups.items())

    @property
    def barred(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.why_not]

    @property
    def attacks(self) -> dict[int, Command]:
        """Each attack as its form first stands, by its `Choice.slot`."""
        offers = enumerate(self.legal)
        return {slot: self.command(offer, offer.first_arguments) for slot, offer in offers if offer.attack}

    @cached_property
    def tabs(self) -> list[tuple[Fighter, str]]:
        mine = [
            each for each in self.viewer.fighters if each.standing or each.name in self.viewer.state.waiting
        ]
        return [(each, self._query(each, None)) for each in mine] if len(mine) > 1 or self.for_another else []

    @staticmethod
    def _query(fighter: Fighter, offer: Offer | None) -> str:
        return urlencode({"as": fighter.name} | ({"do": offer.id} if offer else {}))
