"""Opening a community's draft for its owner, and saving it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from pbpsite.communities.access import as_owner
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rulesets import services
from pbpsite.rulesets.builder.draft import reading
from pbpsite.rulesets.builder.draft.spots import Spot
from pbpsite.rulesets.models import Draft


@dataclass
class OpenDraft:
    draft: Draft

    @cached_property
    def program(self) -> Program:
        return reading.program_of(self.draft.data)

    def system(self) -> RuleSetSystem | None:
        """None if it has faults. Ask for this first, and the formulas are read only once."""
        try:
            system = self.draft.build()
        except Invalid:
            return None
        self.program = system.program
        return system

    @property
    def ruleset(self) -> RuleSet:
        return self.program.ruleset

    @property
    def slug(self) -> str:
        return self.draft.community.slug

    def save(self, changed: RuleSet) -> None:
        """Refuses if another owner has saved since this request read the draft."""
        services.edit_draft(self.draft.community, lambda _: changed, based_on=self.draft.revision)

    def url(self, spot: Spot | None) -> str:
        """A list inside a part is on that part's page."""
        if spot is None:
            return reverse("builder:home", args=[self.slug])
        page = spot.parent if spot.is_list and spot.parent else spot
        return reverse("builder:part", args=[self.slug, page.address])


View = Callable[..., HttpResponse]


def on_the_draft(view: View) -> View:
    """Gives the view the open draft in place of the community's slug."""

    @wraps(view)
    def opening(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        community = as_owner(request, slug).community
        if community.ruleset_id is None:  # a built-in rulebook has no draft
            return redirect("rulesets:start", slug)
        return view(request, OpenDraft(community.draft), **more)

    return never_cache(opening)
