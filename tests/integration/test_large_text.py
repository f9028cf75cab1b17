"""On a phone with text set to twice its size, no page scrolls sideways or breaks a short word."""

import pytest

from pbpsite.rules import systems
from tests.browser.test_every_page import every_page, pages_of_system

BROKEN_WORDS = r"""() => {
  if (getComputedStyle(document.body).fontSize !== "32px") throw new Error("The text is not large");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), broken = [];
  while (texts.nextNode()) {
    for (const { 1: word, index } of texts.currentNode.data.matchAll(/(?<!\S)([A-Za-z]{2,9})[.,:]?(?!\S)/g)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""


def faults_of(page):
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    found = page.evaluate(BROKEN_WORDS)
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    return [f"{page.url}: {found}"] if found else []


def test_every_page_fits(open_page):
    assert [fault for page in every_page(open_page) for fault in faults_of(page)] == []


@pytest.mark.parametrize("key", [system.key for system in systems.registered()])
def test_every_systems_room_and_sheet_fit(key, open_page, community, gm, player):
    pages = pages_of_system(key, open_page, community, gm, player)
    assert [fault for page in pages for fault in faults_of(page)] == []
