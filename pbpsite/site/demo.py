"""A community for each starter and built-in rulebook, with battles that are really played."""

from datetime import datetime
from itertools import product
from random import Random

from django.utils.text import slugify

from battles.loaded import LoadedBattle
from battles.models import Battle, Encounter, NpcPlay
from battles.services import encounters, lobby, moves
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from characters.models import Character
from characters.purses.assets import Asset, AssetChange
from characters.purses.models import CounterUse
from characters.purses.services import growing, ledger
from characters.services.catalog.importing import install_examples
from characters.services.ready_made import ready_made
from characters.shop.services import put_on_sale
from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Member
from pbpsite.competitions.models import Format
from pbpsite.competitions.services import ladders, tournaments
from pbpsite.rules.commands import Entrant
from pbpsite.rules.descriptions.demo import Demo, DemoBattle
from pbpsite.rules.practice import autoplay
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets import services

TO_THE_END = 1000  # moves at the most
UNDER_WAY = 5


def build_community(system: AnySystem, owner: User, players: list[User], now: datetime) -> list[Battle]:
    """The first battle is fought to its end, and then each is left under way."""
    demo = system.demo()
    community = services.create_community(
        owner,
        system,
        now,
        name=demo.community,
        slug=slugify(demo.community),
        description=demo.about,
        public=True,
        open_to_join=True,
    )
    gm = community.members.named().get()
    install_examples(gm, now)
    filled = _DemoCommunity(demo, gm, [communities.join(community, user) for user in players], now)
    first = demo.battles[0]
    battles = [play_on(filled.begin(first, first.title), TO_THE_END, now)]
    for battle in demo.battles:
        title = f"{battle.title}: the rematch" if battle is first else battle.title
        battles.append(play_on(filled.begin(battle, title), UNDER_WAY, now))
    return battles


def add_campaign(community: Community, now: datetime) -> None:
    """A little of all that lasts longer than a battle: purses, a shop, an encounter and competitions."""
    gm, heroes = community.members.gms().named().get(), list(community.characters.players())
    gold = growing.save_counter(community, None, {"name": "Gold", "usual_reward": 10})
    xp = growing.save_counter(community, None, {"name": "XP", "use": CounterUse.EXPERIENCE})
    growing.save_growth(community, levels={}, stats={"level": 60, "grit": 20, "wits": 20})
    for hero, counter in product(heroes, (gold, xp)):
        ledger.adjust(gm, AssetChange(hero, Asset(counter), 100), now, reason="The story so far")
    for entry in community.catalog.approved():
        put_on_sale(community, entry.pk, {"amount": 15 if entry.ability.consumed else 60, "counter": gold})

    encounter = Encounter(community=community, author=gm)
    terms = lobby.Terms("The toll bridge", npc_play=NpcPlay.AUTOMATIC)
    encounters.save(encounter, terms, "Pay or fight. It is wise to bring a friend.", "")
    encounters.add_npc(encounter, Pick(community.characters.get(npc=True), "B"))
    encounters.publish(encounter, gm, published=True)

    ladders.open_ladder(gm, "First season", now, with_past=True)
    cup = tournaments.open_tournament(gm, now, name="Harvest Cup", format=Format.KNOCKOUT)
    tournaments.sign_up(cup, heroes[0].member, heroes[0])


def play_on(battle: Battle, most: int, now: datetime) -> Battle:
    """Make random legal moves, each as the member whose move it is."""
    chance = Random()  # noqa: S311 (it picks moves; the dice are proof dice)
    for _ in range(most):
        loaded = LoadedBattle(battle)
        if loaded.state.needs_gm or not loaded.state.waiting:
            break
        command = autoplay.next_command(battle.system, loaded.state, chance)
        seat = loaded.roster.seat_of(loaded.state[command.by or ""])
        entry_context = EntryContext(seat.member if seat else None, nonce=chance.randbytes(16))
        moves.act(loaded, command, battle.head, entry_context, now)
        battle.refresh_from_db()
    return battle


class _DemoCommunity:
    def __init__(self, demo: Demo, gm: Member, players: list[Member], now: datetime) -> None:
        self.demo, self.gm, self.players, self.now = demo, gm, players, now
        self.characters: dict[str, Character] = {}

    def begin(self, planned: DemoBattle, title: str) -> Battle:
        terms = lobby.Terms(title, planned.settings, open_to_join=True)
        battle = lobby.open_battle(self.gm, terms, self.now, gm=self.gm)
        sides = list(dict.fromkeys(entrant.side for entrant in planned.entrants))
        for entrant in planned.entrants:
            character = self._character(entrant, self.players[sides.index(entrant.side) % len(self.players)])
            pick = Pick(character, entrant.side, entrant.hidden, entrant.options)
            lobby.join(battle, pick, str(battle.terms_number), EntryContext(character.member), self.now)
        lobby.start(battle, EntryContext(self.gm), self.now)
        battle.refresh_from_db()
        return battle

    def _character(self, entrant: Entrant, player: Member) -> Character:
        if entrant.name not in self.characters:
            self.characters[entrant.name] = ready_made(
                self.gm if entrant.npc else player,
                entrant.name,
                entrant.sheet,
                self.now,
                gm=self.gm,
                npc=entrant.npc,
                description=self.demo.descriptions.get(entrant.name, ""),
                abilities=entrant.abilities,
            )
        return self.characters[entrant.name]
