import re
from itertools import product

from django.conf import settings
from hypothesis import example, given
from hypothesis import settings as tries
from hypothesis import strategies as st

from pbpsite.appearance.themes import Theme, palette
from tests.appearance.pictures import upload
from tests.rolls.making import make_roll

GROUNDS = ("page", "surface", "sunken", "input", "accent-soft")
TINTS = ("good-soft", "bad-soft", "warn-soft", "info-soft")
# WCAG 2.2 AA: 4.5 for text, and 3 for the edge of a control.
NEEDED = [
    *product(("ink", "muted", "accent"), GROUNDS + TINTS, [4.5]),
    *product(("good", "bad", "warn", "info"), GROUNDS, [4.5]),
    *product(("on-deep", "on-deep-muted", "bright"), ("deep", "deep-raised"), [4.5]),
    *product(("edge", "focus"), ("page", "surface", "input"), [3]),
    ("on-fill", "fill", 4.5),
    ("ink", "line", 4.5),
    ("on-deep", "die", 4.5),
]
SITE_CSS = (settings.ASSETS_DIR / "static/css/site.css").read_text()
ROOTS = re.findall(r":root {[^}]*}", SITE_CSS)
LIGHT, DARK = (dict(re.findall(r"--([\w-]+): (#\w{6});", root)) for root in ROOTS)
colours = st.binary(min_size=3, max_size=3).map(lambda parts: f"#{parts.hex()}")
CHOICES = {"accent_colour": "#0A7CFF", "backdrop_colour": "#103020", "headings": "modern"}
PAGE = "/c/arena/settings/appearance/"


def contrast(*pair):
    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@tries(max_examples=200)
@given(colours, colours)
@example("#ffffff", "#ffffff")
@example("#000000", "#000000")
@example("#ffff00", "#0000ff")
@example("#0000ff", "#ffff00")
def test_any_two_colours_give_readable_themes(accent, backdrop):
    for site, dark in ((LIGHT, False), (LIGHT | DARK, True)):
        theme = site | palette(Theme(accent, backdrop), dark=dark)
        assert [(text, on) for text, on, least in NEEDED if contrast(theme[text], theme[on]) < least] == []
        # At worst a banner is white. site.css dims it to 55%, and lets 30% of that through.
        for deep in ("deep", "deep-raised"):
            dimmed = bytes(round(0.7 * part + 0.3 * 0.55 * 255) for part in bytes.fromhex(theme[deep][1:]))
            for text in ("on-deep", "on-deep-muted", "bright"):
                assert contrast(theme[text], f"#{dimmed.hex()}") >= 4.5


def test_an_owner_gives_the_community_its_look(client, owner_client, community):
    assert 'type="url"' not in owner_client.get(PAGE).text  # or the browser would refuse this address
    sent = CHOICES | {"forum_url": "forum.example/board", "logo": upload(), "banner": upload()}
    assert owner_client.post(PAGE, sent).status_code == 302
    community.refresh_from_db()
    page = client.get("/c/arena/characters/").text
    assert 'href="https://forum.example/board"' in page
    assert f"/p/{community.logo}/" in page
    assert f"/p/{community.banner}/" in page
    stylesheet = client.get(re.search(r'href="(/themes/[^"]+)"', page)[1])
    assert stylesheet["Content-Type"] == "text/css"
    assert "prefers-color-scheme: dark" in stylesheet.text
    assert "/themes/" not in client.get("/").text


def test_a_picture_stays_until_it_is_removed(owner_client, community):
    owner_client.post(PAGE, CHOICES | {"logo": upload(), "banner": upload()})
    owner_client.post(PAGE, CHOICES | {"remove_logo": "on"})
    community.refresh_from_db()
    assert (community.logo, [community.banner]) == ("", [each.pk for each in community.pictures.all()])


def test_what_is_no_colour_or_web_address_is_refused(owner_client):
    sent = CHOICES | {"accent_colour": "red;}", "forum_url": "ftp://forum.example/"}
    assert set(owner_client.post(PAGE, sent).context["form"].errors) == {"accent_colour", "forum_url"}


def test_a_rolls_page_follows_the_communitys_colours(client, owner_client, owner):
    page = make_roll(owner).get_absolute_url()
    assert "/themes/" not in client.get(page).text
    owner_client.post(PAGE, CHOICES)
    assert "/themes/0a7cff-103020-modern.css" in client.get(page).text
