"""Playing in a room as a person does."""

from playwright.sync_api import expect

CLOSED_FOLDS = "xpath=ancestor::details[not(@open)]"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfolded(element):
    """Opens the folds round it, outermost first, as a reader would."""
    for _ in range(element.locator(CLOSED_FOLDS).count()):
        element.locator(CLOSED_FOLDS).first.locator("> summary").click()
    return element


def choose(page, label):
    """Pick an action from the list, and give its form."""
    if page.locator("#action h2").all_inner_texts() != [label]:
        page.locator(".offers a", has=page.get_by_text(label, exact=True)).click()
        expect(page.locator("#action h2")).to_have_text(label)
        expect(page.locator(".htmx-settling, .htmx-request")).to_have_count(0)
    return page.locator("#action")


def submit(page):
    """Send the action's form, and wait for the room that comes back."""
    key = page.locator("#action [name=form_key]").input_value()
    page.locator("#action button.primary").click()
    expect(page.locator(f"[value='{key}']")).to_have_count(0)


def play(page, label):
    choose(page, label)
    submit(page)


def copy_post(page):
    page.get_by_role("button", name="Copy post").click()
    return page.evaluate("navigator.clipboard.readText()").replace("\N{WORD JOINER}", "")
