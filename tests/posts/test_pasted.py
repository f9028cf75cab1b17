import pytest

from pbpsite.posts import DIALECTS, Bold, Link, read_back, render
from pbpsite.posts.pasted import with_addresses

URL = "https://dice.example/r/abc"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_our_own_post_reads_back_as_it_was_typed(dialect):
    text = read_back(
        with_addresses(
            render([[Bold("[Zoë]_@home!"), " 5d10>=7 = ", Bold("-2"), " ", Link(URL, "see")]], dialect)
        )
    )
    assert text.startswith("[Zoë]_@home! 5d10>=7 = -2 see")
    assert text.endswith(f" {URL}")


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        (f'[QUOTE="Ash"]= [B]2[/B]2 [URL="{URL}"][i]see[/i][/URL][/QUOTE]', f"= 22 see {URL}"),
        (f"[url]{URL}[/url]and", f"{URL} and"),
        (f"[url={URL}][img]{URL}.png[/img][/url]", f"{URL} {URL}.png"),
        (f"> = **22** \\- [see]({URL})  \r\n> next", f"= 22 - see {URL}\nnext"),
        (f"[![roll]({URL}.png)]({URL})", f"roll {URL}.png {URL}"),
    ],
)
def test_markup_goes_and_addresses_stay(pasted, expected):
    assert read_back(pasted) == expected
