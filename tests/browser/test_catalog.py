from playwright.sync_api import expect

from characters.models import CatalogEntry
from tests.browser.conftest import PHONE, assert_accessible
from tests.characters.cast import ability, use_system


def test_a_special_is_built_from_blocks_and_read_back_in_plain_words(open_page, community, gm):
    use_system(community, "suhuba")
    page = open_page(gm, PHONE)
    page.goto("/c/arena/catalog/new/")
    page.get_by_label("Name", exact=True).fill("Whirling Leaves")
    page.get_by_label("Cooldown in turns").fill("2")
    page.get_by_label("a weapon attack").check()
    page.get_by_role("button", name="Add damage").click()
    page.locator("#id_damage").get_by_label("Amount").fill("3")
    page.get_by_role("button", name="Add stat change").click()
    change = page.locator("#id_stat_changes")
    change.get_by_label("Stat", exact=True).select_option("speed")
    change.get_by_label("Change", exact=True).fill("2")
    change.get_by_label("Turns", exact=True).fill("3")
    change.get_by_label("The user", exact=True).check()
    expect(page.locator("#summary")).to_contain_text("On a hit, the target takes 3 more damage.")
    expect(page.locator(".strip")).to_contain_text("+2 for 3 turns")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Whirling Leaves is in the catalog")).to_be_visible()
    assert CatalogEntry.objects.get().ability == ability(
        community,
        name="Whirling Leaves",
        turns_blocked=2,
        attack="weapon",
        damage=[{"amount": "3"}],
        stat_changes=[{"stat": "speed", "by": 2, "turns": 3, "on": "self"}],
    )
