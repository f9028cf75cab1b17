"""The tag library that pages load as ``cards``."""

from typing import Any

from django import template
from django.urls import reverse

from battles.models import Battle
from characters.models import Character
from pbpsite.cards.subjects import CardSubject
from pbpsite.web.text import absolute_url

register = template.Library()


@register.inclusion_tag("cards/box.html")
def card_box(thing: Character | Battle) -> dict[str, Any]:
    return {"subject": CardSubject(thing)}


@register.inclusion_tag("cards/preview.html")
def card_preview(thing: Character | Battle) -> dict[str, str]:
    """Chat programs keep a preview by its address, so that changes with the sheet or the battle."""
    subject = CardSubject(thing)
    if not (thing.community.public and subject.has_card):
        return {}
    version = thing.version if isinstance(thing, Battle) else thing.approved_id
    return {
        "image": absolute_url(reverse(f"cards:{subject.kind}_preview", args=[thing.pk], query={"v": version}))
    }
