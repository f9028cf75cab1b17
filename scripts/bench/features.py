"""What a community has beside its rolls and battles: purses, a shop, competitions, encounters and rules."""

from datetime import datetime
from functools import cache
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone
from PIL import Image

from battles.loaded import LoadedBattle
from battles.models import Battle, Encounter
from battles.services import encounters, lobby, moves
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from characters.content import Content
from characters.models import Character
from characters.moving_in.services import import_characters
from characters.purses.assets import Asset, AssetChange
from characters.purses.services import ledger
from characters.services.catalog import editing
from characters.services.ready_made import ready_made
from characters.services.sheets import set_portrait
from characters.shop import services as shop
from pbpsite.appearance import uploads
from pbpsite.communities.models import Community, Member, Role
from pbpsite.competitions.services import ladders, tournaments
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.commands import Command
from pbpsite.rules.rulesets import library
from pbpsite.rulesets import services as rulesets
from scripts.bench import seeding

OWN_RULES = "own-rules"  # the community that plays by a rule set
COMPETITORS = 16  # at every size, since a tournament does not grow with its site
MOST_SAVED = 150  # of what is limited to 200: encounters, loot tables and one member's characters


@transaction.atomic
def grow(wanted: int) -> None:
    """To so many of each thing."""
    community, now = Community.objects.get(slug=seeding.MAIN), timezone.now()
    have = community.characters.npcs().filter(name__startswith="Ogre").count()
    gm = community.members.owners().named().get()
    if have >= wanted:
        return
    if not have:
        community.counters.create(name="Gold")
        ladders.open_ladder(gm, "The ladder", now, with_past=False)
        rulesets.create_community(gm.user, library.starter("skirmish"), now, slug=OWN_RULES, name="Own rules")
    players = list(community.members.filter(role=Role.PLAYER).named())
    for number in range(have, wanted):
        pair = [_duellist(players[(2 * number + n) % len(players)], f"{number}-{n}", gm, now) for n in (0, 1)]
        _commerce(gm, number, pair, now)
        _finished_duel(pair, now)
        ogre = ready_made(gm, f"Ogre {number}", {"level": 1}, now, gm=gm, npc=True)
        if number < MOST_SAVED:
            _encounter(gm, number, ogre)
            import_characters(gm, [(Content(f"Newcomer {number}"), "")], [], now)
            _under_own_rules(number, now)
    cup = tournaments.open_tournament(gm, now, name=f"Cup {wanted}", format="knockout")
    for member in players[:COMPETITORS]:
        tournaments.sign_up(cup, member, _duellist(member, f"{cup} {member.pk}", gm, now))
    tournaments.make_draw(cup, gm, b"", now)


def customer() -> Character:
    """Whose ledger grows with the site."""
    return Character.objects.get(name="Duellist 0-0")


def _duellist(member: Member, tag: str, gm: Member, now: datetime) -> Character:
    character = ready_made(member, f"Duellist {tag}", {"level": 1}, now, gm=gm)
    set_portrait(character, _portrait())
    return character


@cache
def _portrait() -> uploads.Encoded:
    picture = BytesIO()
    Image.new("RGB", (60, 40), "red").save(picture, "PNG")
    return uploads.encode(SimpleUploadedFile("me.png", picture.getvalue()), uploads.PORTRAIT)


def _commerce(gm: Member, number: int, pair: list[Character], now: datetime) -> None:
    community = gm.community
    gold = community.counters.get(name="Gold")
    salve = read_ability(
        community.system, {"name": f"Salve {number}", "targets": "self", "healing": [{"amount": "5"}]}
    )
    key = editing.add(gm, salve, now).pk
    price = shop.put_on_sale(community, key, {"amount": 5, "counter": gold})
    for character in (customer(), *pair):
        ledger.adjust(gm, AssetChange(character, Asset(gold), 1000), now, reason="A windfall")
    shop.buy(pair[1], price, 1, now, quoted=str(price))
    coins = {"what": f"counter:{gold.pk}", "amount": 5}
    shop.offer(pair[0], pair[1], [coins], [], now)
    if number < MOST_SAVED:
        community.loot_tables.create(name=f"Den {number}", rows=[coins | {"chances": 1}])


def _finished_duel(pair: list[Character], now: datetime) -> None:
    host, guest = (character.member for character in pair)
    battle = lobby.open_battle(host, lobby.Terms("For the ladder", open_to_join=True), now)
    for character, side in zip(pair, "AB", strict=True):
        lobby.join(battle, Pick(character, side), "0", EntryContext(character.member), now)
    lobby.start(battle, EntryContext(host), now)
    battle = Battle.objects.get(pk=battle.pk)
    moves.act(LoadedBattle(battle), Command(pair[1].name, "forfeit"), battle.head, EntryContext(guest), now)


def _encounter(gm: Member, number: int, ogre: Character) -> None:
    encounter = Encounter(community=gm.community, author=gm)
    encounters.save(encounter, lobby.Terms(f"Ambush {number}"), "On the bridge", "")
    encounters.add_npc(encounter, Pick(ogre, "B"))
    encounters.publish(encounter, gm, published=True)


def _under_own_rules(number: int, now: datetime) -> None:
    community = Community.objects.get(slug=OWN_RULES)
    owner, entrant = community.members.named().get(), community.system.demo().battles[0].entrants[0]
    ready_made(owner, f"Skirmisher {number}", entrant.sheet, now, gm=owner, abilities=entrant.abilities)
