"""What the owner sets: the counters, and what experience brings."""

from typing import Any

from django.db import transaction

from characters.purses.models import Counter, CounterUse, GrowthTable
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Invalid, Refusal

MOST_COUNTERS = 20


@transaction.atomic
def save_counter(community: Community, counter: Counter | None, values: dict[str, Any]) -> Counter:
    community.lock()
    counter = counter or Counter(community=community)
    others = [each for each in community.counters.all() if each != counter]
    if len(others) >= MOST_COUNTERS:
        raise Refusal(f"A community has at most {MOST_COUNTERS} counters, with those that are put away.")
    for key, value in values.items():
        setattr(counter, key, value)
    for other in others:
        if fold(other.name) == fold(counter.name):
            raise Invalid.because(f"There is already a counter called {other}.", "name")
        if counter.in_use and other.in_use and counter.use == other.use == CounterUse.EXPERIENCE:
            raise Invalid.because(f"{other} is already this community's experience.", "use")
    counter.save()
    return counter


def save_growth(community: Community, levels: dict[str, int], stats: dict[str, int]) -> None:
    GrowthTable.objects.update_or_create(community=community, defaults={"levels": levels, "stats": stats})
