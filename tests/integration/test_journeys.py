"""Whole journeys, as an owner, a player and a GM make them."""

import re

from playwright.sync_api import expect

from battles.models import Battle
from battles.services.seats import Pick
from pbpsite.accounts.services import setup_path
from tests.battles.room import begin
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, play, press, submit, unfolded
from tests.characters.cast import make_character, make_npc
from tests.conftest import PASSWORD

IN_JOINING_ORDER = {"order": "agreed"}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_up(page, name, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").first.fill(PASSWORD)
    press(page, button)


def duel(player, rival, gm=None):
    pair = [Pick(make_character(player, "Vex"), "A"), Pick(make_character(rival, "Mira"), "B")]
    return begin(player, *pair, gm=gm, settings=IN_JOINING_ORDER)


def test_from_an_empty_site_to_a_knockout_whose_roll_verifies(open_page):
    owner = open_page()
    owner.goto(setup_path())
    sign_up(owner, "Olive", "Create account")
    owner.goto("/")
    follow(owner, "Set up your forum")
    follow(owner, "Ezarion")
    owner.get_by_label("Name", exact=True).fill("Arena")
    unfolded(owner.get_by_label("Base HP")).fill("1")
    press(owner, "Create community")
    follow(owner, "Invite players")
    press(owner, "Make an invitation link")
    owner.get_by_role("button", name="Copy").click()
    invitation = owner.evaluate("navigator.clipboard.readText()")

    players = {"Vex": open_page(device=PHONE), "Mira": open_page()}
    for (character, page), name in zip(players.items(), ("Ash", "Birch"), strict=True):
        page.goto(invitation)
        sign_up(page, name, "Create account and join")
        follow(page, "New character")
        page.get_by_label("Name").fill(character)
        page.get_by_label("Strength").fill("2")
        press(page, "Save and submit")
        follow(owner, "GM desk")
        follow(owner, character)
        press(owner, "Approve")

    ash, birch = players.values()
    ash.goto("/c/arena/")
    follow(ash, "Start a battle")
    ash.get_by_label("Challenge", exact=True).select_option(label="Birch")
    press(ash, "Open the battle")
    birch.goto("/")
    follow(birch, "Vex against Birch")
    press(birch, "Accept and fight as Mira")
    expect(ash.locator("#room")).to_be_visible(timeout=15_000)

    # Each has 1 HP, so the first attack that lands ends it.
    while waiting := Battle.objects.get().read_state().waiting:
        page = players[waiting[0]]
        page.reload()
        submit(page)
    expect(page.locator(".prompt")).to_contain_text("Won by")
    assert_accessible(page)
    permalink = re.findall(r"\[url=([^\]]+)\]view roll", copy_post(page))[-1]

    visitor = open_page()
    visitor.goto(permalink)
    expect(visitor.locator("[data-verdict=verified]")).to_be_visible()
    expect(visitor.get_by_role("region", name="Result")).to_contain_text("knocked out")


def test_from_waiting_on_you_to_a_copied_post_in_three_clicks(open_page, player, rival):
    duel(player, rival)
    page = open_page(player, PHONE)
    page.goto("/")
    follow(page, "The Bridge")
    expect(page.locator("#forecast")).to_contain_text("to hit")
    submit(page)
    expect(page.get_by_text("Your browser confirms that this roll used its half")).to_be_visible()
    assert "]view roll[/url]" in copy_post(page)


def test_from_an_invitation_to_a_first_permalink_in_two_forms(open_page, community, owner):
    page = open_page(device=PHONE)
    page.goto(community.invitations.create(created_by=owner).get_absolute_url())
    sign_up(page, "Rowan", "Create account and join")
    follow(page, "Roll dice")
    page.get_by_label("Dice", exact=True).fill("1d20")
    press(page, "Roll")
    expect(page).to_have_url(re.compile(r"/r/\w+$"))


def test_the_core_loop_works_by_keyboard_without_javascript(open_page, player, rival):
    room = duel(player, rival)
    page = open_page(player, java_script_enabled=False)
    page.goto(room.url)
    page.get_by_role("button", name="Show the odds first").press("Enter")
    expect(page.locator("#forecast")).to_contain_text("47.5% to hit")
    page.locator("#action button.primary").press("Enter")
    page.get_by_text("Show the text").press("Enter")
    expect(page.get_by_label("The text as BBCode")).to_have_value(re.compile("view roll"))


def test_the_room_updates_by_itself_and_keeps_a_half_filled_form(open_page, player, rival, gm):
    room = duel(player, rival)
    mine, theirs = open_page(player), open_page(rival, PHONE)
    theirs.goto(room.url)
    mine.goto(room.url)
    rule = choose(mine, "Propose a house rule").get_by_role("textbox")
    rule.fill("No biting")
    room.power(gm, "set:Mira", value="pool:hp", to=7)
    expect(mine.locator("#fighters")).to_contain_text("7 / 20", timeout=15_000)
    expect(mine.locator("#action [name=based_on]")).to_have_value("1")
    expect(rule).to_have_value("No biting")
    expect(rule).to_be_focused()
    play(mine, "Pass")
    expect(theirs.locator("#action h2")).to_be_visible(timeout=15_000)
    expect(theirs.locator("#announcer")).to_contain_text("Waiting for Mira")


def test_a_gms_day(open_page, player, rival, gm):
    room = duel(player, rival, gm)
    make_npc(gm, "Wolf")
    page, applicant = open_page(gm, color_scheme="dark"), open_page(rival)
    applicant.goto("/c/arena/characters/new/")
    applicant.get_by_label("Name").fill("Tam")
    press(applicant, "Save and submit")

    def record(reason):
        page.get_by_label("Reason").fill(reason)
        press(page, "Put it on the record")

    page.goto("/desk/")
    follow(page, "Tam")
    press(page, "Approve")

    page.goto(room.url)
    follow(page, "GM tools")
    follow(page, "Add a fighter")
    page.get_by_label("Side B, with Mira").check()
    press(page, "Add Wolf")
    room.play(player, "Vex", "melee", targets=["Mira"])

    follow(page, "GM tools")
    follow(page, "Undo")
    record("Meant the wolf")
    expect(page.get_by_text("Void: undone by entry 3")).to_be_visible()

    follow(page, "GM tools")
    follow(page, "Play for them")
    page.get_by_label("Wolf").check()
    page.get_by_label("Reason").fill("Ash is away")
    submit(page)
    expect(page.locator("#log")).to_contain_text("Played for them")

    follow(page, "GM tools")
    follow(page, "End with a result")
    page.get_by_label("A draw").check()
    record("The bridge gives way")
    expect(page.locator(".prompt")).to_have_text("A draw.")
    follow(page, "Replay")
    follow(page, "Later")
