import json

from django.utils import timezone
from playwright.sync_api import expect

from battles.rolls.services.free_rolls import roll_freely
from pbpsite.dice.notation import parse
from tests.characters.cast import make_character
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


def test_fudge_dice_are_told_as_they_count(desktop, player):
    desktop.goto(make_roll(player, "3dF", [1, 2, 3], sides=3).get_absolute_url())
    expect(desktop.locator("[data-verify-roll]")).to_contain_text("the same faces: -1, 0, 1")


def test_the_browser_checks_the_stats_that_a_roll_names(desktop, player):
    notation, wren = parse("1d6+Str-Wit", names={"Str": 3, "Wit": -1}), make_character(player, "Wren")
    desktop.goto(roll_freely(player, notation, timezone.now(), character=wren).roll.get_absolute_url())
    expect(desktop.locator("[data-verify-roll]")).to_have_attribute("data-verdict", "verified")


def test_a_log_larger_than_a_form_may_be_is_packed_and_checked(desktop, player, client, tmp_path):
    make_roll(player)
    (tmp_path / "log.json").write_bytes(
        client.get("/c/arena/rolls/export.json").getvalue() + b" " * 20 * 2**20
    )
    desktop.goto("/verify/")
    desktop.set_input_files("[type=file]", tmp_path / "log.json")
    desktop.get_by_role("button", name="Verify").click()
    expect(desktop.get_by_text("Verified: every check holds")).to_be_visible()
