"""Communities, the rules that they play by, their members and their invitations."""

from datetime import datetime
from functools import lru_cache
from typing import Any, Self

import msgspec
from django.db import connection, models
from django.urls import reverse
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.posts.style import Style
from pbpsite.rules import systems
from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets import library
from pbpsite.rules.system import AnySystem
from pbpsite.web import withholdable


class StoredRuleSet(models.Model):
    """Never changed, and kept once however many communities play by it."""

    digest = models.CharField(primary_key=True, max_length=64)
    data = models.TextField()  # JSON

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=library.MOST_KEPT)
def _built(digest: str) -> AnySystem:
    return library.from_json(StoredRuleSet.objects.get(pk=digest).data)


class PlaysByRules(models.Model):
    system_key = models.CharField(max_length=30)
    ruleset = models.ForeignKey(
        StoredRuleSet, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        abstract = True

    @property
    def system(self) -> AnySystem:
        return _built(self.ruleset_id) if self.ruleset_id else systems.system(self.system_key)

    @property
    def same_rules(self) -> dict[str, Any]:
        """The fields that pin another row to these rules."""
        return {"system_key": self.system_key, "ruleset_id": self.ruleset_id}


class Dialect(models.TextChoices):
    BBCODE = "bbcode", "BBCode"
    MARKDOWN = "markdown", "Markdown"
    PLAIN = "plain", "Plain text"
    HTML = "html", "HTML"


class CommunityQuerySet(models.QuerySet["Community"]):
    def listed(self) -> Self:
        """The front page speaks for the host, so an owner must be someone whom the administrator allows."""
        owned = Community.objects.filter(
            members__role="owner", members__standing="active", members__user__in=User.objects.founders()
        )
        return self.filter(public=True, withheld=False, closed=False, pk__in=owned)

    def lock(self) -> None:
        """Until the transaction ends. Whatever takes several locks takes this one first, so none deadlock."""
        if connection.vendor != "sqlite":  # where a transaction has the whole database already
            list(self.select_for_update(no_key=True).order_by("pk").values_list("pk"))


class Community(PlaysByRules):
    slug = models.SlugField(max_length=50, unique=True)
    name = withholdable.CharField(max_length=80, stand_in="Withheld community")
    description = withholdable.TextField(max_length=2000, blank=True)
    forum_url = withholdable.URLField(blank=True, stand_in="")
    logo = withholdable.CharField(max_length=ID_LENGTH, blank=True, stand_in="")  # a Picture's id
    banner = withholdable.CharField(max_length=ID_LENGTH, blank=True, stand_in="")
    accent_colour = models.CharField(max_length=7, blank=True)  # these three are a Theme
    backdrop_colour = models.CharField(max_length=7, blank=True)
    headings = models.CharField(max_length=10, blank=True)
    settings = models.JSONField(default=dict, blank=True)
    dialect = models.CharField(max_length=10, choices=Dialect, default=Dialect.BBCODE)
    public = withholdable.BooleanField(default=False, stand_in=False)
    open_to_join = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)  # by an owner: only owners remain, and nobody can join
    withheld = models.BooleanField(default=False)  # by the administrator
    approval_required = models.BooleanField(default=True)
    profile_fields = withholdable.JSONField(
        default=list,
        blank=True,
        flag="labels_withheld",
        stand_in=lambda _, rows: [row | {"label": f"Withheld label {n}"} for n, row in enumerate(rows, 1)],
    )
    labels_withheld = models.BooleanField(default=False)
    profile_approval_required = models.BooleanField(default=False)
    post_style = withholdable.JSONField(
        default=dict, blank=True, flag="heading_withheld", stand_in=lambda _, style: style | {"heading": ""}
    )
    heading_withheld = models.BooleanField(default=False)
    has_expeditions = models.BooleanField(default=False)
    level_questions = models.JSONField(default=list, blank=True)
    min_story_words = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    objects = CommunityQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "communities"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("community", args=[self.slug])

    def lock(self) -> None:
        Community.objects.filter(pk=self.pk).lock()

    def require_same_rules(self) -> None:
        """Before writing a sheet: a request may have waited for a lock while new rules were published."""
        if not Community.objects.filter(pk=self.pk, **self.same_rules).exists():
            raise Refusal("The rules changed a moment ago. Check this against them, and send it again.")

    @property
    def style(self) -> Style:
        return msgspec.convert(self.post_style, Style)

    @property
    def anyone_can_join(self) -> bool:
        return self.public and self.open_to_join and not self.closed


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    GM = "gm", "GM"
    OWNER = "owner", "Owner"


class Standing(models.TextChoices):
    ACTIVE = "active"
    LEFT = "left"
    REMOVED = "removed"
    BANNED = "banned"


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(standing=Standing.ACTIVE)

    def former(self) -> Self:
        return self.exclude(standing=Standing.ACTIVE)

    def gms(self) -> Self:
        return self.active().filter(role__in=[Role.GM, Role.OWNER])

    def owners(self) -> Self:
        return self.active().filter(role=Role.OWNER)

    def named(self) -> Self:
        """With the accounts that hold their names, in alphabetical order."""
        return self.select_related("user").order_by("user__folded_name")


class Member(models.Model):
    """Never deleted: rolls and battles point here long after someone has gone."""

    community = models.ForeignKey(Community, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE)
    away_from = models.DateField(null=True, blank=True)
    away_until = models.DateField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    departed_at = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["community", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username

    @property
    def is_active(self) -> bool:
        return self.standing == Standing.ACTIVE

    @property
    def is_gm(self) -> bool:
        """Owners have every power of a GM."""
        return self.is_active and self.role in {Role.GM, Role.OWNER}

    @property
    def is_owner(self) -> bool:
        return self.is_active and self.role == Role.OWNER

    @property
    def why_shut_out(self) -> str:
        """What to tell someone who did not leave by choice. Empty for anyone else."""
        if self.standing == Standing.BANNED:
            return f"You are banned from {self.community}. To ask why, write to its owner on your forum."
        if self.standing == Standing.REMOVED:
            return f"You were removed from {self.community}. Coming back takes a new invitation."
        if self.community.closed and not self.is_active:
            return f"{self.community} has closed."
        return ""

    @property
    def has_days_away(self) -> bool:
        """Now or still to come."""
        return self.away_until is not None and self.away_until >= self.user.today(timezone.now())


class Absence(models.Model):
    """A member's away dates as moments. What has passed is kept, since a deadline may have run through it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="absences")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()  # the first moment back

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return f"{self.member} is away until {self.ends_at}"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self, now: datetime) -> Self:
        return self.filter(revoked=False).exclude(expires_at__lte=now)


class Invitation(models.Model):
    code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    community = models.ForeignKey(Community, models.CASCADE, related_name="invitations")
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="invitations")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False)
    uses = models.PositiveIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.community}"

    def get_absolute_url(self) -> str:
        return reverse("communities:invitation", args=[self.code])
