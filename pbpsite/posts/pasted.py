"""Reads a post back from the text that someone copied off a forum."""

import html
import re
from urllib.parse import unquote

from pbpsite.posts.escaping import JOINER, LOOK_ALIKES

# No pattern can run past the next opening bracket, so a long thread takes linear time.
_BBCODE_LINK = re.compile(r"""\[i?url=["']?([^\[\]\s"']+)["']?(?: [^\[\]\n]*)?\]([^\[\n]*)""", re.IGNORECASE)
_MARKDOWN_TARGET = re.compile(r"\]\(<?([^\[\]()<>\s]+)>?\)")
_MARKDOWN_OPENING = re.compile(r"!?\[(?=!\[|[^\[\]\n]*\]\()")
_INLINE_TAG = re.compile(r"\[/?(?:b|i|u|s|color|size|font)(?:=[^\[\]\n]*)?\]", re.IGNORECASE)
_OTHER_TAG = re.compile(r"\[(?:/?[a-z]+(?:[= ][^\[\]\n]*)?|\*)\]", re.IGNORECASE)
_BACKSLASH = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_MARKS = ("~~", "__", "*", "`")
_HTML_LINK = re.compile(r"""<a\s[^<>]*?href=["']?([^\s"'<>]+)[^<>]*>""", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)(?:[\s/][^<>]*)?>", re.IGNORECASE)
_HTML_INLINE = {
    "a": "url",
    "b": "b",
    "strong": "b",
    "i": "i",
    "em": "i",
    "u": "u",
    "span": "u",
    "font": "u",
    "td": "td",
}
_LONG_ENTITY = re.compile(r"&#\d{8,}")  # No letter has one, and Python refuses to read the longest.
_REDIRECTED = re.compile(r"https?%3A%2F%2F[\w.%-]+", re.IGNORECASE)
_QUOTE_TAG = re.compile(r"\[(/?)quote(?:[= ][^\[\]\n]*)?\]", re.IGNORECASE)
_QUOTED_LINE = re.compile(r"^ {0,3}>.*", re.MULTILINE)


def with_addresses(text: str) -> str:
    """Turns a page's HTML into BBCode, and spells out an address that a forum has wrapped in a redirect."""
    if _HTML_LINK.search(text):
        text = html.unescape(
            _HTML_TAG.sub(_as_bbcode, _HTML_LINK.sub(r"[url=\1]", _LONG_ENTITY.sub("", text)))
        )
    return _REDIRECTED.sub(lambda address: unquote(address[0]), text) if "%" in text else text


def _as_bbcode(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name == "blockquote":
        return f"\n[{tag[1]}quote]\n"
    return f"[{tag[1]}{_HTML_INLINE[name]}]" if name in _HTML_INLINE else "\n"


def without_quotes(text: str) -> str:
    """What the posters wrote themselves. A quotation that is never closed is not one."""
    kept: list[str] = []
    openings: list[int] = []
    first, *rest = _QUOTE_TAG.split(_QUOTED_LINE.sub("", text) if ">" in text else text)
    for closing, piece in zip(rest[::2], rest[1::2], strict=True):
        if not closing:
            openings.append(len(kept))
        elif openings:
            del kept[openings.pop() :]
        kept.append(piece)
    return "\n".join([first, *kept])


def read_back(text: str) -> str:
    """The words and addresses of a post, line for line, without its markup or our escaping."""
    text = _BACKSLASH.sub("", "\n".join(text.splitlines()))
    text = _INLINE_TAG.sub("", text)
    text = _BBCODE_LINK.sub(lambda link: f"{link[2]} {link[1]} ", text)
    if "](" in text:
        text = _MARKDOWN_TARGET.sub(r" \1 ", _MARKDOWN_OPENING.sub("", text))
    text = _OTHER_TAG.sub(" ", text)
    for mark in _MARKS:
        text = text.replace(mark, "")
    text = "\n".join(" ".join(line.split()).lstrip(" >") for line in text.split("\n")).replace(JOINER, "")
    for original, look_alike in LOOK_ALIKES.items():
        text = text.replace(look_alike, original)
    return "\n".join(line.strip() for line in text.split("\n"))
