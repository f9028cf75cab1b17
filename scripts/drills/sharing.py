"""Every process of every app server sees the same site."""

import secrets
import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.models import AtDeadline, Battle, Kind, Wait
from pbpsite.accounts.forms import GUESSES
from pbpsite.accounts.models import User
from pbpsite.notifications.models import Notice
from pbpsite.ops.jobs import PAUSE_SECONDS
from scripts.drills import Failed, require
from scripts.drills.browser import Browser, Reply
from scripts.drills.servers import Site, wait_until
from scripts.drills.troupe import ROLLER, Troupe

SIGN_IN, ACCOUNT = "/account/sign-in/", "/account/"
LOOKS = 8  # at each server, so as to reach both of its workers
LABEL, REASON = "Something rude", "Rolled out of turn"


def no_stale_pages(site: Site, troupe: Troupe) -> str:
    player, rival = troupe.players[:2]
    first, last = site.ports[0], site.ports[-1]
    permalink = _submit(player.browser, first, ROLLER, "expression", expression="1d20", label=LABEL).location
    room = troupe.duel(player, rival).get_absolute_url()
    _submit(player.browser, first, room, "form_key")
    attack = Battle.objects.latest("active_at").entries.get(kind=Kind.MOVE)
    line = attack.read_words().lines[0].text

    def manage(port: int, address: str, action: str) -> None:
        reply = _submit(troupe.gm_browser, port, f"{address}/manage/", "", action=action, reason=REASON)
        require(reply.status == 302, f"{action} got status {reply.status}")

    _require_shown(site, {permalink: LABEL, f"{permalink}.json": LABEL, room: line}, shown=True)
    badges = {reply.body for reply in _everywhere(site, f"{permalink}.png")}
    manage(first, permalink, "void")
    _require_shown(site, {permalink: REASON}, shown=True)
    manage(last, permalink, "withhold")
    manage(last, attack.roll.get_absolute_url() if attack.roll else "", "withhold")
    _require_shown(site, {permalink: LABEL, f"{permalink}.json": LABEL, room: line}, shown=False)
    require(
        badges.isdisjoint(each.body for each in _everywhere(site, f"{permalink}.png")), "a badge is stale"
    )
    return "after a void and a withheld label: no stale page, receipt, badge or room"


def sessions_and_keys(site: Site, troupe: Troupe) -> str:
    first, second = site.ports
    browser, password = Browser(), secrets.token_urlsafe()
    User.objects.create_user("Traveller", password)
    _submit(browser, first, SIGN_IN, "password", username="Traveller", password=password)
    page, thief = browser.get(second, ACCOUNT), Browser(dict(browser.cookies))
    require(page.status == 200, "a sign-in on one server is unknown to the other")
    if form := page.form("csrfmiddlewaretoken"):
        form.action = "/account/sign-out/"
        browser.send(second, form)
    require(thief.get(first, ACCOUNT).status == 302, "a sign-out on one server is unknown to the other")
    require(
        len({reply.body for reply in _everywhere(site, "/keys.json")}) == 1, "the servers list different keys"
    )
    return "a sign-in or a sign-out on one server holds on the other, and both list the same keys"


def rate_limits(site: Site, troupe: Troupe) -> str:
    """Neither server sees more than about half of the guesses."""
    guess = {"username": "Nobody", "password": "a guess"}
    replies = [
        _submit(Browser(), site.ports[number % 2], SIGN_IN, "password", **guess)
        for number in range(GUESSES.times + 2)
    ]
    refused = ["Too many" in reply.text for reply in replies]
    require(refused == [False] * GUESSES.times + [True] * 2, f"guesses were refused so: {refused}")
    return f"{GUESSES.times} wrong passwords shared between the servers reach the limit on both"


def deadlines(site: Site, troupe: Troupe) -> str:
    player, rival = troupe.players[:2]
    battles = [troupe.duel(player, rival, deadline_hours=1, at_deadline=AtDeadline.SKIP) for _ in range(5)]
    due = timezone.now() + timedelta(seconds=0.5)
    Wait.objects.filter(battle__in=battles).update(
        read_at=due, time_left=timedelta(0), due_at=due, check_at=due
    )
    with transaction.atomic():
        # Held until both servers have found the deadlines due, so that they really race.
        list(Battle.objects.select_for_update().filter(pk__in=[battle.pk for battle in battles]))
        time.sleep(PAUSE_SECONDS + 1)
    wait_until(lambda: not Wait.objects.to_check(due).exists(), "the deadlines")
    time.sleep(1)  # for the loser of the race to do its worst
    for battle in battles:
        told = Notice.objects.filter(url=battle.get_absolute_url(), text__contains="overdue").count()
        played = battle.entries.filter(kind=Kind.DEADLINE).count()
        require((played, told) == (1, 1), f"a deadline made {played} entries and {told} notices")
    return f"{len(battles)} deadlines that both servers found due happened once each"


def _submit(browser: Browser, port: int, path: str, holding: str, /, **typed: str) -> Reply:
    form = browser.get(port, path).form(holding or "csrfmiddlewaretoken")
    if form is None:
        raise Failed(f"{path} has no such form")
    return browser.send(port, form, **typed)


def _everywhere(site: Site, path: str) -> list[Reply]:
    replies = [Browser().get(port, path) for port in site.ports * LOOKS]
    require(all(reply.status == 200 for reply in replies), f"{path} does not open")
    return replies


def _require_shown(site: Site, texts: dict[str, str], *, shown: bool) -> None:
    for path, text in texts.items():
        held = all((text in reply.text) == shown for reply in _everywhere(site, path))
        require(held, f"{path} {'lacks' if shown else 'still shows'} “{text}”")
