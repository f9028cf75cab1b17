"""A description in BBCode, Markdown or neither, as HTML that is safe on any page.

Both are read into markdown-it's tokens, which it writes out and nh3 then balances and cleans. Colours, sizes
and fonts are dropped, since they would fight the theme. A picture becomes a link, so nothing is loaded.
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache

import bbcode
import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

INLINE = {"b": "strong", "i": "em", "u": "u", "s": "s", "sub": "sub", "sup": "sup"}
LINKS = {"url", "iurl"}
BLOCKS = {
    **{name: name for name in ("ul", "ol", "li", "table", "tr", "td", "th", "hr", "br")},
    **dict.fromkeys(("center", "centre", "left", "right", "align", "div", "p"), "div"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "heading"), "h3"),
    "*": "li",
    "list": "ul",
    "quote": "blockquote",
    "code": "pre",
    "spoiler": "details",
}
NEVER_CLOSED = {"*", "hr", "br"}
MOST_CELLS = 5000  # Markdown pads short rows, so a few bars can ask for a vast table
CLASSES = {"center": "centred", "centre": "centred"}

_CLOSING_TAG = re.compile(r"\[/([a-z]\w{0,19})\](?!\()", re.IGNORECASE)
_BETWEEN_BLOCKS = re.compile(r"(?=</(?:li|cite|summary)>)")
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(]|d\d)")

_markdown, _without_tables = (
    MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable(["code", "lheading", "reference", *more])
    for more in ([], ["table"])
)
_links_only = MarkdownIt("zero", {"linkify": True}).enable("linkify")
for _parser in (_markdown, _without_tables, _links_only):
    _parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
_cleaner = nh3.Cleaner(
    tags={*INLINE.values(), *BLOCKS.values(), "a", "p", "code", "summary", "cite", "thead", "tbody"},
    attributes={"a": {"href"}, "ol": {"start"}, "h3": {"role"}, "*": set()},
    allowed_classes={"div": set(CLASSES.values())},
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
    link_rel="nofollow ugc noopener noreferrer",
)


@lru_cache(maxsize=128)  # any visitor can ask for the same long texts again and again
def as_html(text: str) -> str:
    """Forums invent tags, so whatever is closed is one. Other brackets are words, as in `Wren [the Red]`."""
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)}
    tokens = list(_bbcode(text, closed) if closed else _from_markdown(text))
    for token in tokens:
        if re.fullmatch(r"h\d", token.tag):  # it looks like a heading, but is no part of the page's outline
            token.tag, token.attrs = "h3", {"role": "none"}
    return _cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, {}))


def as_words(text: str) -> str:
    """On one line, for a preview."""
    spaced = _BETWEEN_BLOCKS.sub(" ", as_html(text))
    return " ".join(html.unescape(nh3.clean(spaced, tags=set())).split())


def _from_markdown(text: str) -> Iterator[Token]:
    lines = text.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    parser = _without_tables if cells > MOST_CELLS else _markdown
    for token in parser.parse(_TIMES.sub("×", text)):  # or 2d6*2+1d4*3 would be partly in italics
        token.children = [each for child in token.children or () for each in _picture_as_link(child)]
        yield token


def _picture_as_link(token: Token) -> list[Token]:
    if token.type != "image":
        return [token]
    return [_tag("a", 1, href=str(token.attrs["src"])), _text(token.content or "picture"), _tag("a", -1)]


def _bbcode(text: str, closed: set[str]) -> Iterator[Token]:
    parser = bbcode.Parser(install_defaults=False)
    for known in closed | NEVER_CLOSED:
        parser.add_simple_formatter(known, "")
    in_code = in_link = after_block = False
    breaks, lists = 0, list[str]()
    for kind, name, options, source in parser.tokenize(text.strip()):
        if in_code and (kind, name) != (parser.TOKEN_TAG_END, "code"):
            yield _text(source)
        elif kind == parser.TOKEN_NEWLINE:
            breaks += 1
        elif name in BLOCKS:
            opens = kind == parser.TOKEN_TAG_START
            yield from _block(name, options.get(name, "") if opens else None, lists)
            in_code, after_block, breaks = opens and name == "code", True, 0
        elif kind != parser.TOKEN_DATA or source.strip() or not after_block:
            yield from (Token("hardbreak", "br", 0) for _ in range(0 if after_block else breaks))
            after_block, breaks = False, 0
            if kind == parser.TOKEN_DATA:
                yield from [_text(source)] if in_link else _links_only.parseInline(source)
            elif name in LINKS:  # without an address of its own, its text is found as any other link is
                in_link = bool(options and options.get(name))
                yield _tag("a", 1, href=options[name]) if in_link else _tag("a", -1)
            elif name in INLINE:
                yield _tag(INLINE[name], 1 if kind == parser.TOKEN_TAG_START else -1)


def _block(name: str, option: str | None, lists: list[str]) -> Iterator[Token]:
    """`option` is what follows the equals sign, or None in a closing tag."""
    element = BLOCKS[name]
    if option is None:
        yield _tag(lists.pop() if name == "list" and lists else element, -1)
        return
    if name == "list":
        lists.append(element := "ol" if option else "ul")
    yield _tag(element, 1, **{"class": CLASSES.get(option if name == "align" else name, "")})
    if name == "spoiler":
        yield from (_tag("summary", 1), _text(option or "Spoiler"), _tag("summary", -1))
    elif name == "quote" and option:
        yield from (_tag("cite", 1), _text(option), _tag("cite", -1))


def _tag(element: str, nesting: int, **attributes: str) -> Token:
    given: dict[str, str | int | float] = {name: value for name, value in attributes.items() if value}
    return Token("tag", element, 1 if nesting > 0 else -1, given, block=element in BLOCKS.values())


def _text(text: str) -> Token:
    return Token("text", "", 0, content=text)
