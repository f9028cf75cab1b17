import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pbpsite.posts import DIALECTS, Bold, Italic, Link, LinkedImage, escape, render

URL = "https://dice.example/r/abc"
ROLL = [Bold("Slash"), " 2d20kh1+5: 17, 3 = ", Bold("22"), " - ", Link(URL, "view roll")]
BADGE = [LinkedImage(URL, f"{URL}.png", "roll")]
TYPED = st.text(st.sampled_from("[]()<>*_`~\\!#-+=.:&;1a \n\t\u00a0") | st.characters(), max_size=12)


@pytest.mark.parametrize(
    ("dialect", "line", "expected"),
    [
        ("bbcode", ROLL, f"[b]Slash[/b] 2d20kh1+5: 17, 3 = [b]22[/b] - [url={URL}]view roll[/url]"),
        ("markdown", ROLL, f"**Slash** 2d20kh1+5: 17, 3 = **22** - [view roll]({URL})"),
        ("plain", ROLL, f"Slash 2d20kh1+5: 17, 3 = 22 - view roll: {URL}"),
        ("bbcode", BADGE, f"[url={URL}][img]{URL}.png[/img][/url]"),
        ("markdown", BADGE, f"[![roll]({URL}.png)]({URL})"),
        ("plain", BADGE, f"roll: {URL}"),
        ("markdown", [Italic("so "), Bold(""), "be it"], "*so* be it"),
        ("bbcode", [Bold("HP"), "(4)"], "[b]HP[/b]\u2060(4)\u2060"),
        ("plain", [Link(URL, "see"), "more"], f"see: {URL} more"),
        ("plain", ["Orc 8", ") w", Bold("ww"), ".x"], "Orc 8\u2060) www\u2060.\u2060x"),
        ("markdown", [Link(f"{URL}) [x]", "see")], f"[see]({URL}%29%20%5Bx%5D)"),
    ],
)
def test_a_line_is_printed_as_forums_need_it(dialect, line, expected):
    assert render([line], dialect) == expected


def test_markdown_keeps_lines_apart_and_paragraphs_further():
    text = render([[], ["a"], ["b"], [], [""], ["c"], []], "markdown")
    assert MarkdownIt().render(text) == "<p>a<br />\nb</p>\n<p>c</p>\n"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Zoe\u0308 of 9.5 HP", "Zoë of 9.5 HP"),
        ("a\r\nb\0\u202e\ue000\ud800c", "a bc"),
        ("[b]<i>*_`~^|\\x", "⟦b⟧‹i›∗ˍˋ∼ˆ∣∖x"),
        ("hi @all", "hi (at)all"),
        ("a :D ;) &lt #x: y", "a :|D ;|) &|lt #|x: y"),
        ("http://a.com/me", "http:|//|a.|com/|me"),
        ("a 8) (TM) ?? -- b", "a 8|) (|TM) ?|? -|- b"),
        ("Def: (10 + 8) || x", "Def: (10 + 8|) ∣∣ x"),
        ("d20+-3 uses 2/3 or 1/10, HP 15/20", "d20+|-3 uses 2/|3 or 1/|10, HP 15/20"),
        ("👩\u200d🚀 مهر\u200cناز", "👩\u200d🚀 مهر\u200cناز"),
        ("ad\u200dmin \u200d🚀\u200d", "admin 🚀"),
        ("- item!", "|- item!|"),
        ("12. item", "|12. item"),
    ],
)
def test_typed_text_is_made_harmless(typed, expected):
    assert escape(typed) == expected.replace("|", "\u2060")


@given(TYPED, TYPED, TYPED, st.sampled_from(["markdown", "plain"]))
def test_a_markdown_parser_finds_only_our_own_markup(first, name, last, dialect):
    text = render([["a"], [first, Bold(f"{name}x{name}"), last]], dialect)
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(text)
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    marks = [token.type for token in tokens[1].children if token.type != "text"]
    assert marks == (["hardbreak", "strong_open", "strong_close"] if dialect == "markdown" else ["softbreak"])


@given(TYPED, st.sampled_from(list(DIALECTS)))
def test_typed_text_never_makes_a_tag_a_mention_or_a_new_line(typed, dialect):
    text = render([[typed, Italic(typed)]], dialect)
    for mark in ("<i>", "</i>") if dialect == "html" else ("[i]", "[/i]"):
        text = text.replace(mark, "")
    assert not set(text) & set("[]<>@\r\n")
