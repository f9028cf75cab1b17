"""A community's published versions of its rule set, the draft of the next, and its owner's own words."""

from django.db import models
from django.urls import reverse

from pbpsite.communities.models import Community, Member, PlaysByRules
from pbpsite.rules.battle import stored
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rules.rulesets.system import RuleSetSystem


class Edition(PlaysByRules):
    """One published version. It never changes: going back publishes the old rules under a new number."""

    community = models.ForeignKey(Community, models.PROTECT, related_name="editions", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    published_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["community", "number"], name="one_edition_a_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("rulesets:version", args=[self.community.slug, self.number])


class Draft(models.Model):
    """Every community with a rule set has one. Each value is well formed, but the whole may have faults."""

    community = models.OneToOneField(Community, models.CASCADE, primary_key=True, related_name="draft")
    data = models.TextField()  # JSON
    revision = models.PositiveIntegerField(default=0)  # raised by every change

    def __str__(self) -> str:
        return f"The draft of {self.community}'s rules"

    def read(self) -> RuleSet:
        """A copy of its own, which the caller may change."""
        return stored.loads(self.data, RuleSet)

    def build(self) -> RuleSetSystem:
        """Raises `Invalid` with every fault."""
        return library.from_json(self.data)

    @property
    def is_first(self) -> bool:
        """Nothing has been published, and a starter stands in meanwhile."""
        return not self.community.editions.exists()

    @property
    def is_ahead(self) -> bool:
        """Sample fighters belong to the test bench: no player meets them."""
        draft, published = self.read(), self.community.system
        if isinstance(published, RuleSetSystem):
            draft.samples = published.ruleset.samples
        return files.digest(draft) != self.community.ruleset_id or self.is_first


class OwnWordsQuerySet(models.QuerySet["OwnWords"]):
    def passages_of(self, community: Community) -> list[dict[str, str]]:
        return self.filter(community=community).values_list("passages", flat=True).first() or []


class OwnWords(models.Model):
    """For the page of a built-in rulebook. A rule set holds its own."""

    community = models.OneToOneField(Community, models.CASCADE, primary_key=True, related_name="+")
    passages = models.JSONField(default=list)

    objects = OwnWordsQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The own words of {self.community}"
