"""One site with something at every address, and marked secrets planted in it."""

from urllib.parse import urlsplit

from django.test import Client
from django.utils import timezone

from battles.models import Encounter
from battles.rolls.services import roll_requests
from battles.rolls.services.streams import current_stream
from battles.services import encounters, lobby
from battles.services.seats import Pick
from characters.content import Content
from characters.models import Claim
from characters.moving_in import services as moving_in
from characters.services import applications, sheets
from characters.services.catalog import editing
from characters.shop import services as shop
from pbpsite.accounts import tokens
from pbpsite.accounts.models import User
from pbpsite.api import services as api_tokens
from pbpsite.cards.models import CardLink
from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Member, Role, Standing
from pbpsite.competitions.services import ladders, tournaments
from pbpsite.dice.notation import parse
from pbpsite.notifications.services import delivery
from pbpsite.ops.services import signing
from pbpsite.rules.rulesets import library
from pbpsite.rulesets import services
from pbpsite.site.models import Withholding
from tests.appearance.pictures import give_portrait
from tests.battles.room import begin
from tests.characters.cast import ability, make_character, make_npc
from tests.conftest import PASSWORD, signed_in_client
from tests.purses.cast import grant, sell
from tests.rolls.making import make_roll

# `player` has made whatever needs a maker, and fights `rival`. `member` has no part in anything.
ROLES = ("owner", "gm", "player", "member", "banned", "other_gm", "administrator", "outsider", "visitor")
WEBHOOK = "123456789012345678/hookSECREThookSECREThookSECRET"
ORDERED_LUCK = 863


class World:
    """`parts` fills the gaps in an address such as "/b/{battle}"."""

    def __init__(self):
        self.now, self.parts = timezone.now(), {}
        signing.ensure_key()
        self._add_people()
        self._add_sheets()
        self._add_catalog()
        self._add_purses()
        self._add_battles()
        self._add_competitions()
        self._add_rolls()
        self._add_links()
        self.client = Client(enforce_csrf_checks=True)

    def make_private(self):
        Community.objects.filter(pk=self.community.pk).update(public=False)

    def ask(self, role, method, address, body="", content_type="application/x-www-form-urlencoded", **more):
        """As a browser that holds the role's session, or a bot that holds its token."""
        csrf = "c" * 32
        self.client.cookies.clear()
        self.client.cookies.load({"csrftoken": csrf, **self.sessions.get(role, {})})
        headers = {"X-CSRFToken": csrf, "Authorization": f"Bearer {self.tokens.get(role, '')}"}
        headers |= more.pop("headers", {})
        return self.client.generic(method, address, body, content_type, headers=headers, **more)

    def _add_people(self):
        made = {"system_key": "ezarion", "public": True, "open_to_join": True}
        self.community = Community.objects.create(
            slug="arena", name="Arena", description="InsideTale", **made
        )
        elsewhere = Community.objects.create(slug="elsewhere", name="Elsewhere", **made)
        delivery.connect(self.community, WEBHOOK)
        self.users = {
            role: User.objects.create_user(
                f"the-{role}",
                PASSWORD,
                email=f"{role}@mail.example",
                email_confirmed=True,
                wants_email=True,
                is_administrator=role == "administrator",
                is_founder=role == "owner",
            )
            for role in (*ROLES[:-1], "rival")
        }
        ranks = {"owner": Role.OWNER, "gm": Role.GM, "other_gm": Role.GM}
        self.members = {
            role: Member.objects.create(
                community=elsewhere if role == "other_gm" else self.community,
                user=self.users[role],
                role=ranks.get(role, Role.PLAYER),
            )
            for role in ("owner", "gm", "player", "rival", "member", "banned", "other_gm")
        }
        for system in (library.starter("open"), self.community.system):  # so that it has earlier versions
            services.start_over(self.members["owner"], system, self.now)
        self.gm, self.player, self.rival = (self.members[role] for role in ("gm", "player", "rival"))
        self.tokens = {
            role: api_tokens.issue_token(each, "Bot", self.now) for role, each in self.members.items()
        }
        self.streams = [current_stream(each).pk for each in self.members.values()]
        communities.depart(self.members["banned"], Standing.BANNED, self.now)
        self.sessions = {
            role: {name: cookie.value for name, cookie in signed_in_client(user).cookies.items()}
            for role, user in self.users.items()
        }
        self.parts |= {
            "rival": self.rival.pk,
            "banned": self.members["banned"].pk,
            "token": self.player.api_tokens.get().pk,
        }

    def _add_sheets(self):
        self.vex = make_character(self.player, "InsideVex", {"level": 1, "strength": 2}, gm=self.gm)
        self.mira = make_character(self.rival, "InsideMira", {"level": 1, "focus": 2}, gm=self.gm)
        numbers = {"level": 5, "strength": 717, "resolve": 307, "acrobatics": 419}
        self.ogre = make_npc(self.gm, "Ogre", numbers, description="NpcNotes")
        application = applications.apply(self.vex, [["Why?", "ApplicationAnswer"]], self.now)
        edit = Content("InsideVex", "UnapprovedEdit", self.vex.current.sheet)
        sheets.save(self.vex, self.player, edit, self.now, based_on=self.vex.revision, submit=True)
        draft = sheets.create(self.player, Content("DraftName", "DraftStory"), self.now)
        spare = make_character(self.player, "InsideSpare", gm=self.gm)
        give_portrait(self.mira)
        self.parts |= {
            "card": CardLink.objects.create(character=self.mira, maker=self.rival).code,
            "picture": self.mira.portrait,
            "sheet": self.vex.pk,
            "approved": self.vex.approved.number,
            "edit": self.vex.revision,
            "application": application.pk,
            "draft": draft.pk,
            "spare": spare.pk,
            "npc": self.ogre.pk,
        }

    def _add_catalog(self):
        def add(author, name, **options):
            made = ability(self.community, name=name, targets="self", healing=[{"amount": "5"}])
            return editing.add(author, made, self.now, **options).pk

        self.parts |= {
            "entry": add(self.gm, "InsideSalve"),
            "secret_entry": add(self.gm, "SecretElixir", secret=True),
            "proposed_entry": add(self.player, "ProposedTonic"),
        }

    def _add_purses(self):
        gold = self.community.counters.create(name="InsideGold")
        self.community.counters.create(name="XP", use="experience")
        coins = {"what": f"counter:{gold.pk}", "amount": 5}
        results = [coins | {"chances": 1}, {"what": self.parts["secret_entry"], "amount": 1, "chances": 1}]
        self.parts |= {
            "counter": gold.pk,
            "transfer": grant(self.gm, self.vex, gold, 50).code,
            "price": sell(self.parts["entry"], 5, gold).pk,
            "trade": shop.offer(self.vex, self.mira, [coins], [], self.now).code,
            "loot_table": self.community.loot_tables.create(name="Den", rows=results).pk,
        }

    def _add_battles(self):
        gm, player = self.gm, self.player
        picks = Pick(self.vex, "A"), Pick(self.mira, "A"), Pick(self.ogre, "B", hidden=True)
        room = begin(gm, *picks, gm=gm, title="InsideHunt", settings={"order": "agreed"}, deadline_hours=24)
        room.play(player, "InsideVex", "melee", targets=["Ogre"])
        room.play(gm, "Ogre", "dodge")
        room.power(gm, "set:Ogre", value="pool:hp", to=555)
        room.post(player, "/orders/", defence="ask", saves="ask", swaps="ask", luck=ORDERED_LUCK)
        room.post(player, "/2/challenge/", why="It was pinned")
        room.power(player, "pause")
        gathering = lobby.open_battle(
            player, lobby.Terms("InsideLobby"), self.now, character=self.vex, challenged=[self.rival]
        )
        room.post(gm, "/notes/", notes="NpcNotes")
        encounter = Encounter(community=self.community, author=gm)
        encounters.save(encounter, lobby.Terms("InsideToll"), "InsideBridge", "NpcNotes")
        encounters.add_npc(encounter, picks[-1])
        encounters.publish(encounter, gm, published=True)
        self.room, battle = room, room.battle
        self.parts |= {
            "battle": battle.pk,
            "head": battle.head,
            "proposal": battle.proposals.get().pk,
            "dispute": battle.disputes.get().pk,
            "wait": battle.waits.get(kind="move").pk,
            "battle_roll": room.entries[2].roll.code,
            "encounter": encounter.pk,
            "encounter_npc": encounter.npcs.get().pk,
            "lobby": gathering.pk,
            "seat": gathering.seats.get().pk,
        }

    def _add_competitions(self):
        ladder = ladders.open_ladder(self.gm, "InsideLadder", self.now, with_past=True)
        cup = tournaments.open_tournament(self.gm, self.now, name="InsideCup", format="knockout")
        for member in (self.player, self.rival):
            tournaments.sign_up(
                cup, member, make_character(member, f"InsideDuellist{member.pk}", {"level": 1})
            )
        tournaments.make_draw(cup, self.gm, b"", self.now)
        self.parts |= {
            "ladder": ladder.pk,
            "tournament": cup.pk,
            "competitor": cup.competitors.get(member=self.player).pk,
            "match": cup.matches.get().pk,
        }

    def _add_rolls(self):
        self.sealed = make_roll(self.gm, "1d20+770000", label="SealedLabel", sealed=True)
        roll = make_roll(self.player, label="LinkedLabel")
        asked = roll_requests.issue(self.gm, parse("1d20"), "InsideAmbush", [self.player], self.now)
        self.parts |= {
            "roll": roll.code,
            "sealed": self.sealed.code,
            "after_sealed": make_roll(self.gm).code,
            "stream": self.sealed.stream_id,
            "request": asked.code,
        }

    def _add_links(self):
        user, by = self.users["rival"], self.users["administrator"]
        user.refresh_from_db()
        record = Withholding.objects.create(kind="Roll", text="WithheldInsult", by=by, time=self.now)
        moving_in.import_characters(self.gm, [(Content("Newcomer"), "")], [], self.now)
        self.parts |= {
            "claim": Claim.objects.get().code,
            "invitation": communities.invite(self.gm, None, self.now).code,
            "withholding": record.pk,
            "user": user.pk,
            "confirm": urlsplit(tokens.email_link(tokens.CONFIRM, user)).path,
            "unsubscribe": urlsplit(tokens.email_link(tokens.UNSUBSCRIBE, user)).path,
            "reset": urlsplit(tokens.password_reset_link(user)).path,
        }
