"""Counters, a GM's changes, the growth table and the loadout."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import QueryDict

from characters.models import Character
from characters.purses import assets, growth
from characters.purses.models import (
    LINK_LENGTH,
    MOST_AT_ONCE,
    NAME_LENGTH,
    REASON_LENGTH,
    Counter,
    CounterUse,
)
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Field, Flag, Group, Number, Rows, Several, Text, Values
from pbpsite.rules.inputs.sheets import Loadout
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.web.forms.declared import DeclaredEditForm, DeclaredForm


class LinkText(Text):
    def read(self, raw: Any) -> str:
        text = super().read(raw)
        try:
            if text:
                URLValidator(schemes=["http", "https"])(text)
        except ValidationError as error:
            raise Invalid.because(f"{self.label} must be a whole address, starting with https://.") from error
        return text


REASON = Text("Reason", REASON_LENGTH, help="Shown in the ledger, to all who can read the sheet.")
LINK = LinkText("Link", LINK_LENGTH, optional=True, help="The thread or post that it is for.")
COUNTER: dict[str, Field] = {
    "name": Text("Name", NAME_LENGTH, help="Such as Gold, Experience or Reputation."),
    "use": Choice("What it is", dict(CounterUse.choices), default=CounterUse.MONEY.value),
    "usual_reward": Number(
        "Usual reward",
        0,
        MOST_AT_ONCE,
        default=0,
        help="What the rewards form opens with, for each character.",
    ),
}


def counter_form(counter: Counter | None, data: QueryDict | None) -> DeclaredForm:
    if counter is None:
        return DeclaredForm(COUNTER, data)
    fields = COUNTER | {
        "in_use": Flag("In use", help="Untick to put it away. Balances and ledgers are kept.")
    }
    return DeclaredEditForm(fields, data, {key: getattr(counter, key) for key in fields})


def adjustment_form(community: Community, data: QueryDict | None) -> DeclaredForm:
    counters = assets.counters(community)
    choice = assets.menu(community, community.catalog.none(), [*counters, *assets.spells(community.system)])
    amount = Number("Amount", -MOST_AT_ONCE, MOST_AT_ONCE, help="Such as 50 to give, or -50 to take.")

    def check(values: Values) -> None:
        if not values["amount"]:
            raise Invalid.because("Amount cannot be 0.", "amount")

    fields = {"what": choice, "amount": amount, "reason": REASON, "link": LINK}
    return DeclaredForm(fields, data, {"what": counters[0].key} if counters else {}, check=check)


def gear_form(character: Character, key: str, data: QueryDict | None) -> DeclaredForm:
    rows = fields_of(character.system.Sheet)[key]
    piece = rows.item.fields if isinstance(rows, Rows) and isinstance(rows.item, Group) else {}
    return DeclaredForm({**piece, "reason": REASON, "link": LINK}, data)


def reversal_form(data: QueryDict | None) -> DeclaredForm:
    return DeclaredForm({"reason": replace(REASON, label="Why it is reversed")}, data)


def growth_form(community: Community, counter: Counter, data: QueryDict | None) -> DeclaredForm:
    system, table = community.system, growth.table_of(community)
    steps = {
        str(step.level): Number(step.heading, 1, MOST_AT_ONCE, optional=True)
        for step in growth.open_steps(system)
    }
    stats = {
        key: Number(field.label, 1, MOST_AT_ONCE, optional=True)
        for key, field in growth.open_stats(system).items()
    }
    groups = {
        "levels": Group(
            f"{counter} to have earned",
            steps,
            help="In all, spent or not. The player then need not apply. Blank leaves it to the rules.",
        ),
        "stats": Group(f"{counter} to spend on one point", stats, help="Blank if it cannot be bought."),
    }

    def check(values: Values) -> Iterator[Problem]:
        least = 0
        for level, amount in values.get("levels", {}).items():
            if amount is not None and amount < least:
                yield Problem(("levels", level), f"It cannot need less than the {least:,} before it.")
            least = max(least, amount or 0)

    fields = {key: group for key, group in groups.items() if group.fields}
    return DeclaredEditForm(fields, data, {"levels": table.levels, "stats": table.stats}, check=check)


def loadout_form(character: Character, loadout: Loadout, data: QueryDict | None) -> DeclaredForm:
    sheet, rows = character.current.sheet, fields_of(character.system.Sheet)[loadout.carried]
    owned = loadout.owned(sheet)
    names = {thing.row: thing.label for thing in assets.spells(character.system) if thing.row in owned}
    most = rows.most if isinstance(rows, Rows) else None
    field = Several(f"{rows.label} to carry", names, most=most, help=rows.help)
    return DeclaredForm({"carried": field}, data, {"carried": sheet.get(loadout.carried, [])})
