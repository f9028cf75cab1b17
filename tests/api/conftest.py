"""The battles' cast, and a bot for any member."""

import pytest
from django.test import Client
from django.utils import timezone

from pbpsite.api import services
from pbpsite.communities.ids import new_id
from tests.battles.conftest import duel, exchange, faces, hunt, make_duel, mira, ogre, vex

__all__ = ["duel", "exchange", "faces", "hunt", "make_duel", "mira", "ogre", "vex"]


class Bot:
    def __init__(self, member):
        self.token = services.issue_token(member, new_id(), timezone.now())
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path):
        return self.client.get(f"/api/v1/{path}")

    def post(self, path, body=None, /, **values):
        return self.client.post(f"/api/v1/{path}", values if body is None else body, "application/json")

    def act(self, room, fighter, action, args=None, **values):
        move = {"fighter": fighter, "action": action, "args": args, "based_on": room.battle.head}
        return self.post(f"battles/{room.id}/act/", move | {"key": new_id()} | values)


def fault(response):
    error = response.json()["error"]
    return response.status_code, error["code"], *(each["field"] for each in error["fields"])


@pytest.fixture
def bot(player):
    return Bot(player)
