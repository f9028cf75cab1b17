"""Marked secrets reach nobody who may not see them, by any way out of the site."""

import gzip
import logging
import re
from collections import defaultdict
from datetime import timedelta

import pytest
from django.core import mail
from django.core.cache import caches
from django.utils import timezone

from battles.rolls.models import Stream
from pbpsite.appearance import lettering
from pbpsite.notifications import discord
from pbpsite.notifications.models import Delivery
from pbpsite.notifications.services import delivery
from tests.battles.room import run_clock_to
from tests.promises.addresses import ADDRESSES, ADMINISTRATOR, GMS, INSIDERS, MEMBERS, NOBODY, PLAYER
from tests.promises.world import ORDERED_LUCK, ROLES

NUMBER = r"(?<![\w./#-])(?<!\d,)(?:{})(?![\w-]|,\d)"  # not part of an id, a time or a chart's coordinates

# Ways to the same secrets that the table of addresses does not take.
SIDE_DOORS = [
    *(f"/r/{{{roll}}}{end}" for roll in ("sealed", "battle_roll") for end in ("", ".json", "/manage/")),
    *("/r/{sealed}.png", "/r/{sealed}/card.png", "/r/{battle_roll}.png", "/r/{battle_roll}/card.png"),
    *("/r/{after_sealed}", "/r/{after_sealed}.json"),
    *(
        "/c/arena/rolls/?text=sealed",
        "/c/arena/rolls/export.csv?text=sealed",
        "/c/arena/rolls/?character={npc}",
    ),
    *("/c/arena/characters/?q=draft", "/c/arena/characters/?retired", "/c/arena/catalog/?q=elixir"),
    *("/c/arena/characters/new/?copy={npc}", "/c/arena/characters/new/?copy={draft}"),
    *("/c/arena/characters/new/?copy={sheet}", "/c/elsewhere/characters/new/?copy={sheet}"),
    *("/c/arena/catalog/new/?copy={secret_entry}", "/c/elsewhere/catalog/new/?copy={entry}"),
    *("/c/arena/roll/?character={npc}", "/c/elsewhere/roll/?character={sheet}", "/c/arena/members/?former"),
    *("/s/{npc}/history/", "/s/{npc}/v/1/", "/s/{draft}/v/1/", "/b/{battle}/0/", "/b/{battle}/3/"),
    *("/b/{battle}?as=Ogre", "/b/{battle}?as=InsideVex", "/b/{battle}/odds/?as=Ogre"),
    *("/b/{battle}/orders/", "/b/{battle}/tools/power/?do=set:Ogre", "/b/{battle}/join/?character={npc}"),
    *(
        "/b/{battle}/tools/give/?to=Ogre",
        "/b/{battle}/2/challenge/",
        "/b/{battle}/transcript/plain/",
        "/api/v1/characters/?mine=1",
    ),
]
# Whoever is handed one of these links may read what it leads to, but for a seal or hidden stats.
HANDED_OUT = ("/r/{battle_roll}", "/join/", "{confirm}", "{unsubscribe}")


def secrets(world, private=False):
    """Each secret's mark, and who may see it."""
    pending = Stream.objects.values_list("secret", flat=True)
    marks = {
        "a sealed roll": (r"SealedLabel|7700[0-2]\d(?!\w)(?<!\w{7})", GMS),
        "hidden stats": (NUMBER.format("717|307|419|634|555"), GMS),
        "an NPC's notes": ("NpcNotes", GMS),
        "a secret catalog entry": ("SecretElixir", GMS),
        "an invitation": (world.parts["invitation"], GMS),
        "a draft": ("DraftName|DraftStory", INSIDERS),
        "an unapproved edit": ("UnapprovedEdit", INSIDERS),
        "a proposed catalog entry": ("ProposedTonic", INSIDERS),
        "an application": ("ApplicationAnswer", INSIDERS),
        "standing orders": (NUMBER.format(ORDERED_LUCK), PLAYER),
        "withheld text": ("WithheldInsult", ADMINISTRATOR),
        "a pending secret": ("|".join(pending), NOBODY),
        "the webhook": ("hookSECRET", NOBODY),
        "an API token": ("|".join(world.tokens.values()), NOBODY),
        "a password's hash": (r"md5\$", NOBODY),
        **{f"{role}'s address": (rf"(?<!\w){user.email}", {role}) for role, user in world.users.items()},
    }
    if private:
        marks["the community's contents"] = (r"Inside[A-Z]", MEMBERS)
    return {name: (re.compile(mark), audience) for name, (mark, audience) in marks.items()}


def text_of(response):
    body = response.getvalue()
    body = gzip.decompress(body) if response.get("Content-Encoding") == "gzip" else body
    shown = "" if response.get("Content-Type", "").startswith("image/") else body.decode()
    # The way to the sign-in page only repeats the address that was asked for.
    headers = [each for each in response.headers.values() if not each.startswith("/account/sign-in/?next=")]
    return "\n".join([*headers, shown])


@pytest.fixture
def lettered(monkeypatch):
    """The words that are drawn into pictures. Each picture is drawn once, and then served to everybody."""
    drawn, write = [], lettering.Pen.write
    caches["rolls"].clear()
    caches["cards"].clear()
    monkeypatch.setattr(lettering.Pen, "write", lambda *args: drawn.append(args[3]) or write(*args))
    return drawn


def read_everything(world):
    """The most trusted go first, so that every cache is warm with what they saw."""
    paths = [each.path for each in ADDRESSES if each.get is not None and "/help/" not in each.path]
    for role in ROLES:
        for path in [*paths, *SIDE_DOORS]:
            yield role, path, text_of(world.ask(role, "GET", path.format(**world.parts)))
        for part in ("room", "panel"):
            headers = {"HX-Request": "true", "HX-Target": part}
            yield role, f"the {part}", text_of(world.ask(role, "GET", world.room.url, headers=headers))
        pasted = "text=http://testserver/r/{sealed} http://testserver/r/{battle_roll}".format(**world.parts)
        yield role, "a checked post", text_of(world.ask(role, "POST", "/c/arena/roll/check/", pasted))


def leaks(marks, text, role=None):
    return [name for name, (mark, audience) in marks.items() if role not in audience and mark.search(text)]


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_no_reply_picture_or_log_line_holds_a_secret(world, private, lettered, caplog):
    if private:
        world.make_private()
    caplog.set_level(logging.INFO)
    marks, seen, found = secrets(world, private), defaultdict(set), []
    for role, path, text in read_everything(world):
        for name, (mark, audience) in marks.items():
            if match := mark.search(text):
                seen[name].add(role)
                by_link = path.startswith(HANDED_OUT) and re.search("contents|invitation|rival's", name)
                if role not in audience and not by_link:
                    context = text[max(0, match.start() - 40) : match.end() + 20]
                    found.append(f"{path} gives {role} {name}: {context!r}")
    assert not found, "\n".join(found)
    # The marks are real: whoever may see one, did.
    assert [name for name, (_, audience) in marks.items() if audience and not seen[name]] == []
    assert "LinkedLabel" in " ".join(lettered)
    assert leaks(secrets(world), " ".join(lettered)) == []
    assert leaks(marks, caplog.text) == []


def test_no_email_discord_message_or_failure_to_send_one_holds_a_secret(world, monkeypatch, caplog):
    posted = []

    def refuse(address, text, link):
        posted.append(f"{text} {link}")
        raise discord.Refused("Discord answered 400")

    monkeypatch.setattr(discord, "post", refuse)
    monkeypatch.setattr(delivery, "BATCH", 1000)
    later = timezone.now() + timedelta(days=2)
    run_clock_to(later)
    world.room.power(world.gm, "set:Ogre", value="base:strength", to=419)
    world.room.power(world.gm, "end", winner="B")
    delivery.send_mail(later)
    delivery.send_announcements(later)
    marks, role_of = secrets(world), {user.email: role for role, user in world.users.items()}
    assert not Delivery.objects.exclude(user=None).exists()
    assert {"gm", "player"} <= {role_of[each.to[0]] for each in mail.outbox}
    for each in mail.outbox:
        assert leaks(marks, f"{each.subject} {each.body}", role_of[each.to[0]]) == []
    assert "InsideHunt is over" in " ".join(posted)
    assert leaks(marks, " ".join(posted)) == []
    assert "Could not send" in caplog.text
    assert leaks(secrets(world, private=True), caplog.text) == []
