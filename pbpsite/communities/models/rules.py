"""Which rules something plays by: a built-in rulebook, or one rule set exactly as it was published."""

from functools import lru_cache
from typing import Any

from django.db import models

from pbpsite.rules import systems
from pbpsite.rules.rulesets import library
from pbpsite.rules.system import AnySystem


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
