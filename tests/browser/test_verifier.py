import json

from playwright.sync_api import expect

from tests.rolls.forgeries import forgeries
from tests.rolls.making import make_roll

LINE = "[data-verify-chosen]"


def verdict_on(page, receipt):
    page.locator(LINE).evaluate("(line) => delete line.dataset.verdict")
    page.get_by_label("Or paste its text").fill(json.dumps(receipt))
    return page.locator(f"{LINE}[data-verdict]").get_attribute("data-verdict")


def test_the_browser_refuses_every_forgery(desktop, player, client, site_key):
    receipt = client.get(f"/r/{make_roll(player, '1d20 桜').code}.json").json()
    desktop.goto("/verify/")
    assert verdict_on(desktop, receipt) == "verified"
    assert verdict_on(desktop, receipt | {"body": None}) == "sealed"
    for name, forged in forgeries(receipt, site_key.seed):
        assert verdict_on(desktop, forged) == "failed", name


def test_an_uploaded_receipt_is_checked_by_the_site_and_the_browser(desktop, player, client):
    receipt = client.get(f"/r/{make_roll(player, '1000d1000000').code}.json").content
    desktop.goto("/verify/")
    desktop.set_input_files(
        "[type=file]", {"name": "r.json", "mimeType": "application/json", "buffer": receipt}
    )
    desktop.get_by_role("button", name="Verify").click()
    expect(desktop.get_by_text("Verified: every check holds")).to_be_visible()
    expect(desktop.locator("[data-verify-sent]")).to_have_attribute("data-verdict", "verified")


def test_a_permalink_refuses_another_rolls_receipt(desktop, player, client):
    shown, other = make_roll(player), client.get(f"/r/{make_roll(player).code}.json").json()
    desktop.route(f"**/r/{shown.code}.json", lambda route: route.fulfill(json=other))
    desktop.goto(shown.get_absolute_url())
    expect(desktop.locator("[data-verify-roll]")).to_contain_text("for another roll")


def test_a_browser_without_cryptography_says_so(desktop, player):
    desktop.add_init_script("Object.defineProperty(crypto, 'subtle', {value: undefined})")
    desktop.goto(make_roll(player).get_absolute_url())
    expect(desktop.locator("[data-verify-roll]")).to_contain_text("cannot repeat the checks")
