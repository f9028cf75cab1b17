"""The action panel: one fighter's offers, with the form of the one that is chosen."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import tee
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from battles.access import Viewer
from battles.forms.powers import ReasonedForm
from battles.forms.ticket import Ticket
from battles.presenters.battlefield import FieldPicture, picture_of
from battles.presenters.forecast import Forecast
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs import fields
from pbpsite.rules.offers import Offer
from pbpsite.rules.presenters import scene
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.declared.controls import has_buttons

OTHER = "Other"


@dataclass(frozen=True)
class Tile:
    offer: Offer
    query: str
    slot: int  # where its odds go when they arrive


class Panel:
    """`query` may name a fighter (`as`) and an offer (`do`). One that is no longer there is passed over."""

    def __init__(self, viewer: Viewer, fighter: Fighter, query: QueryDict) -> None:
        self.viewer = viewer
        self.fighter = fighter
        self.for_another = not viewer.roster.controls(viewer.member, fighter)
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
        return [each for each in self.offers if not (each.why_not or (each.personal and self.for_another))]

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
        if isinstance(targets := asked.get("targets"), fields.Choice):
            del asked["targets"]
            asked = {"targets": self._with_health(targets), **asked}
        form = kind(asked, data, initial or offer.suggested, auto_id="act-%s")
        form.portraits = {each.name: "" for each in self.viewer.state.fighters} | self.viewer.roster.portraits
        return form

    @cached_property
    def health(self) -> str:
        return self._health_of(self.fighter)

    def _health_of(self, fighter: Fighter) -> str:
        system, concealed = self.viewer.battle.system, fighter.name in self.viewer.hidden
        card = scene.card(system, self.viewer.state, fighter, concealed=concealed)
        return ", ".join(f"{bar.now}/{bar.most} {bar.label}" for bar in card.vitals)

    def _with_health(self, targets: fields.Choice) -> fields.Choice:
        """Only buttons have room for a second line, so a menu has the figures in its labels."""
        aimed_at = (each for each in self.viewer.state.fighters if each.name in targets.options)
        health = {each.name: text for each in aimed_at if (text := self._health_of(each))}
        if has_buttons(targets):
            return replace(targets, details=health | dict(targets.details))
        labels = {name: f"{targets.options[name]} ({text})" for name, text in health.items()}
        return replace(targets, options=dict(targets.options) | labels)

    def _is_just_self(self, field: fields.Field) -> bool:
        """A "Target: yourself" with no alternative says nothing, and the field's default fills it in."""
        if not isinstance(field, fields.Choice) or not field.default or field.barred:
            return False
        return list(field.options) == [self.fighter.name]

    @cached_property
    def picture(self) -> FieldPicture | None:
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

    @cached_property
    def _tiles(self) -> list[Tile]:
        return [Tile(offer, self._query(self.fighter, offer), slot) for slot, offer in enumerate(self.legal)]

    @property
    def groups(self) -> list[tuple[str, list[Tile]]]:
        """The system's first group, then attacks. A heading for one minor action would waste room."""
        groups: dict[str, list[Tile]] = {}
        for tile in self._tiles:
            if tile is not self.forfeit:
                groups.setdefault(tile.offer.group, []).append(tile)
        minor = [name for name in list(groups)[1:] if not any(each.offer.attack for each in groups[name])]
        others = []
        for name in minor:
            tiles = groups.pop(name)
            if len(tiles) > 1 and name != OTHER:
                groups[name] = tiles
            else:
                others += tiles
        if others:
            groups.setdefault(OTHER, []).extend(others)
        return list(groups.items())

    @cached_property
    def forfeit(self) -> Tile | None:
        return next((each for each in self._tiles if each.offer.key == engine.FORFEIT), None)

    @property
    def is_forfeiting(self) -> bool:
        return self.offer is not None and self.offer.key == engine.FORFEIT

    @property
    def has_other_actions(self) -> bool:
        return any(each is not self.offer and each.key != engine.FORFEIT for each in self.legal)

    @property
    def is_idle(self) -> bool:
        """A GM has tools of their own to take an NPC out, so Forfeit alone is not worth a card."""
        return not self.legal or (self.viewer.is_referee and not self.offer and not self.groups)

    @property
    def barred(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.why_not]

    @property
    def has_one_enemy(self) -> bool:
        return len(self.viewer.state.enemies(self.fighter)) == 1

    @property
    def attacks(self) -> dict[int, Command]:
        """Each attack as its form first stands, by its slot."""
        attacks = (each for each in self._tiles if each.offer.attack)
        return {each.slot: self.command(each.offer, each.offer.first_arguments) for each in attacks}

    @cached_property
    def tabs(self) -> list[tuple[Fighter, str]]:
        waiting = self.viewer.state.waiting
        mine = [
            each
            for each in self.viewer.fighters
            if each.name in waiting or (each.standing and not each.owner)
        ]
        return [(each, self._query(each, None)) for each in mine] if len(mine) > 1 or self.for_another else []

    @staticmethod
    def _query(fighter: Fighter, offer: Offer | None) -> str:
        return urlencode({"as": fighter.name} | ({"do": offer.id} if offer else {}))
