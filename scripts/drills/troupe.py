"""Fifty players in pairs, each pair with several duels under way."""

from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.test import Client
from django.utils import timezone

from battles.models import Battle
from battles.services import lobby
from battles.services.automatic import instructions
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from characters.models import Character
from characters.services.ready_made import ready_made
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Member, Role
from scripts.drills.browser import Browser

CLIENTS = 50
ROLLER = "/c/drills/roll/"
# One is felled in a few blows, so that battles also end under load.
SHEETS = ({"level": 1, "strength": 2, "resolve": 2}, {"level": 5, "strength": 10, "resolve": 10})


@dataclass
class Player:
    member: Member
    character: Character
    browser: Browser
    rooms: list[str] = field(default_factory=list)


class Troupe:
    @transaction.atomic
    def __init__(self, battles_each: int) -> None:
        self.community = Community.objects.create(
            slug="drills", name="Drills", system_key="ezarion", public=True
        )
        self.gm = self._member("GM", Role.OWNER)
        self.gm_browser = _signed_in(self.gm)
        self.players = [self._player(number) for number in range(CLIENTS)]
        for pair, (one, other) in enumerate(zip(self.players[::2], self.players[1::2], strict=True)):
            for turn in range(battles_each):
                # With orders, one request takes both players' streams, and in the other order next door.
                battle = self.duel(*((other, one) if turn % 2 else (one, other)), orders=pair % 4 != 0)
                one.rooms.append(battle.get_absolute_url())
                other.rooms.append(battle.get_absolute_url())

    def duel(self, first: Player, second: Player, *, orders: bool = False, **timing: Any) -> Battle:
        now = timezone.now()
        battle = lobby.open_battle(
            first.member, lobby.Terms("Duel", {"order": "agreed"}, True, **timing), now
        )
        for player, side in ((first, "A"), (second, "B")):
            lobby.join(battle, Pick(player.character, side), "0", EntryContext(player.member), now)
        lobby.start(battle, EntryContext(first.member), now)
        for player in (first, second) if orders else ():
            instructions.set_orders(battle, player.member, player.character.name, {"defence": "dodge"}, now)
        return battle

    def _player(self, number: int) -> Player:
        member, sheet = self._member(f"Player {number}", Role.PLAYER), SHEETS[number % 10 != 9]
        character = ready_made(member, f"Fighter {number}", sheet, timezone.now(), gm=self.gm)
        return Player(member, character, _signed_in(member))

    def _member(self, name: str, role: Role) -> Member:
        return Member.objects.create(community=self.community, user=User.objects.create_user(name), role=role)


def _signed_in(member: Member) -> Browser:
    """Fifty real sign-ins would spend the drill's time on hashing passwords."""
    client = Client()
    client.force_login(member.user)
    return Browser({name: morsel.value for name, morsel in client.cookies.items()})
