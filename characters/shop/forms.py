"""A price, a purchase and an offer."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import QueryDict

from characters import levels
from characters.kit import MOST_OF_ONE
from characters.models import Character
from characters.purses import assets
from characters.purses.models import MOST_AT_ONCE, CounterUse
from characters.shop import goods
from characters.shop.models import Price
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import Choice, Field, Number, Values
from pbpsite.rules.problems import Problem
from pbpsite.web.forms.declared import DeclaredEditForm, DeclaredForm

NEEDS: dict[str, Any] = {"optional": True, "section": "Who may buy it", "advanced": True}
COUNTERS = ("counter_id", "held_in_id")


def _unsold(community: Community) -> Choice:
    sold = set(community.prices.on_sale().values_list("key", flat=True))
    spells = [each for each in assets.spells(community.system) if each.key not in sold]
    return assets.menu(community, community.catalog.listed_for(None).exclude(pk__in=sold), spells)


class PriceForm(DeclaredEditForm):
    def __init__(
        self, community: Community, price: Price | None, data: QueryDict | None, what: str = ""
    ) -> None:
        counters = {str(each.pk): each.name for each in community.counters.in_use()}
        money = community.counters.in_use().filter(use=CounterUse.MONEY).first()
        fields: dict[str, Field] = {}
        unsold = _unsold(community) if price is None else None
        self.has_nothing_to_sell = unsold is not None and not unsold.options
        if unsold is not None:
            fields["what"] = unsold
        fields |= {
            "amount": Number("Price", 0, MOST_AT_ONCE),
            "counter_id": Choice("Paid in", counters, default=money and str(money.pk)),
            "stock": Number("In stock", 0, MOST_AT_ONCE, optional=True, blank_word="no limit"),
        }
        if (ladder := community.system.sheets.ladder) and (steps := levels.steps(community.system)):
            label = f"Lowest {ladder.word}"
            fields["least_level"] = Number(label, 0, steps[-1].level, **NEEDS)
        fields |= {
            "least_held": Number("Must hold at least", 1, MOST_AT_ONCE, **NEEDS),
            "held_in_id": Choice("Of", counters, help="This is not spent.", **NEEDS),
        }
        saved = {key: getattr(price, key) for key in fields} if price else {}
        saved |= {key: str(saved[key]) for key in COUNTERS if saved.get(key)}
        super().__init__(fields, data, saved or {"what": what}, saved=saved, check=_both_or_neither)

    @property
    def terms(self) -> dict[str, Any]:
        """As a price holds them."""
        terms = {key: value for key, value in self.values.items() if key != "what"}
        return terms | {key: int(terms[key]) for key in COUNTERS if terms[key]}


def _both_or_neither(values: Values) -> Iterator[Problem]:
    if bool(values["least_held"]) != bool(values["held_in_id"]):
        yield Problem(("least_held",), "Give both how much and of what, or neither.")


def own_choice(label: str, characters: Sequence[Character], preferred: str | None) -> Choice:
    names = {each.pk: each.name for each in characters}
    return Choice(label, names, default=preferred if preferred in names else next(iter(names), None))


def purchase_form(buyers: Sequence[Character], preferred: str | None, data: QueryDict | None) -> DeclaredForm:
    fields = {
        "buyer": own_choice("For", buyers, preferred),
        "quantity": Number("How many", 1, MOST_OF_ONE, default=1),
    }
    return DeclaredForm(fields, data)


def offer_form(sender: Character, receiver: Character, data: QueryDict | None) -> DeclaredForm:
    fields = {
        "gives": assets.rows_of(f"{sender} gives", goods.menu(sender)),
        "asks": assets.rows_of(f"{receiver} gives", goods.menu(receiver), help="Leave it empty for a gift."),
    }
    return DeclaredForm(fields, data, {"gives": [{}]})
