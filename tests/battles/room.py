"""A battle that tests drive through its real addresses."""

from urllib.parse import urlencode

from django.utils import timezone

from battles.models import Battle, Wait
from battles.services import deadlines, lobby
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from pbpsite.communities.ids import new_id
from tests.characters.cast import make_character
from tests.conftest import signed_in_client
from tests.look.posting import post_data


def begin(host, *picks, gm=None, title="The Bridge", settings=None, **terms):
    now = timezone.now()
    battle = lobby.open_battle(host, lobby.Terms(title, settings or {}, True, **terms), now, gm=gm)
    for pick in picks:
        lobby.join(battle, pick, "0", EntryContext(pick.character.member), now)
    lobby.start(battle, EntryContext(host), now)
    return Room(battle.pk)


def stage(planned, gm, players, **terms):
    """One of a system's demo battles. Each side goes to the next of `players`, and NPCs to the GM."""
    sides = list(dict.fromkeys(entrant.side for entrant in planned.entrants))
    picks = []
    for entrant in planned.entrants:
        member = gm if entrant.npc else players[sides.index(entrant.side) % len(players)]
        character = make_character(
            member, entrant.name, entrant.sheet, gm=gm, npc=entrant.npc, abilities=entrant.abilities
        )
        picks.append(Pick(character, entrant.side, entrant.hidden, entrant.options))
    return begin(gm, *picks, gm=gm, settings=planned.settings, **terms)


class Room:
    def __init__(self, battle_id):
        self.id, self.url = battle_id, f"/b/{battle_id}"

    @property
    def battle(self):
        return Battle.objects.select_related("community").get(pk=self.id)

    @property
    def state(self):
        return self.battle.read_state()

    @property
    def entries(self):
        return list(self.battle.entries.order_by("number"))

    def ticket(self):
        return {"based_on": self.battle.head, "form_key": new_id(), "nonce": "ab" * 16}

    def get(self, who, path="", **headers):
        return signed_in_client(who).get(self.url + path, headers=headers)

    def post(self, who, path, ticket=None, /, **values):
        return signed_in_client(who).post(self.url + path, post_data(values) | (ticket or self.ticket()))

    def act(self, who, fighter, offer, ticket=None, /, **values):
        return self.post(who, f"/act/?{urlencode({'as': fighter, 'do': offer})}", ticket, **values)

    def play(self, who, fighter, offer, /, **values):
        response = self.act(who, fighter, offer, **values)
        assert response.status_code == 302, response.text

    def power(self, who, offer, ticket=None, /, why="A slip", **values):
        return self.post(who, f"/tools/power/?{urlencode({'do': offer})}", ticket, why=why, **values)

    def undo(self, who, to, why="Wrong target"):
        return self.post(who, f"/tools/undo/?to={to}", to=to, why=why)


def run_clock_to(end):
    """As a site that is up does: each check is made when it falls due."""
    while wait := Wait.objects.to_check(end).order_by("check_at").first():
        deadlines.check_all(wait.check_at)
