"""A fight that a GM has made ready: its terms, and its NPCs with their places on the field."""

from hashlib import sha256
from typing import Any, Self

from django.db import models
from django.urls import reverse

from battles.models.battle import TITLE_LENGTH, AtDeadline, Battle, NpcPlay
from characters.models import Character
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.inputs.declared import salvage
from pbpsite.web import withholdable


class EncounterQuerySet(models.QuerySet["Encounter"]):
    def open_to(self, member: Member) -> Self:
        theirs = self.filter(community=member.community)
        return theirs if member.is_gm else theirs.filter(published=True, withheld=False)


class Encounter(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    community = models.ForeignKey(Community, models.PROTECT, related_name="encounters")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    title = withholdable.CharField(max_length=TITLE_LENGTH, stand_in="Withheld encounter")
    description = withholdable.TextField(blank=True)
    notes = models.TextField(blank=True)  # for GMs only
    settings = models.JSONField(default=dict)  # where it departs from its community's
    deadline_hours = models.PositiveSmallIntegerField(null=True, blank=True)
    at_deadline = models.CharField(max_length=10, choices=AtDeadline, default=AtDeadline.TELL)
    npc_play = models.CharField(max_length=10, choices=NpcPlay, default=NpcPlay.AUTOMATIC)
    published = models.BooleanField(default=False)
    withheld = models.BooleanField(default=False)  # by the administrator

    objects = EncounterQuerySet.as_manager()

    class Meta:
        ordering = ["title", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("battles:encounter", args=[self.community.slug, self.pk])

    @property
    def settings_today(self) -> dict[str, Any]:
        """The community's rules may have changed since it was saved."""
        community = self.community
        return dict(stored.plain(salvage(community.system.Settings, community.settings | self.settings)))

    @property
    def terms_code(self) -> str:
        """So that nobody fights on terms that they have not seen."""
        terms = [self.settings_today, self.deadline_hours, self.at_deadline]
        return sha256(stored.dumps(terms).encode()).hexdigest()[:12]

    def as_battle(self) -> Battle:
        """Never saved: it is for asking what the battle would ask."""
        return Battle(
            community=self.community,
            settings=self.settings_today,
            deadline_hours=self.deadline_hours,
            at_deadline=self.at_deadline,
            **self.community.same_rules,
        )


class EncounterNpc(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="npcs")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    name = models.CharField(max_length=70, blank=True)  # if not the character's own
    side = models.CharField(max_length=30)
    copies = models.PositiveSmallIntegerField(default=1)
    hidden = models.BooleanField(default=False)
    options = models.JSONField(default=dict)  # answers to the system's joining fields

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        name = self.name or self.character.name
        return f"{name} ×{self.copies}" if self.copies > 1 else name

    @property
    def side_title(self) -> str:
        return sides.title(self.side)
