"""The pages of docs/ that are written for the site's users, as HTML."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

PAGES = {
    "players": "Players",
    "gms": "GMs",
    "owners": "Your own rules",
    "notation": "Dice notation",
    "verification": "Verification",
    "formats": "Formats",
    "rule-sets": "Rule-set files",
    "scenarios": "Scenarios",
    "api": "API",
    "limits": "Limits",
}

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Heading:
    anchor: str
    title: str
    tag: str


@dataclass(frozen=True)
class ManualPage:
    title: str
    sections: list[Heading]
    blocks: list[tuple[SafeString, bool]]  # each with whether it is a table, which scrolls by itself


@cache
def page(name: str) -> ManualPage:
    return from_markdown((settings.DOCS_DIR / f"{name}.md").read_text(encoding="utf-8"))


def from_markdown(source: str) -> ManualPage:
    tokens = _markdown.parse(source)
    headings = _anchor_headings(tokens)
    for token in tokens:
        _relink(token.children or [])
        # The content policy allows no inline style, which is how a column's alignment comes.
        if token.attrs.pop("style", None) == "text-align:right":
            token.attrSet("class", "num")
    return ManualPage(
        headings[0].title, [heading for heading in headings if heading.tag == "h2"], _blocks(tokens)
    )


def _blocks(tokens: list[Token]) -> list[tuple[SafeString, bool]]:
    render = _markdown.renderer.render
    return [
        (SafeString(render(node.to_tokens(), _markdown.options, {})), node.type == "table")
        for node in SyntaxTreeNode(tokens).children
    ]


def _anchor_headings(tokens: list[Token]) -> list[Heading]:
    """Names each heading as GitHub does, so that one link works here and in the repository."""
    headings = []
    seen: Counter[str] = Counter()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            title = "".join(part.content for part in inline.children or [])
            slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            opening.attrSet("id", anchor)
            headings.append(Heading(anchor, title, opening.tag))
    return headings


def _relink(inline: list[Token]) -> None:
    """Points links between these pages at the site. A link to another file is left as its words."""
    unlinked = False
    for token in inline:
        if token.type == "link_open":
            address = _on_the_site(str(token.attrs["href"]))
            token.attrSet("href", address or "")
            token.hidden = unlinked = address is None
        elif token.type == "link_close":
            token.hidden = unlinked


def _on_the_site(href: str) -> str | None:
    if href.startswith(("#", "/", "https://", "http://")):
        return href
    file, mark, anchor = href.partition("#")
    name = file.removeprefix("./").removesuffix(".md")
    return reverse("help", args=[name]) + mark + anchor if name in PAGES else None
