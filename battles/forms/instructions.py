"""Forms that say beforehand what a fighter is to do."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from battles.models import NpcPlay
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Fields, Several
from pbpsite.rules.inputs.summaries import in_words
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics.choosing import Tactics
from pbpsite.rules.tactics.left_moves import LeftMove
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.fields import LongSelect

PLAYS = dict(NpcPlay.choices)
NPC_PLAY = Choice(
    "How NPCs are played",
    PLAYS,
    default=NpcPlay.AUTOMATIC.value,
    details={
        NpcPlay.AUTOMATIC: "They follow their tactics. The GM posts their round.",
        NpcPlay.UNATTENDED: "Their moves go in the players' posts.",
        NpcPlay.PROPOSED: "They defend themselves, and one press plays their round.",
        NpcPlay.BY_HAND: "The GM chooses every move.",
    },
)
TACTICS: Fields = {
    "play": Choice("How it is played", PLAYS, optional=True, blank_label="Like the battle's other NPCs"),
    **fields_of(Tactics),
}
FALLBACK = "fallback_target"  # no action has a field of this name
ANY_ENEMY, WAIT, ON = "any", "wait", "on:"
USUAL, ASK = "usual", "ask"


def first_orders_field(system: AnySystem, settings: Any) -> Fields:
    """What joining asks a character who has no standing orders yet, if these rules have a use for them."""
    usual, blank = stored.plain(system.usual_orders(settings)), stored.plain(system.Orders())
    if usual == blank:
        return {}
    answers = {USUAL: "Answer for me, so nobody waits", ASK: "Ask me every time"}
    shown = {key: field for key, field in fields_of(system.Orders).items() if not field.advanced}
    details = {USUAL: in_words(shown, {key: usual[key] for key in shown if usual[key] != blank[key]})}
    note = "These are your standing orders. You can see and change them all on your sheet's page."
    return {"answering": Choice("When I have to react", answers, default=USUAL, details=details, help=note)}


def first_orders(system: AnySystem, settings: Any, values: Mapping[str, Any]) -> dict[str, Any] | None:
    """None if the question was not asked."""
    if "answering" not in values:
        return None
    orders: dict[str, Any] = stored.plain(system.usual_orders(settings))
    return orders if values["answering"] == USUAL else {}


class LeftMoveForm(DeclaredForm):
    """An action's own fields, and whom to turn on if its target cannot be reached by then."""

    def __init__(self, offer: Offer, data: QueryDict | None, left: LeftMove | None) -> None:
        self.offer, fields = offer, dict(offer.fields)
        initial = dict(offer.suggested)
        aim = fields.get("targets")
        if isinstance(aim, Several) and len(aim.options) > 1:
            anyone = {ANY_ENEMY: "Any other enemy"} if offer.attack else {}
            answers = {**anyone, **{f"{ON}{name}": name for name in aim.options}, WAIT: "Wait for me"}
            fields[FALLBACK] = Choice(
                "If they are out of reach by then", answers, default=ANY_ENEMY if anyone else WAIT
            )
        if left and left.do == offer.key and offer.matches(left.args):
            unnamed = ANY_ENEMY if left.or_any_enemy else WAIT
            initial = {**left.args, FALLBACK: f"{ON}{left.fallback}" if left.fallback else unnamed}
        super().__init__(fields, data, initial, auto_id="act-%s")

    def move(self) -> LeftMove:
        arguments = stored.plain(self.values)
        answer = arguments.pop(FALLBACK, WAIT)
        fallback = answer.removeprefix(ON) if answer.startswith(ON) else ""
        return LeftMove(self.offer.key, arguments | dict(self.offer.fixed), fallback, answer == ANY_ENEMY)


class RoundForm(forms.Form):
    def __init__(self, targets: list[str]) -> None:
        super().__init__(auto_id=False)
        choices = {"": "By tactics"} | {name: f"Attack {name}" for name in targets}
        menu = LongSelect({"aria-label": "Whom the NPCs attack"})
        self.fields["target"] = forms.ChoiceField(label="", choices=choices, required=False, widget=menu)
