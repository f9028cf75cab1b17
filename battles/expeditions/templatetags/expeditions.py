"""The tag library that pages load as ``expeditions``."""

from typing import Any

from django import template

from battles.access import Viewer
from battles.expeditions.models import Expedition, Leg
from battles.models import Status
from characters.models import Character

register = template.Library()


@register.inclusion_tag("expeditions/battle.html")
def expedition_of(viewer: Viewer) -> dict[str, Any]:
    """For a lobby, or a battle that is over."""
    battle, member = viewer.battle, viewer.member
    leg = Leg.objects.select_related("expedition").filter(battle=battle).first()
    may_press_on = battle.status == Status.OVER and viewer.may_propose
    if leg is None:
        return {"battle": battle, "may_press_on": may_press_on and battle.community.has_expeditions}
    expedition = leg.expedition
    if expedition.rested_at:
        return {"rested": True}
    if expedition.latest != battle:
        return {"moved_on_to": expedition.latest}
    return {
        "battle": battle,
        "expedition": expedition,
        "may_press_on": may_press_on,
        "may_rest": expedition.is_referee(member) or member in expedition.members,
        "decides": expedition.is_referee(member) or expedition.yet_to_agree in ([], [member]),
        "has_asked": member and member.pk in expedition.wanting_rest,
    }


@register.inclusion_tag("expeditions/sheet.html")
def carried_by(character: Character) -> dict[str, Any]:
    if not character.community.has_expeditions:
        return {}
    expedition = Expedition.objects.of_characters(character).first()
    return {"expedition": expedition, "words": expedition.party[character.pk].words} if expedition else {}
