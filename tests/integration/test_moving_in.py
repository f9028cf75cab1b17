"""A forum moves in, and makes its posts its own."""

from random import Random

from playwright.sync_api import expect

from battles.services import forum
from characters.models import Character
from pbpsite.posts.style import Style
from tests.battles.room import stage
from tests.battles.test_every_post import play
from tests.browser.conftest import PHONE, assert_accessible

NAMES = [
    f"{first} {last}"
    for first in ("Zoë", "Bo", "Cai", "Dov", "Eir", "Fen")
    for last in ["Ash", "Oak", "Elm", "Yew", "Fir"]
]
PROFILE = """[center][size=150][b]{name}[/b][/size][/center]
[img]https://example.org/{n}.png[/img]
[b]Name:[/b] {name}
[b]Age:[/b] {n}7
[b]Pronouns:[/b] they/them
[b]Height:[/b] 5'7"
[b]Likes:[/b] rain, old maps
[b]Theme song:[/b] [url=https://example.org/song/{n}]Night Road[/url]

[b]Personality[/b]
Quiet until asked about boats.

[b]History:[/b] Born by the river in year {n}.
Left at sixteen, and never wrote home.

[i]The tide keeps no promises.[/i]

"""
SAID = [
    "they/them",
    "5'7\"",
    "rain, old maps",
    "Night Road",
    "Quiet until asked about boats.",
    "Left at sixteen, and never wrote home.",
    "The tide keeps no promises.",
]


def test_thirty_members_move_in_with_six_clicks_and_no_line_lost(open_page, owner, community):
    rows = [
        "Name;Player;Level;Str;Faction",
        *(f"{name};player{n};{1 + n % 4};2;Crows" for n, name in enumerate(NAMES)),
    ]
    page = open_page(owner)
    page.goto("/c/arena/characters/")
    page.get_by_role("link", name="Import").click()  # 1
    file = {"name": "members.csv", "mimeType": "text/csv", "buffer": "\r\n".join(rows).encode("cp1252")}
    page.get_by_label("A spreadsheet").set_input_files(file)  # 2
    page.get_by_label("Sheets from your forum").fill(  # 3
        "".join(PROFILE.format(name=name, n=n) for n, name in enumerate(NAMES))
    )
    page.get_by_role("button", name="Preview").click()  # 4
    expect(page.get_by_text("30 characters found")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import 30 characters").click()  # 5
    page.get_by_role("button", name="Copy all links").click()  # 6
    expect(page.locator(".copied")).to_be_visible()
    links = dict(line.split(": ") for line in page.evaluate("navigator.clipboard.readText()").splitlines())
    assert len(links) == len(NAMES)
    for n, name in enumerate(NAMES):
        sheet = Character.objects.get(name=name).approved
        kept = "\n".join(sheet.profile.values())
        own = [f"{n}7", f"https://example.org/{n}.png", f"https://example.org/song/{n})", f"in year {n}."]
        assert [line for line in [*SAID, *own, "Crows"] if line not in kept] == [], sheet.profile
        assert sheet.profile["personality"] == "Quiet until asked about boats."
        assert sheet.sheet["level"] == 1 + n % 4

    phone = open_page(device=PHONE)
    phone.goto(links["Zoë Oak (player1)"])
    phone.locator("[name=username]").fill("player1")
    phone.locator("[name=password]").fill("a long and odd phrase")
    phone.get_by_role("button", name="Create account and claim").click()
    expect(phone.get_by_text("Played by player1")).to_be_visible()
    assert_accessible(phone)
    phone = open_page(owner, PHONE)
    for url in ("settings/profiles/", "characters/claims/"):
        phone.goto(f"/c/arena/{url}")
        assert_accessible(phone)


def test_a_styles_preview_follows_what_is_typed(open_page, owner):
    page = open_page(owner)
    page.goto("/c/arena/settings/posts/")
    assert_accessible(page)
    page.get_by_label("Heading", exact=False).first.fill("{fighter}, round {round}")
    page.get_by_label("Colour of the heading").fill("#aa3322")
    page.get_by_label("Together in a spoiler").check()
    expect(page.locator("#sample details")).to_be_visible()
    expect(page.locator("#sample b").first).to_have_css("color", "rgb(170, 51, 34)")


def test_a_story_is_copied_above_the_numbers_and_outlives_its_tab(open_page, community, gm, player, rival):
    forum.set_style(community, Style(story=True), "bbcode")
    room = stage(community.system.demo().battles[0], gm, [player, rival])
    mover = next(each for each in play(room, community.system, gm, Random(1)) if each != gm)
    first = open_page(mover, PHONE)
    first.goto(room.battle.entries.filter(poster=mover).latest("number").get_absolute_url())
    first.get_by_label("Your story").fill("[i]She swung.[/i]")
    page = first.context.new_page()
    first.close()
    page.goto(room.battle.get_absolute_url())
    page.evaluate("document.querySelector('#own-post').open = true")
    expect(page.get_by_label("Your story")).to_have_value("[i]She swung.[/i]")
    page.get_by_role("button", name="Copy post").click()
    page.wait_for_function("async () => (await navigator.clipboard.readText()) !== ''")
    assert page.evaluate("navigator.clipboard.readText()").startswith("[i]She swung.[/i]\n\n")
    page.reload()
    assert page.locator("#story").input_value() == "[i]She swung.[/i]"
