"""Runs inside a restored site: opens what it holds, and plays its unfinished battles on."""

import json

from django.test import Client
from django.utils import timezone

from battles.models import Battle, Status
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from characters.models import CatalogEntry, Character
from pbpsite.accounts.models import User
from pbpsite.dice.proof.verification import verify
from pbpsite.site.demo import play_on


def main():
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username="demo-gm"))

    def get(address):
        response = client.get(address)
        assert response.status_code == 200, address
        return response.getvalue()

    for thing in [*Character.objects.all(), *CatalogEntry.objects.all(), *Roll.objects.rolled()]:
        get(thing.get_absolute_url())
    for entry in CatalogEntry.objects.all():
        assert b"Version 1" in get(f"{entry.get_absolute_url()}/history/")
    finished, played_on = set(), set()
    for battle in Battle.objects.all():
        room, head = battle.get_absolute_url(), battle.head
        for page in ("", "/0/", f"/{head}/", "/transcript/bbcode/"):
            get(room + page)
        if battle.status == Status.OVER:
            finished.add(battle.system_key)
        elif play_on(battle, 3, timezone.now()).head > head:
            played_on.add(battle.system_key)
        assert verify(get(f"{room}.json"), public_keys()).verdict == "verified", room
    print(json.dumps({"finished": sorted(finished), "played on": sorted(played_on)}))
