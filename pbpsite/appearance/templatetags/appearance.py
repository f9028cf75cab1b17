"""The tag library that pages load as ``appearance``."""

from collections.abc import Mapping
from typing import Any, Protocol

from django import template
from django.utils.safestring import SafeString

from pbpsite.appearance import emblems, markup, themes
from pbpsite.communities.models import Community

register = template.Library()


class Portrayed(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def portrait(self) -> str: ...


@register.inclusion_tag("appearance/portrait.html")
def portrait(who: Portrayed, size: str = "small") -> dict[str, Any]:
    """Of a character or a seat. It is 2.5em square, unless --portrait says otherwise."""
    return portrait_of(who.name, {who.name: who.portrait}, size)


@register.inclusion_tag("appearance/portrait.html")
def portrait_of(name: str, portraits: Mapping[str, str], size: str = "small") -> dict[str, Any]:
    """Of a fighter, given a roster's `portraits`."""
    if portraits and (picture := portraits.get(name)):
        return {"picture": picture, "view": f"appearance:{size}"}
    return {"emblem": emblems.emblem_of(name)}


@register.inclusion_tag("appearance/theme.html")
def theme(community: Community | None = None) -> dict[str, Any]:
    """The site's own colours are in site.css."""
    if community is None:
        return {}
    chosen = themes.theme_of(community)
    own = {"theme": chosen, "deep": themes.palette(chosen)["deep"]} if chosen != themes.Theme() else {}
    return own | {"logo": community.logo}


@register.filter
def formatted(text: str) -> SafeString:
    """A member's BBCode or Markdown. Put it in a div of the class `formatted`."""
    return SafeString(markup.as_html(text))


register.filter("words", markup.as_words)
