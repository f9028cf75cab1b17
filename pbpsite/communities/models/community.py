"""One forum."""

from typing import Self

import msgspec
from django.db import connection, models
from django.urls import reverse
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities.ids import ID_LENGTH
from pbpsite.communities.models.rules import PlaysByRules
from pbpsite.posts.style import Style
from pbpsite.rules.problems import Refusal
from pbpsite.web import withholdable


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
