"""The owner's counters and growth table, and turning experience into a level or a point of a stat."""

from datetime import datetime
from typing import Any

from django.db import transaction

from characters.models import Character, ReviewStatus
from characters.purses.assets import Asset, AssetChange
from characters.purses.growth import Growth
from characters.purses.models import Counter, CounterUse, GrowthTable, Transfer, TransferKind
from characters.purses.services import ledger
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Invalid, Refusal


@transaction.atomic
def take_level(character: Character, level: int, now: datetime) -> Transfer:
    progress, counter = _locked(character)
    step, ladder = progress.step, character.system.sheets.ladder
    if not (ladder and step and step.level == level and progress.needed is not None):
        raise Refusal(f"That is not the next step that {counter} brings {character}.")
    if progress.earned < progress.needed:
        raise Refusal(
            f"That needs {progress.needed:,} {counter}. {character} has earned {progress.earned:,}."
        )
    character.applications.filter(status=ReviewStatus.WAITING).update(status=ReviewStatus.WITHDRAWN)
    change = AssetChange(character, Asset(field=ladder.field, label=ladder.word.capitalize()), 1)
    link = character.get_absolute_url()
    return ledger.record(
        character.member, TransferKind.LEVEL, [change], now, reason=f"Reached {step}", link=link
    )


@transaction.atomic
def buy_point(character: Character, field: str, now: datetime, *, price: int) -> Transfer:
    """`price` is the one that the player saw."""
    progress, counter = _locked(character)
    stat = next((each for each in progress.stats if each.key == field and each.price == price), None)
    if stat is None:
        raise Refusal("The prices have changed. Look at them again first.")
    point = Asset(field=field, label=stat.label)
    changes = [AssetChange(character, Asset(counter), -price), AssetChange(character, point, 1)]
    reason, link = f"Raised {stat.label} to {stat.value + 1}", character.get_absolute_url()
    return ledger.record(character.member, TransferKind.PURCHASE, changes, now, reason=reason, link=link)


def _locked(character: Character) -> tuple[Growth, Counter]:
    character.community.lock()
    character.lock()
    ledger.check_active(character)
    progress = Growth(character)
    if progress.counter is None:
        raise Refusal(f"{character.community} does not count experience.")
    return progress, progress.counter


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
