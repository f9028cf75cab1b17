"""An offer and its declared fields as JSON, from which a bot can build its own form."""

from typing import Any

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Group, Number, Rows, Several, Text
from pbpsite.rules.offers import Offer

# The first that fits is taken, so a kind comes before the one that it extends.
KINDS: dict[type[Field], tuple[str, ...]] = {
    Number: ("least", "most", "fractional"),
    Text: ("longest",),
    Flag: (),
    Several: ("options", "details", "barred", "least", "most", "ordered"),
    Choice: ("options", "details", "barred"),
    Group: (),
    Rows: ("most",),
}


def offer_json(offer: Offer) -> dict[str, Any]:
    return {
        "action": offer.key,
        "fixed": dict(offer.fixed),
        "suggested": offer.suggested,
        "label": offer.label,
        "group": offer.group,
        "hint": offer.hint,
        "cost": offer.cost,
        "why_not": offer.why_not,
        "attack": offer.attack,
        "fields": fields_json(offer.fields),
    }


def fields_json(fields: Fields) -> list[dict[str, Any]]:
    return [{"key": key, **_field_json(field)} for key, field in fields.items()]


def _field_json(field: Field) -> dict[str, Any]:
    kind = next(kind for kind in KINDS if isinstance(field, kind))
    shown = ("label", "help", "default", "optional", *KINDS[kind])
    described = {"type": kind.__name__.lower(), **{name: getattr(field, name) for name in shown}}
    if isinstance(field, Group):
        described["fields"] = fields_json(field.fields)
    if isinstance(field, Rows):
        described["item"] = _field_json(field.item)
    return described
