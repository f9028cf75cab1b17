"""The rule builder with its scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, assert_accessible
from tests.characters.cast import use_system

HOME = "/c/arena/rules/draft/"


@pytest.fixture
def page(open_page, community, owner):
    use_system(community, "skirmish")
    return open_page(owner, PHONE)


def test_a_formula_is_completed_and_read_as_it_is_typed(page):
    page.goto(f"{HOME}edit/actions/strike/steps/_new/?kind=damage")
    box = page.get_by_label("Damage", exact=True)
    box.fill("2 * gua")
    page.get_by_role("button", name="target.Guard").click()
    expect(box).to_have_value("2 * target.Guard")
    expect(page.locator(".reading").first).to_contain_text("= 26")
    assert_accessible(page)


def test_moving_a_step_keeps_what_was_typed_beside_it(page):
    page.goto(f"{HOME}edit/actions/blast/")
    page.get_by_label("Name", exact=True).fill("Inferno")
    page.get_by_label("Move Step 1 down").click()
    expect(page.locator(".parts > li").first).to_contain_text("call it Difficulty")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Inferno", exact=True)).to_be_visible()


def test_odds_and_automatic_fights_come_by_themselves(page, monkeypatch):
    monkeypatch.setattr("pbpsite.rulesets.builder.bench.BATTLES", 3)
    monkeypatch.setattr("pbpsite.rulesets.simulations.SECONDS", 0.0001)
    page.goto(f"{HOME}bench/")
    expect(page.locator(".chances").first).to_contain_text("to hit", timeout=15_000)
    page.get_by_role("button", name="See who would win").click()
    expect(page.locator("figcaption")).to_contain_text("From 3 fights", timeout=15_000)
    assert_accessible(page)
