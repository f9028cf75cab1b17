"""The requests that members, visitors and bots send to a seeded site."""

import secrets
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.db.models import Max
from django.test.client import BOUNDARY, MULTIPART_CONTENT, Client, encode_multipart
from django.utils import timezone

from battles.loaded import LoadedBattle
from battles.models import Battle
from battles.rolls.models import Roll
from battles.services import moves
from battles.services.log.entry_context import EntryContext
from pbpsite.accounts.models import User
from pbpsite.api import services
from pbpsite.communities.models import Member
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Command
from scripts.bench import seeding
from scripts.bench.calls import Call
from tests.look.posting import post_data

CSRF = "a" * 32


class Visits:
    """Made for one site, and used while that site's database is the current one."""

    def __init__(self) -> None:
        self.chance = Random(0)  # noqa: S311
        self.owner = (
            Member.objects.owners().select_related("user", "community").get(community__slug=seeding.MAIN)
        )
        self.players = list(self.owner.community.members.exclude(pk=self.owner.pk).named())
        self.rolls = Roll.objects.rolled().count()
        self._sessions: dict[int, dict[str, str]] = {}
        self._tokens: dict[int, dict[str, str]] = {}

    def battle(self, title: str, system: str = seeding.MAIN) -> Battle:
        return Battle.objects.get(title=title, system_key=system)

    def codes(self, wanted: int) -> list[str]:
        """Of rolls picked at random from all that there are."""
        last = Roll.objects.aggregate(last=Max("pk"))["last"]
        picked = self.chance.choices(range(1, last + 1), k=2 * wanted + 50)
        found = Roll.objects.rolled().only("code").in_bulk(picked)
        return [str(found[pk].code) for pk in picked if pk in found][:wanted]

    def signed_in(self, member: Member) -> dict[str, str]:
        if member.user_id not in self._sessions:
            client = Client()
            client.force_login(User.objects.get(pk=member.user_id))
            cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF}"
            self._sessions[member.user_id] = {"Cookie": cookie, "X-CSRFToken": CSRF}
        return self._sessions[member.user_id]

    def bot(self, member: Member) -> dict[str, str]:
        if member.pk not in self._tokens:
            token = services.issue_token(member, secrets.token_hex(4), timezone.now())
            self._tokens[member.pk] = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return self._tokens[member.pk]

    def post(self, member: Member, path: str, values: dict[str, Any], status: int = 302) -> Call:
        return Call(path, self.signed_in(member), urlencode(post_data(values), doseq=True), status)

    def paste(self, path: str, text: str) -> Call:
        headers = self.signed_in(self.owner) | {"Content-Type": MULTIPART_CONTENT}
        return Call(path, headers, encode_multipart(BOUNDARY, {"text": text}).decode())

    def free_roll(self) -> Call:
        values = {
            "expression": "1d20+5",
            "label": "Perception",
            "key": secrets.token_hex(8),
            "nonce": _nonce(),
        }
        return self.post(self.chance.choice(self.players), f"/c/{seeding.MAIN}/roll/", values)

    def room_to_act(self, battle: Battle) -> Call:
        return Call(battle.get_absolute_url(), self.signed_in(self.awaited(battle)), holds=b'name="form_key"')

    def awaited(self, battle: Battle) -> Member:
        state = battle.read_state()
        fighter = state[state.waiting[0]]
        return battle.seats.get(name=fighter.owner or fighter.name).member

    def form(self, battle: Battle, member: Member, command: Command) -> Call:
        """A move's action form, as a browser would send it."""
        _, offer, arguments = engine.understand(battle.system, battle.read_state(), command)
        query = urlencode({"as": command.by, "do": offer.id})
        return self.post(member, f"/b/{battle.pk}/act/?{query}", arguments | self.ticket(battle))

    def ticket(self, battle: Battle) -> dict[str, Any]:
        return {"based_on": battle.head, "form_key": secrets.token_hex(8), "nonce": _nonce()}

    def bot_move(self, battle: Battle, endpoint: str, status: int) -> Call:
        member, command = self.next_move(battle)
        body: dict[str, Any] = {"fighter": command.by, "action": command.do, "args": _given(battle, command)}
        if endpoint == "act":
            body |= {"based_on": battle.head, "key": secrets.token_hex(8)}
        return Call(f"/api/v1/battles/{battle.pk}/{endpoint}/", self.bot(member), stored.dumps(body), status)

    def moved(self, battle: Battle) -> Battle:
        """After one more move, so that no server has any of its room in a cache."""
        member, command = self.next_move(battle)
        moves.act(LoadedBattle(battle), command, battle.head, EntryContext(member), timezone.now())
        return Battle.objects.get(pk=battle.pk)

    def next_move(self, battle: Battle) -> tuple[Member, Command]:
        if not (move := seeding.next_move(battle, self.chance)):
            raise RuntimeError(f"{battle} has no move left to time.")
        return move


def _given(battle: Battle, command: Command) -> dict[str, Any]:
    return engine.understand(battle.system, battle.read_state(), command)[2]


def _nonce() -> str:
    return secrets.token_hex(16)
