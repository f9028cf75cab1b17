from tests.appearance.pictures import upload
from tests.browser.conftest import PHONE, assert_accessible
from tests.characters.cast import make_character

FILE = {"name": "me.png", "mimeType": "image/png", "buffer": upload(colour="white").read()}


def test_an_owner_dresses_the_community_and_copies_a_card(open_page, owner):
    wren, page = make_character(owner, "Wren"), open_page(owner, PHONE)
    page.goto("/c/arena/settings/")
    page.get_by_role("link", name="Appearance").click()
    page.get_by_label("Logo").set_input_files(FILE)
    page.get_by_label("Banner").set_input_files(FILE)
    page.get_by_label("Accent colour").fill("#ffff00")
    page.get_by_label("Backdrop colour").fill("#0000ff")
    page.get_by_label("Your forum’s address").fill("https://forum.example/")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("This is how it looks now").wait_for()
    assert_accessible(page)

    page.goto(wren.get_absolute_url())
    page.get_by_role("link", name="Portrait").click()
    page.get_by_label("Picture").set_input_files(FILE)
    page.get_by_role("button", name="Use this picture").click()
    page.get_by_text("For your forum").click()
    page.get_by_role("button", name="Copy card").click()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/s/{wren.pk}.png[/img][/url]")
    assert (
        page.locator("img.portrait").evaluate("image => image.decode().then(() => image.naturalWidth)") == 40
    )
    assert_accessible(page)
