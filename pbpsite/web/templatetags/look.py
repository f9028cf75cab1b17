"""The tag library that pages load as ``look``."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse

from pbpsite.posts import DIALECTS
from pbpsite.web.templatetags import figures

register = template.Library()

for function in (figures.die, figures.pool, figures.chip, figures.when):
    register.inclusion_tag(f"parts/{function.__name__}.html")(function)
register.filter(figures.bare_dice)

COMMUNITY_TABS = {
    "overview": "community",
    "battles": "battles:list",
    "characters": "characters:roster",
    "roll": "rolls:roller",
    "catalog": "catalog:list",
    "rules": "rulesets:rules",
    "members": "communities:members",
    "settings": "communities:settings",
}
# Any other app's page takes the tab under whose address it is. A view can name another as `tab`.
TAB_OF_APP = {
    **dict.fromkeys(("battles", "competitions"), "battles"),
    **dict.fromkeys(("characters", "purses", "rewards"), "characters"),
    **dict.fromkeys(("catalog", "shop"), "catalog"),
    "rolls": "roll",
}


@register.simple_tag
def site_name() -> str:
    """A tag, because error pages and cached pages are drawn without a request's context."""
    return str(settings.SITE_NAME)


@register.inclusion_tag("parts/htmx.html")
def htmx() -> dict[str, str]:
    return {}


@register.inclusion_tag("parts/crumb.html")
def crumb(title: str, name: str, *args: str) -> dict[str, str]:
    """The way back from a page that has one parent."""
    return {"title": title, "address": reverse(name, args=args)}


@register.simple_tag(takes_context=True)
def sign_in_link(context: template.Context) -> str:
    """Signing in comes back to this page or, from an account page, goes on to where that was leading."""
    request, address = context.get("request"), reverse("accounts:sign_in")
    if request is None or request.method == "POST":
        return address
    back = request.GET.get("next") if request.path.startswith("/account/") else request.path
    return f"{address}?next={quote(back)}" if back else address


@register.inclusion_tag("parts/community_tabs.html", takes_context=True)
def community_tabs(context: template.Context) -> dict[str, Any]:
    member = context.get("member")
    addresses = _tab_addresses(context["community"].slug, owner=bool(member and member.is_owner))
    request = context["request"]
    current = context.get("tab") or TAB_OF_APP.get(request.resolver_match.app_name)
    if current == "characters" and (context.get("npc") or getattr(context.get("character"), "npc", False)):
        current = "catalog"  # which holds the bestiary
    return {"tabs": addresses, "current": current or _tab_at(request.path, addresses)}


@lru_cache(maxsize=128)
def _tab_addresses(slug: str, *, owner: bool) -> Mapping[str, str]:
    return {
        tab: reverse(name, args=[slug]) for tab, name in COMMUNITY_TABS.items() if owner or tab != "settings"
    }


def _tab_at(path: str, addresses: Mapping[str, str]) -> str | None:
    if path == addresses["overview"]:
        return "overview"
    return next((tab for tab, at in addresses.items() if tab != "overview" and path.startswith(at)), None)


@register.inclusion_tag("parts/copy.html")
def copy_box(
    texts: Mapping[str, str],
    dialect: str = "bbcode",
    label: str = "Copy post",
    id: str = "copy",
    folded: bool = False,
) -> dict[str, Any]:
    """The same text in each dialect, with the community's own on the main button."""
    first, *others = (
        {"id": f"{id}-{key}", "name": DIALECTS[key], "text": texts[key]}
        for key in sorted(texts, key=lambda key: key != dialect)
    )
    return {"first": first, "others": others, "label": label, "folded": folded}


@register.inclusion_tag("parts/copy_line.html")
def copy_line(text: str, label: str, id: str = "copy-line") -> dict[str, str]:
    return {"text": text, "label": label, "id": id}
