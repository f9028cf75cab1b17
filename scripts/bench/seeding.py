"""A site of a given size, made by the site's own services, so that every roll and entry verifies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, cycle, islice
from random import Random
from unittest.mock import patch

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from battles.models import Battle, Kind
from battles.rolls.models import Roll, Stream
from battles.rolls.services import roll_requests
from battles.rolls.services.streams import PendingRoll, take_stream
from battles.services import lobby, moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import writing
from battles.services.seats import Pick
from characters.models import Character
from characters.services.catalog.importing import install_examples
from characters.services.ready_made import ready_made
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Member, Role
from pbpsite.dice import rolling
from pbpsite.dice.notation import parse
from pbpsite.dice.proof import receipts
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.practice import autoplay

MAIN = "ezarion"  # the community that holds the rolls, the characters and the long battles
LONG, ROOM, CROWD, DUEL, LOBBY = "Long", "Room", "Twenty fighters", "Duel", "Lobby"
EXPRESSIONS = ("1d20+5", "1d20+2", "2d20kh1+7", "4d6kh3", "(2d6+3)*2", "1d100")
PURPOSES = ("Perception", "Climb the wall", "Stealth", "Initiative", "Persuade the guard")
# So many that a roll has about one other try, since its page lists them all.
LABELS = [f"{purpose}, scene {scene}" for purpose in PURPOSES for scene in range(1, 41)]
BATCH = 20_000  # rolls in one transaction
FEWEST = 500  # free rolls, since battles alone can fill a small site


@dataclass(frozen=True)
class Size:
    rolls: int
    entries: int  # in the long battle
    characters: int
    members: int = 60
    room: int = 500  # entries
    duels: int = 200  # under way in each system

    def tenth(self) -> "Size":
        grown = (self.rolls // 10, self.entries // 10, self.characters // 10)
        return Size(*grown, self.members, self.room, self.duels)


def found(size: Size, keys: Sequence[str]) -> None:
    """What every size shares: a community for each of these systems, with its members and battles."""
    owner = User.objects.create_user("Owner")
    User.objects.filter(pk=owner.pk).update(is_administrator=True)
    for key in keys:
        with transaction.atomic():
            community = _community(key, owner)
            crowd(community, size.members, size.duels)
            _Forum(community).begin(CROWD, fighters=20)
    forum = _Forum(Community.objects.get(slug=MAIN))
    lobby.open_battle(forum.gm, lobby.Terms(LOBBY, open_to_join=True), timezone.now())
    roll_requests.issue(forum.gm, parse("1d20"), "Notice the ambush", [next(forum.players)], timezone.now())
    forum.begin(LONG)
    lengthen(forum.begin(ROOM), size.room)


def crowd(community: Community, members: int, duels: int) -> None:
    """Bring a community up to so many players, and start so many more duels."""
    for name in (f"Player {number}" for number in range(members)):
        user = User.objects.filter(username=name).first() or User.objects.create_user(name)
        community.members.get_or_create(user=user)
    forum = _Forum(community)
    for _ in range(duels):
        forum.begin(DUEL)


def grow(size: Size) -> None:
    forum = _Forum(Community.objects.get(slug=MAIN))
    lengthen(Battle.objects.get(title=LONG), size.entries)
    with transaction.atomic():
        for _ in range(size.characters - forum.community.characters.count()):
            forum.character(next(forum.players), forum.planned.entrants[0])
    chance = Random(size.rolls)  # noqa: S311
    missing = max(size.rolls - Roll.objects.rolled().count(), FEWEST)
    for start in range(0, missing, BATCH):
        _roll(list(islice(forum.players, min(10, size.members))), min(BATCH, missing - start), chance)


def next_move(battle: Battle, chance: Random) -> tuple[Member, Command] | None:
    """A random legal move, and the member who may make it."""
    state = battle.read_state()
    if not state.waiting or state.needs_gm:
        return None
    command = autoplay.next_command(battle.system, state, chance)
    fighter = state[command.by or ""]
    return battle.seats.get(name=fighter.owner or fighter.name).member, command


@transaction.atomic
def lengthen(battle: Battle, entries: int) -> None:
    """The GM heals whoever is badly hurt, so that the battle does not end."""
    chance, now = Random(entries), timezone.now()  # noqa: S311
    while battle.head + 1 < entries:
        with writing(battle, now) as ledger:
            if healing := next(_healing(battle), None):
                moves.play(ledger, Kind.POWER, EntryContext(battle.gm, reason="A second wind"), healing)
            elif move := next_move(battle, chance):
                moves.play(ledger, Kind.MOVE, EntryContext(move[0], nonce=chance.randbytes(16)), move[1])
            else:
                raise RuntimeError(f"{battle} ended at entry {battle.head}.")
        battle = ledger.battle


def _community(key: str, owner: User) -> Community:
    system = systems.system(key)
    community = Community.objects.create(
        slug=key, name=system.name, system_key=key, settings=stored.plain(system.Settings()), public=True
    )
    install_examples(community.members.create(user=owner, role=Role.OWNER), timezone.now())
    return community


def _healing(battle: Battle) -> Iterator[Command]:
    for fighter in battle.read_state().fighters:
        hp = fighter.pools["hp"]
        if hp.most < 999 or hp.now < 500:
            value = "most:hp" if hp.most < 999 else "pool:hp"
            yield Command(None, "set", {"fighter": fighter.name, "value": value, "to": 999})


@transaction.atomic
def _roll(members: Sequence[Member], rolls: int, chance: Random) -> None:
    """As the roller stores them, without its rate limit."""
    now = timezone.now()
    streams = [take_stream(member, now) for member in members]
    with _saved_together(streams):
        for stream in islice(cycle(streams), rolls):
            throw, notation = PendingRoll(stream, chance.randbytes(16)), parse(chance.choice(EXPRESSIONS))
            fields = receipts.free_roll_fields(notation, rolling.roll(notation, throw.dice))
            body = {"character": None, "label": chance.choice(LABELS), **fields}
            throw.store(now, body, key=chance.randbytes(16).hex())


@contextmanager
def _saved_together(streams: Sequence[Stream]) -> Iterator[None]:
    """Saving each roll and its stream by itself would take most of the time."""
    made: list[Roll] = []
    ids = count(Roll.objects.latest("pk").pk + 1)

    def keep(roll: Roll, **_: object) -> None:
        roll.pk = next(ids)
        made.append(roll)

    with patch.object(Roll, "save", keep), patch.object(Stream, "save", lambda *_, **__: None):
        yield
    Roll.objects.bulk_create(made)
    for stream in streams:
        stream.save()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Roll]):
            cursor.execute(statement)


class _Forum:
    """Battles follow the system's first demonstration, with each fighter played by the next member."""

    def __init__(self, community: Community) -> None:
        self.community = community
        self.planned = community.system.demo().battles[0]
        self.gm = community.members.owners().named().get()
        self.players = cycle(community.members.filter(role=Role.PLAYER).named())
        self._characters: dict[tuple[int, str], Character] = {}
        self._numbers = count(community.characters.count())
        self._hours = count(community.battles.count())

    def begin(self, title: str, fighters: int = 0) -> Battle:
        # An hour apart, which keeps the GM within the limit on new battles.
        now = timezone.now() - timedelta(days=30) + timedelta(hours=next(self._hours))
        terms = lobby.Terms(title, self.planned.settings, open_to_join=True)
        battle = lobby.open_battle(self.gm, terms, now, gm=self.gm)
        for entrant in islice(cycle(self.planned.entrants), fighters or len(self.planned.entrants)):
            member = self.gm if entrant.npc else next(self.players)
            if fighters or (member.pk, entrant.name) not in self._characters:
                self._characters[member.pk, entrant.name] = self.character(member, entrant)
            pick = Pick(self._characters[member.pk, entrant.name], entrant.side, False, entrant.options)
            lobby.join(battle, pick, "0", EntryContext(member), now)
        lobby.start(battle, EntryContext(self.gm), now)
        return Battle.objects.get(pk=battle.pk)

    def character(self, member: Member, entrant: Entrant) -> Character:
        name, now = f"{entrant.name} {next(self._numbers)}", timezone.now()
        return ready_made(
            member, name, entrant.sheet, now, gm=self.gm, npc=entrant.npc, abilities=entrant.abilities
        )
