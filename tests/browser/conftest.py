"""Chromium against a live server. A script error or a breach of the content policy fails the test."""

import os
import re
import shutil
from typing import Any

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

from tests.conftest import signed_in_client

PHONE: dict[str, Any] = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
RUN_AXE = """async (rules) => {
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
  return violations.map(({ help, nodes }) => `${help}: ${nodes[0].html}`);
}"""


def chromium_path() -> str | None:
    return os.environ.get("PBP_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


@pytest.fixture(scope="package")
def browser():
    if not (path := chromium_path()):
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, live_server, settings, site_key):
    """Open a browser of its own, signed in as a user or member if one is given. `page.goto` takes paths."""
    settings.SITE_URL = live_server.url
    contexts, errors = [], []

    def note(message):
        # Chromium also logs every 4xx reply and a proxy's 502, which a test may well be asking for.
        if message.type == "error" and not re.search("status of (4|502)", message.text):
            errors.append(message.text)

    def open_(who=None, device=DESKTOP, **options):
        context = browser.new_context(
            base_url=live_server.url, permissions=["clipboard-read", "clipboard-write"], **device | options
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        if who:
            cookie = signed_in_client(who).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])
        return context.new_page()

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(open_page):
    return open_page(device=PHONE)


@pytest.fixture
def desktop(open_page):
    return open_page()


def faults_of(page):
    """Whatever axe finds in either theme, and sideways scrolling. Only contrast depends on the theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for theme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=theme)
        found += [f"{page.url}, {theme}: {fault}" for fault in page.evaluate(RUN_AXE, rules)]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append(f"{page.url} scrolls sideways")
    return found


def assert_accessible(page):
    assert faults_of(page) == []
