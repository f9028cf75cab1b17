import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbpsite.appearance.markup import as_html, as_words
from tests.characters.cast import make_character, make_entry


def tidy(text):
    return re.sub(r' rel="[^"]*"', "", as_html(text)).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[B]Wren[/B] [the Red]\nof [i]Ash[/i]", "<strong>Wren</strong> [the Red]<br>of <em>Ash</em>"),
        ("**Wren** [the Red]\nof _Ash_", "<p><strong>Wren</strong> [the Red]<br>of <em>Ash</em></p>"),
        ("[list]\n[*]Axe\n[*]Bow\n[/list]\nEnd", "<ul><li>Axe</li><li>Bow</li></ul>End"),
        ("[list=1][*]Axe[/list]", "<ol><li>Axe</li></ol>"),
        ("- Axe\n- Bow", "<ul><li>Axe</li><li>Bow</li></ul>"),
        ("[color=red][glow=x]Hot[/glow][/color]", "Hot"),
        ("[center]Hi[/center]", '<div class="centred">Hi</div>'),
        ('[quote="Ash"]No[/quote]', "<blockquote><cite>Ash</cite>No</blockquote>"),
        ("[spoiler=Past]Exile[/spoiler]", "<details><summary>Past</summary>Exile</details>"),
        ("[code][b]x[/b][/code]", "<pre>[b]x[/b]</pre>"),
        ("[url=https://a.example/?x=1&y=2]Home[/url]", '<a href="https://a.example/?x=1&amp;y=2">Home</a>'),
        ("[url]https://a.example/[/url]", '<a href="https://a.example/">https://a.example/</a>'),
        (
            "[img]https://a.example/p.png[/img]",
            '<a href="https://a.example/p.png">https://a.example/p.png</a>',
        ),
        ("![Wren](https://a.example/p.png)", '<p><a href="https://a.example/p.png">Wren</a></p>'),
        ("[url=javascript:alert(1)]Go[/url]", "<a>Go</a>"),
        ("    1 < 2 & <b>3</b>", "<p>1 &lt; 2 &amp; &lt;b&gt;3&lt;/b&gt;</p>"),
        ("Deals 2d6*2+1d4*3", "<p>Deals 2d6×2+1d4×3</p>"),
        ("[Note]: kept", "<p>[Note]: kept</p>"),
        ("[b]Open[/b][/div][i]on[/i]", "<strong>Open</strong><em>on</em>"),
    ],
)
def test_a_description_reads_as_it_did_on_the_forum(text, html):
    assert tidy(text) == html


def test_a_preview_has_only_the_words():
    assert (
        as_words("[center][b]Salt & steel[/b][/center]Join\nus[list][*]now[*]here[/list]")
        == "Salt & steel Join us now here"
    )


PIECES = [
    *("[b]", "[/b]", "[url=", "[/url]", "[img]", "[/img]", "[quote=", "[/quote]", "[list]", "[/list]", "[*]"),
    *(
        "[spoiler=",
        "[/spoiler]",
        "[align=",
        "[/align]",
        "[code]",
        "[/code]",
        "]",
        '"',
        "'",
        "\n",
        "# ",
        "|-|",
    ),
    *(
        "![x](",
        "[x](",
        ")",
        "javascript:x",
        "https://a.example/",
        "//a.example",
        " onload=x",
        "<script>",
        "`",
    ),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_description_runs_styles_or_loads_anything(text):
    class Check(HTMLParser):
        def handle_starttag(self, tag, attrs):
            assert tag not in {"script", "img", "style", "iframe"}
            assert set(dict(attrs)) <= {"href", "rel", "class", "role"}
            assert dict(attrs).get("href", "https:").startswith("https:")

    Check().feed(as_html(text))


def test_characters_communities_and_catalog_entries_are_formatted(client, community, player, gm):
    community.description = "[b]Bold[/b]"
    community.save()
    entry = make_entry(gm, name="Salve", text="**Bold**", targets="self", healing=[{"amount": "5"}])
    for page in (community, make_character(player, gm=gm, description="[b]Bold[/b]"), entry):
        assert "<strong>Bold</strong>" in client.get(page.get_absolute_url()).text


def test_a_few_bars_cannot_ask_for_a_vast_table():
    text = "|a" * 3000 + "\n" + "|-" * 3000 + "\n" + "a\n" * 4000
    assert len(as_html(text)) < 3 * len(text)
