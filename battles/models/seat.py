"""Who plays which fighter, and who has been asked to."""

from django.db import models
from msgspec import Struct

from battles.models.battle import Battle, NpcPlay
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.commands import Entrant
from pbpsite.rules.tactics.choosing import Tactics
from pbpsite.rules.tactics.left_moves import LeftMove


class KeptMove(Struct):
    """What a fighter is to do with their next turn."""

    move: LeftMove | None  # or else whatever an NPC's tactics say
    summary: str
    target: str = ""  # for those tactics
    turn: int | None = None  # the fighter's turn in which it was played
    problem: str = ""  # why it could not be

    @property
    def is_waiting(self) -> bool:
        return self.turn is None and not self.problem


class Seat(models.Model):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="seats")
    member = models.ForeignKey(Member, models.PROTECT, related_name="seats")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    name = models.CharField(max_length=70)  # the fighter's, within this battle
    side = models.CharField(max_length=30)
    npc = models.BooleanField(default=False)
    entrant = models.TextField()  # the sheet and catalog entries as they were on joining
    accepts_terms = models.BooleanField(default=True)
    late_turn = models.PositiveIntegerField(null=True, blank=True)  # an NPC's, when its GM was last overdue
    # The rest is secret, so never part of the state.
    orders = models.JSONField(null=True, blank=True)
    kept_move = models.JSONField(null=True, blank=True)
    tactics = models.JSONField(default=dict, blank=True)
    npc_play = models.CharField(max_length=10, choices=NpcPlay, blank=True)  # if not as the battle's

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def side_title(self) -> str:
        return sides.title(self.side)

    @property
    def is_played(self) -> bool:
        """Not once its member has gone or, for an NPC, is no longer a GM."""
        return self.member.is_gm if self.npc else self.member.is_active

    def read_entrant(self) -> Entrant:
        return stored.loads(self.entrant, Entrant)

    def read_tactics(self) -> Tactics:
        return stored.typed(self.tactics, Tactics)

    def read_kept_move(self, state: AnyState) -> KeptMove | None:
        """None once the turn in which it was played is over."""
        kept = stored.typed(self.kept_move, KeptMove) if self.kept_move else None
        return kept if kept and kept.turn in (None, state[self.name].turns) else None


class Challenge(models.Model):
    """A member has been asked to fight, and has not answered."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="challenges")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "member"], name="one_challenge_each")]

    def __str__(self) -> str:
        return f"{self.member} to {self.battle}"
