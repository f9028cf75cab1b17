from playwright.sync_api import expect

from battles.rolls.models import Roll
from tests.browser.conftest import PHONE, assert_accessible
from tests.characters.cast import make_character
from tests.rolls.making import ROLLER, body_of, make_roll


def roll(page, text):
    page.get_by_label("Dice", exact=True).fill(text)
    page.get_by_role("button", name="Roll", exact=True).click()
    page.wait_for_url("**/r/*")


def test_a_player_rolls_and_copies_a_post_on_a_phone(open_page, player):
    make_character(player, "Wren")
    page = open_page(player, PHONE)
    page.goto(ROLLER)
    page.get_by_label("Character").select_option(label="Wren")
    page.get_by_label("Dice", exact=True).fill("4d6k3")
    expect(page.locator("#reading")).to_contain_text("Understood as 4d6kh3")
    expect(page.locator("#reading rect")).to_have_count(16)
    assert_accessible(page)
    roll(page, "4d6k3 Strength")
    expect(page.get_by_text("Your browser confirms that this roll used its half")).to_be_visible()
    expect(page.locator("[data-verdict=verified]")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Copy for your post").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("[b]Wren: Strength[/b] 4d6kh3: ")
    assert copied.endswith(f"[url={page.url}]view roll[/url]")


def test_a_roll_that_came_in_between_is_explained(open_page, player):
    page = open_page(player)
    page.goto(ROLLER)
    make_roll(player)
    roll(page, "1d20")
    expect(page.locator("[data-confirm-roll]")).to_contain_text("went to number 1 of your rolls")


def test_a_nonce_that_was_swapped_is_noticed(open_page, player):
    page = open_page(player)
    page.goto(ROLLER)
    page.evaluate(
        "document.addEventListener('submit', (e) => (e.target.elements.nonce.value = '0'.repeat(32)))"
    )
    roll(page, "1d20")
    expect(page.locator("[data-confirm-roll]")).to_contain_text("This tab had no part in this roll")


def test_rolling_works_without_javascript(open_page, player):
    page = open_page(player, java_script_enabled=False)
    page.goto(ROLLER)
    roll(page, "1d20")
    assert body_of(Roll.objects.rolled().get())["nonce"] == ""
    assert "without a nonce" in page.content()


def test_an_htmx_form_carries_a_nonce_too(open_page, player):
    page = open_page(player)
    page.goto(f"{ROLLER}?expression=1d20")
    page.locator("form.card").evaluate(
        """(form) => {
            form.setAttribute("hx-post", form.action);
            form.setAttribute("hx-select", "[data-confirm-roll]");
            htmx.process(form);
        }"""
    )
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_text("Your browser confirms that this roll used its half")).to_be_visible()
    assert "/r/" not in page.url


def test_the_seal_stays_ticked_when_a_stat_roll_is_picked(open_page, gm):
    make_character(gm, "Wren")
    page = open_page(gm, PHONE)
    page.goto(ROLLER)
    page.get_by_label("Seal this roll").check()
    page.get_by_label("Dice", exact=True).fill("3d4")
    page.locator("[name=pick]").first.click()
    page.wait_for_url("**/roll/?*")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("1d20")
    page.get_by_label("Dice", exact=True).fill("2d6+Str vs 7")
    expect(page.locator("#reading")).to_contain_text("[Str")
    page.get_by_label("Dice", exact=True).press("Enter")
    expect(page.get_by_text("Only GMs can see this.")).to_be_visible()
    expect(page.get_by_text("of the sheet: Str")).to_be_visible()


def test_a_thread_copied_from_a_forums_page_keeps_its_links(open_page, player, gm):
    page = open_page(gm)
    true, edited = make_roll(player, "1d20 Climb", [4]), make_roll(player, "1d20 Swim", [5])
    post = '<b>Ash: {}</b> 1d20: {} = <b style="color: red">{}</b> - <a href="{}">view roll</a>'
    first, second = post.format("Climb", 4, 4, true.permalink), post.format("Swim", 5, 15, edited.permalink)
    page.set_content(f"<div>{first}</div><blockquote>{first}</blockquote><p>HP: 40 - 7 = 33<br>{second}</p>")
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+C")
    page.goto(f"{ROLLER}check/")
    page.get_by_label("A post or a whole thread").press("Control+V")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_contain_text("2 rolls cited. 1 needs a look.")
    expect(page.get_by_text("The post says 15, but the roll was 5.")).to_be_visible()
    assert_accessible(page)
