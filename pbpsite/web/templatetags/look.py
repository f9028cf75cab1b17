"""The tag library that pages load as ``look``."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pbpsite.posts import DIALECTS
from pbpsite.web.forms.declared.submission import PREVIEW
from pbpsite.web.templatetags import figures

register = template.Library()

for function in (figures.die, figures.pool, figures.chip, figures.when):
    register.simple_tag(function)

CURRENT = ' aria-current="page"'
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


@register.simple_tag
def site_name() -> str:
    """A tag, because error pages and cached pages are drawn without a request's context."""
    return str(settings.SITE_NAME)


@register.simple_tag
def htmx() -> SafeString:
    return format_html('<script src="{}" defer></script>', static("django_htmx/htmx-2.min.js"))


@register.simple_tag
def crumb(title: str, name: str, *args: str) -> SafeString:
    """The way back from a page that has one parent."""
    nav = '<nav class="crumbs" aria-label="Breadcrumbs"><a href="{}">{}</a></nav>'
    return format_html(nav, reverse(name, args=args), title)


@register.simple_tag
def live(id: str, form: str, url: str = "") -> SafeString:
    """Attributes for an element whose children are redrawn as the form with that id is filled in."""
    return format_html(
        'id="{id}" hx-post="{url}" hx-trigger="input from:#{form} delay:300ms" hx-include="#{form}"'
        ' hx-vals="{values}" hx-select="#{id} > *" hx-target="this" hx-swap="innerHTML"'
        ' hx-sync="this:queue last" hx-push-url="false" hx-disinherit="*"',
        id=id,
        form=form,
        url=url,
        values=json.dumps({PREVIEW: 1}),
    )


@register.simple_tag(takes_context=True)
def sign_in_link(context: template.Context) -> str:
    """Signing in comes back to this page or, from an account page, goes on to where that was leading."""
    request, address = context.get("request"), reverse("accounts:sign_in")
    if request is None or request.method == "POST":
        return address
    back = request.GET.get("next") if request.path.startswith("/account/") else request.path
    return f"{address}?next={quote(back)}" if back else address


@register.simple_tag(takes_context=True)
def community_tabs(context: template.Context) -> SafeString:
    member = context.get("member")
    addresses = {tab: reverse(name, args=[context["community"].slug]) for tab, name in COMMUNITY_TABS.items()}
    if not (member and member.is_owner):
        del addresses["settings"]
    current = context.get("tab") or _tab_at(context["request"].path, addresses)
    return SafeString(
        "".join(
            f'<a class="{tab}" href="{address}"{CURRENT if tab == current else ""}>{tab.title()}</a>'
            for tab, address in addresses.items()
        )
    )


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
