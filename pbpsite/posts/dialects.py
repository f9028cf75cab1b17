"""Prints lines in a forum's dialect. Unless a style asks for more, only what every forum understands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote

from pbpsite.posts.escaping import JOINER, escape
from pbpsite.posts.lines import Bold, Box, Italic, Line, Link, LinkedImage, Span
from pbpsite.posts.style import USUAL, Style


@dataclass(frozen=True, slots=True)
class Dialect:
    label: str
    bold: str
    italic: str
    link: str
    image: str
    quote: str
    spoiler: str
    colour: str = "{text}"
    line_break: str = "\n"
    marks: bool = True
    gap: str = "\n\n"
    encode: Callable[[str], str] = str


_DIALECTS = {
    "bbcode": Dialect(
        "BBCode",
        bold="[b]{}[/b]",
        italic="[i]{}[/i]",
        link="[url={url}]{text}[/url]",
        image="[url={url}][img]{image}[/img][/url]",
        quote="[quote]{text}[/quote]",
        spoiler="[spoiler]{text}[/spoiler]",
        colour="[color={colour}]{text}[/color]",
    ),
    "markdown": Dialect(
        "Markdown",
        bold="**{}**",
        italic="*{}*",
        link="[{text}]({url})",
        image="[![{text}]({image})]({url})",
        quote="> {text}",  # The lines after the first belong to it as well.
        spoiler='[details="{title}"]\n{text}\n[/details]',  # Discourse's: Markdown has none of its own.
        line_break="  \n",  # Without the spaces, Markdown runs the lines together.
    ),
    "plain": Dialect(
        "Plain text",
        bold="{}",
        italic="{}",
        link="{text}: {url}",
        image="{text}: {url}",
        quote="{title}:\n{text}",
        spoiler="{title}:\n{text}",
        marks=False,
    ),
    "html": Dialect(
        "HTML",
        bold="<b>{}</b>",
        italic="<i>{}</i>",
        link='<a href="{url}">{text}</a>',
        image='<a href="{url}"><img src="{image}" alt="{text}"></a>',
        quote="<blockquote>{text}</blockquote>",
        spoiler="<details><summary>{title}</summary>{text}</details>",
        colour='<font color="{colour}">{text}</font>',  # Sanitisers strip a style attribute more often.
        # On one line, as many boards also turn each new line into a break.
        line_break="<br>",
        gap="<br><br>",
        encode=lambda text: text.replace("&", "&amp;").replace('"', "&quot;"),  # `escape` swaps < and >
    ),
}
DIALECTS = {key: dialect.label for key, dialect in _DIALECTS.items()}
_RISKY_SEAMS = {"](", "![", "**", "8)"}  # Where two spans would make a link, an image, a mark or a smiley.


def render(lines: Iterable[Line], dialect: str, style: Style = USUAL) -> str:
    """The post as text to paste. An empty line is a gap between paragraphs."""
    plain = _DIALECTS[dialect]

    def coloured(mark: str, colour: str) -> str:
        return plain.colour.format(colour=colour, text=mark) if colour else mark

    bold, italic = coloured(plain.bold, style.bold_colour), coloured(plain.italic, style.working_colour)
    return _paragraphs(lines, replace(plain, bold=bold, italic=italic))


def _paragraphs(lines: Iterable[Line], dialect: Dialect) -> str:
    texts = (_line(line, dialect) for line in lines)
    return dialect.gap.join(
        dialect.line_break.join(block) for filled, block in groupby(texts, bool) if filled
    )


def render_each(lines: Sequence[Line], own: str, style: Style = USUAL) -> dict[str, str]:
    """HTML only for a community whose own dialect it is, since most boards show its tags as text."""
    return {key: render(lines, key, style) for key in DIALECTS if key != "html" or key == own}


def gap(dialect: str) -> str:
    """What goes between two posts."""
    return _DIALECTS[dialect].gap


def _line(line: Line, dialect: Dialect) -> str:
    text = ""
    after_address = False
    for span in _merged(line, dialect):
        piece = _span(span, dialect)
        if piece.startswith(JOINER + " ") and text.strip():
            piece = piece[1:]  # Only the start of a line can open a list.
        if after_address and not piece.startswith(" "):
            text += " "
        elif text[-1:] + piece[:1] in _RISKY_SEAMS:
            text += JOINER
        text += piece
        after_address = not dialect.marks and isinstance(span, Link | LinkedImage)
    return text.strip()  # Markdown makes an indented line a block of code.


def _merged(line: Line, dialect: Dialect) -> Iterator[Span]:
    """Joins neighbouring text, since two harmless halves can make a smiley or an address."""
    spans = (span.text if not dialect.marks and isinstance(span, Bold | Italic) else span for span in line)
    for kind, run in groupby(spans, type):
        if kind in (Bold, Italic) or issubclass(kind, str):
            text = "".join(span.text if isinstance(span, Bold | Italic) else str(span) for span in run)
            yield Bold(text) if kind is Bold else Italic(text) if kind is Italic else text
        else:
            yield from run


def _span(span: Span, dialect: Dialect) -> str:
    match span:
        case str():
            return dialect.encode(escape(span))
        case Bold():
            return _marked(dialect.encode(escape(span.text)), dialect.bold)
        case Italic():
            return _marked(dialect.encode(escape(span.text)), dialect.italic)
        case Box():
            box = dialect.quote if span.kind == "quote" else dialect.spoiler
            return box.format(title=dialect.encode(escape(span.title)), text=_paragraphs(span.lines, dialect))
        case Link():
            return dialect.link.format(url=_address(span.url), text=dialect.encode(escape(span.text)))
        case LinkedImage():
            return dialect.image.format(
                url=_address(span.url), image=_address(span.image), text=dialect.encode(escape(span.text))
            )


def _marked(text: str, template: str) -> str:
    """Markdown ignores a mark that has a space just inside it, so spaces go outside."""
    core = text.strip()
    if not core:
        return text
    # It also ignores one that lies between punctuation and a letter.
    before = "" if core[0].isalnum() or core[0] == JOINER else JOINER
    after = "" if core[-1].isalnum() or core[-1] == JOINER else JOINER
    return text.replace(core, template.format(before + core + after), 1)


@lru_cache(maxsize=64)
def _address(url: str) -> str:
    return quote(url, safe=":/?#&=%+,;")
