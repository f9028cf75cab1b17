"""The long walks use the same Chromium as the quick browser tests."""

from tests.browser.conftest import browser, desktop, open_page, phone

__all__ = ["browser", "desktop", "open_page", "phone"]
