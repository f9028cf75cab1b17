"""From a tap on Confirm to the drawn result, on a slow phone with a slow connection."""

from collections.abc import Iterator
from http.cookies import SimpleCookie
from statistics import median

import pytest
from playwright.sync_api import Browser, sync_playwright

from battles.models import Battle
from scripts.bench import seeding
from scripts.bench.visits import Visits
from scripts.drills import require
from tests.browser.conftest import PHONE, chromium_path

HEADING = ["Milliseconds from Confirm to the drawn result", "Median", "Slowest", "Round trips", "Goal"]
LATENCY, SLOWER, ALLOWED = 150, 4, 100  # milliseconds, times, milliseconds
WARM_UP = 4  # moves, so that both workers have probably loaded the templates
READING = 1000  # milliseconds in which the odds arrive
CHOOSE = """() => {
  const menu = document.querySelector("select#act-targets");
  if (menu) menu.selectedIndex = menu.length - 1;
  else document.querySelector("#act-targets:not(:has(:checked)) input:enabled")?.click();
}"""
# A task that is queued in a frame's callback runs once that frame has been painted.
STOPWATCH = """() => {
  window.drawn = new Promise((report) => addEventListener("click", ({ timeStamp: tapped }) => {
    const room = document.getElementById("room");
    const trips = () => performance.getEntriesByType("resource")
      .filter(({ name, startTime }) => startTime >= tapped && !name.includes("/news/"))
      .map(({ responseStatus }) => responseStatus);
    const stop = () => report([performance.now() - tapped, trips()]);
    const stopNext = () => scheduler.postTask(stop, { priority: "user-blocking" });
    document.addEventListener("htmx:afterSettle", () => room.isConnected || requestAnimationFrame(stopNext));
  }, { capture: true }));
}"""


def rows(port: int, visits: Visits, repeats: int) -> Iterator[list[str]]:
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for name, title in (("A duel", seeding.LONG), ("Twenty fighters", seeding.CROWD)):
            moves = [_move(browser, port, visits, visits.battle(title)) for _ in range(WARM_UP + repeats)]
            times, trips = zip(*moves[WARM_UP:], strict=True)
            goal = f"{LATENCY + ALLOWED}" + ("" if median(times) <= LATENCY + ALLOWED else ", **missed**")
            yield [name, f"{median(times):.0f}", f"{max(times):.0f}", f"{max(trips)}", goal]


def _move(browser: Browser, port: int, visits: Visits, battle: Battle) -> tuple[float, int]:
    """Whoever is awaited opens the room, and confirms its first action as the form stands."""
    site = f"http://127.0.0.1:{port}"
    cookies = SimpleCookie(visits.signed_in(visits.awaited(battle))["Cookie"])
    with browser.new_context(base_url=site, **PHONE) as context:
        context.add_cookies(
            [{"name": key, "value": each.value, "url": site} for key, each in cookies.items()]
        )
        page = context.new_page()
        page.goto(battle.get_absolute_url(), wait_until="networkidle")
        page.evaluate(CHOOSE)
        page.wait_for_timeout(READING)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        tools.send("Network.emulateNetworkConditions", {"latency": LATENCY, **unlimited})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.evaluate(STOPWATCH)
        page.tap("#action .confirm button")
        milliseconds, statuses = page.evaluate("drawn")
    require(set(statuses) == {200}, f"Confirm was answered with {statuses}")
    return milliseconds, len(statuses)
