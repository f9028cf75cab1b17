"""A tournament that tests drive through its real addresses."""

from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Tournament
from tests.battles.room import Room
from tests.characters.cast import demo_entrants, make_character, text
from tests.conftest import signed_in_client

NAMES = ("Asha", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gita", "Hugo")


class Cup:
    def __init__(self, gm, make_member, players, kind="knockout", drawn=True):
        self.gm, community = gm, gm.community
        details = {"name": "Winter Cup", "format": kind, "deadline_hours": "24", "at_deadline": "forfeit"}
        self.url = signed_in_client(gm).post(f"/c/{community.slug}/tournaments/new/", details).url
        self.id, sheet = self.url.removeprefix("/tournament/"), demo_entrants(community.system)[0].sheet
        self.characters = {}
        for name in NAMES[:players]:
            member = make_member(community, f"{name}Player")
            self.characters[name] = make_character(member, name, sheet, gm=gm)
            self.post(member, "sign-up", character=self.characters[name].pk)
        if drawn:
            self.post(gm, "draw")

    def post(self, who, path, **values):
        """What the reader sees next."""
        return text(signed_in_client(who).post(f"{self.url}/{path}/", values, follow=True))

    @property
    def bracket(self):
        return Bracket(Tournament.objects.get(pk=self.id))

    def match(self, index):
        return self.bracket.matches[index]

    def room(self, index):
        return Room(self.match(index).battle_id)

    def end(self, index, winner="A"):
        room = self.room(index)
        assert room.power(self.gm, "end", winner=winner).status_code == 302
        return room

    def rule(self, index, decision, who=None):
        decision = getattr(decision, "pk", decision)
        return self.post(
            who or self.gm, f"matches/{self.match(index).pk}", decision=decision, reason="No show"
        )

    def withdraw(self, competitor, who=None):
        return self.post(who or competitor.member, f"competitors/{competitor.pk}/withdraw")
