"""A sheet as it was once saved. Saving again makes another."""

from django.db import models
from django.urls import reverse

from characters.content import NAME_LENGTH, Content
from characters.models.character import WITHHELD_NAME, Character
from characters.models.review import Reviewed
from pbpsite.communities.models import Member, PlaysByRules
from pbpsite.web import withholdable


class Version(Reviewed, PlaysByRules):
    """It keeps the rules that it was written under, so a field that has since gone can still be read."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    name = withholdable.CharField(max_length=NAME_LENGTH, stand_in=WITHHELD_NAME)
    description = withholdable.TextField(blank=True)
    sheet = models.JSONField()
    kit = models.JSONField(default=dict, blank=True)
    profile = withholdable.JSONField(default=dict, blank=True, stand_in=lambda version, stored: {})
    starting_level = models.PositiveIntegerField(null=True, blank=True)
    edited_by = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")  # a GM
    cause = withholdable.TextField(
        blank=True, flag="cause_withheld"
    )  # for a change that was not its player's edit
    withheld = models.BooleanField(default=False)  # its name, description and profile, by the administrator
    cause_withheld = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "number"], name="one_version_a_number")]
        indexes = [models.Index(fields=["author", "status"], name="sheets_by_status")]

    def __str__(self) -> str:
        return f"{self.name}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("characters:version", args=[self.character_id, self.number])

    @property
    def origin(self) -> str:
        if self.edited_by:
            return f"Edited by {self.edited_by}"
        return self.cause.removesuffix(".") or f"Written by {self.author}"

    @property
    def content(self) -> Content:
        return Content(self.name, self.description, self.sheet, self.kit, self.profile, self.starting_level)
