"""Takes BBCode and Markdown off a pasted sheet, keeping its lines, lists and tables."""

import html
import re

import bbcode

from pbpsite.posts.escaping import JOINER, LOOK_ALIKES

_OFTEN_UNCLOSED = {"b", "i", "u", "color", "size", "font", "center", "quote", "list", "br", "hr", "tr"}
_BLOCKS = {"list", "ul", "ol", "table", "tr", "quote", "code", "spoiler", "center", "div", "p", "br", "hr"}
_ITEMS, _CELLS = {"*", "li"}, {"td", "th"}
_CLOSING_TAG = re.compile(r"\[/(\w{1,20})\]")
_PICTURE = re.compile(r"\[img[^\[\]]*\][^\[\]]*\[/img\]|!\[[^\[\]\n]*\]\([^()\s]*\)", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]\n]*)\]\(<?(?:https?:|/)[^()\s]*\)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_DOUBLE_MARKS = re.compile(r"\*{2,}|_{2,}|~~|`+")
_EMPHASIS = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_\n]+)(?<=\S)\1(?!\w)")
_BREAK_IN_A_CELL = re.compile(r" ?<br ?/?> ?")
_HTML_NAMES = "a|b|i|u|p|em|strong|span|font|center|div|blockquote|h[1-6]|ul|ol|li|table|tbody|tr|td|th|br|hr"
_CLOSING_HTML = re.compile(rf"</(?:{_HTML_NAMES})>", re.IGNORECASE)
_HTML_TAG = re.compile(rf"<(/?)({_HTML_NAMES})(?:[\s/][^<>]*)?>", re.IGNORECASE)
_HTML_LINK = re.compile(r"""<a\s[^<>]*?href=["']?([^\s"'<>]+)[^<>]*>""", re.IGNORECASE)
_HTML_PICTURE = re.compile(r"""<img\s[^<>]*?src=["']?([^\s"'<>]+)[^<>]*>""", re.IGNORECASE)
_LONG_ENTITY = re.compile(r"&#\d{8,}")
_BBCODE_LINK = re.compile(r"""\[i?url=["']?([^\[\]\s"']+)["']?\](?:\[[biu]\])?([^\[\n]*)""", re.IGNORECASE)
_BBCODE_PICTURE = re.compile(r"\[img[^\[\]]*\]\s*([^\[\]\s]+)", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]*)\]\(<?((?:https?:|/)[^()<>\s]*)")
_QUOTING = re.compile(r"^[\s>]+")


def without_markup(text: str) -> list[str]:
    """An item starts with a dash, and bars divide a table's cells. Escaped characters stay escaped."""
    text = _ESCAPED.sub(_look_alike, "\n".join(without_html(text).splitlines()))
    text = _without_bbcode(_LINK.sub(r"\1", _PICTURE.sub("", text)))
    text = _BREAK_IN_A_CELL.sub("; ", text)
    text = _EMPHASIS.sub(r"\2", _DOUBLE_MARKS.sub("", text))
    text = text.replace(JOINER, "").replace("\N{ZERO WIDTH SPACE}", "")
    return [_QUOTING.sub("", line).strip() for line in text.split("\n")]


def without_html(text: str) -> str:
    """As BBCode, if it is HTML. A lone break is more likely one inside a Markdown table's cell."""
    if not _CLOSING_HTML.search(text):
        return text
    text = _HTML_LINK.sub(r"[url=\1]", _HTML_PICTURE.sub(r"[img]\1[/img]", text))
    return html.unescape(_LONG_ENTITY.sub("", _HTML_TAG.sub(_as_bbcode, text)))


def _as_bbcode(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name in ("br", "hr") or name[1:].isdigit():
        return "\n"
    return f"[{tag[1]}{name}]" if name in _BLOCKS | _ITEMS | _CELLS else "[/url]" if name == "a" else ""


def addresses(text: str) -> list[tuple[str, str]]:
    """The words and address of each link, and of each picture, that `without_markup` leaves out."""
    text = without_html(text)
    found = [(words, url) for url, words in _BBCODE_LINK.findall(text)]
    found += _MARKDOWN_LINK.findall(text)
    found += [("", url) for url in _BBCODE_PICTURE.findall(text)]
    return [(unescaped(" ".join(without_markup(words))).strip(), url) for words, url in found]


def unescaped(text: str) -> str:
    """For a value, once no bar or bracket in it can be taken for markup."""
    for original, look_alike in LOOK_ALIKES.items():
        text = text.replace(look_alike, original)
    return text


def _look_alike(escaped: re.Match[str]) -> str:
    return LOOK_ALIKES.get(escaped[1], escaped[1])


def _without_bbcode(text: str) -> str:
    """Forums invent tags, so whatever is closed is one. Other brackets are words, as in `Wren [the Red]`."""
    parser = bbcode.Parser(install_defaults=False)
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)}
    for name in closed | _OFTEN_UNCLOSED | _ITEMS | _CELLS:
        parser.add_simple_formatter(name, "")
    lines, in_row, just_broken = [""], False, False
    for kind, name, _, source in parser.tokenize(text):
        opens = kind == parser.TOKEN_TAG_START
        if kind == parser.TOKEN_NEWLINE:
            if not (in_row or just_broken):
                lines.append("")
            lines[-1] += " " if in_row else ""
            just_broken = False
        elif kind == parser.TOKEN_DATA or (opens and " " in source and "=" not in source):
            lines[-1] += source
            just_broken = just_broken and not source.strip()
        elif name in _CELLS and opens:
            lines[-1] += "|"
        elif name in _BLOCKS | _ITEMS:
            if lines[-1].strip():
                lines.append("")
            lines[-1] = "- " if opens and name in _ITEMS else ""
            in_row, just_broken = opens and name == "tr", True
    return "\n".join(lines)
