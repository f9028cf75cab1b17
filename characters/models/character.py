"""A player's character, or an NPC of the bestiary."""

from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.urls import reverse

from characters.content import NAME_LENGTH
from characters.levels import once_approved
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member, Standing
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.inputs.fitting import fitted_sheet
from pbpsite.rules.system import AnySystem
from pbpsite.web import withholdable

if TYPE_CHECKING:
    from characters.models.version import Version

WITHHELD_NAME = "Withheld character"


class CharacterQuerySet(models.QuerySet["Character"]):
    def players(self) -> Self:
        return self.filter(npc=False)

    def npcs(self) -> Self:
        return self.filter(npc=True)

    def active(self) -> Self:
        return self.filter(retired=False, withheld=False)

    def retired(self) -> Self:
        return self.filter(models.Q(retired=True) | models.Q(withheld=True))

    def with_sheets(self) -> Self:
        return self.select_related("approved", "edit", "member__user", "claim")

    def ready_to_fight(self) -> Self:
        """An NPC outlasts the GM who wrote it; a player's character does not."""
        played = models.Q(npc=True) | models.Q(member__standing=Standing.ACTIVE)
        return self.active().filter(played, approved__isnull=False)

    def own_fighters(self) -> Self:
        """Of a member's characters. An importing GM only holds one that awaits its claimant."""
        return self.ready_to_fight().players().filter(claim=None)

    def unapproved(self) -> Self:
        return self.active().players().filter(approved=None)

    def needing_distinct_names(self, member: Member, *, npc: bool) -> Self:
        """The bestiary, or one member's own. Two players may each have an Ash."""
        return self.active().filter(
            npc=npc, **{"community": member.community_id} if npc else {"member": member}
        )

    def played_by(self, member: Member) -> Self:
        """A member's own characters, but none that awaits its claimant, and for a GM the bestiary."""
        own = models.Q(member=member, npc=False, claim=None)
        return self.filter(own | models.Q(community=member.community_id, npc=True) if member.is_gm else own)


class Character(models.Model):
    """Never deleted once approved: rolls and battles point here."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    community = models.ForeignKey(Community, models.PROTECT, related_name="characters")
    member = models.ForeignKey(Member, models.PROTECT, related_name="characters")
    name = withholdable.CharField(max_length=NAME_LENGTH, stand_in=WITHHELD_NAME)
    folded_name = withholdable.TextField(editable=False, stand_in="")
    portrait = withholdable.CharField(max_length=ID_LENGTH, blank=True, stand_in="")  # a Picture's id
    npc = models.BooleanField(default=False)
    retired = withholdable.BooleanField(default=False, stand_in=True)
    withheld = models.BooleanField(default=False)  # by the administrator, from everyone but GMs
    approved = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    edit = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)  # the newest version's number
    # Private, and so on no version of the sheet. Each battle takes a copy.
    orders = models.JSONField(null=True, blank=True)  # None until its player has been asked
    tactics = models.JSONField(default=dict, blank=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["folded_name", "id"]
        # SQLite cannot look up a flag in an index, since Django writes `NOT npc` for `npc = 0`.
        indexes = [models.Index(fields=["community", "folded_name", "id"], name="characters_by_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def system(self) -> AnySystem:
        return self.community.system

    @property
    def latest(self) -> "Version":
        """What its player is working on, or else what was approved."""
        return self.edit or self.current

    @property
    def current(self) -> "Version":
        """What was approved or, before the first approval, the draft."""
        version = self.approved or self.edit
        if version is None:
            raise LookupError(f"{self.pk} has no sheet.")
        return version

    @property
    def tagline(self) -> str:
        if self.withheld:
            return ""
        return self.system.sheets.tagline(stored.typed(self.current.sheet, self.system.Sheet))

    @property
    def is_dead(self) -> bool:
        return self.system.sheets.is_dead(stored.typed(self.current.sheet, self.system.Sheet))

    def sheet_as_approved(self, version: "Version") -> dict[str, Any]:
        """An unapproved version is shown as approval would leave it."""
        return (
            version.sheet if version.is_approved else once_approved(self.system, version.sheet, npc=self.npc)
        )

    def sheet_under(self, system: AnySystem, sheet: dict[str, Any]) -> dict[str, Any]:
        """One of their sheets in the shape of other rules. What it lacks comes from their earlier ones."""
        newest_first = sorted(self.versions.all(), key=lambda version: -version.number)
        # Only what a GM has seen, or a forgotten draft could slip a value onto an approved sheet.
        earlier = (each.sheet for each in newest_first if each.is_approved or not self.approved_id)
        return fitted_sheet(system.Sheet, [sheet, *earlier])

    def stat_rolls(self) -> dict[str, str]:
        """For the roller: label to dice expression."""
        system = self.system
        settings = stored.typed(self.community.settings, system.Settings)
        return system.sheets.rolls(stored.typed(self.current.sheet, system.Sheet), settings)

    def namesakes(self, name: str) -> CharacterQuerySet:
        others = Character.objects.needing_distinct_names(self.member, npc=self.npc).exclude(pk=self.pk)
        return others.filter(folded_name=fold(name))

    def is_played_by(self, member: Member | None) -> bool:
        return member is not None and (member.is_gm if self.npc else member.pk == self.member_id)

    def lock(self) -> None:
        """Reload, and hold off other writers until the transaction ends."""
        community = self.community
        # Not the key: that would also hold up a roll that only points here, and whose stream we may need.
        self.refresh_from_db(from_queryset=Character.objects.select_for_update(no_key=True))
        self.community = community


class ClaimQuerySet(models.QuerySet["Claim"]):
    def usable(self) -> Self:
        """Like an invitation, a link lasts only while whoever made it is a GM."""
        in_play = {"character__retired": False, "character__withheld": False}
        return self.filter(revoked=False, created_by__in=Member.objects.gms(), **in_play)


class Claim(models.Model):
    """Until it is used, and so deleted, the GM who imported the character holds it, or else an owner."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="claim")
    code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)  # as the forum knows them
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    objects = ClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.character} ({self.player})" if self.player else str(self.character)

    def get_absolute_url(self) -> str:
        return reverse("characters:claim", args=[self.code])
