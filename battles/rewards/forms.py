"""The rewards form, a loot table and an NPC's drops."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict

from battles.models import Battle
from battles.rewards import presenters
from battles.rewards.models import NAME_LENGTH, Drops, LootTable
from characters.models import Character
from characters.models.character import WITHHELD_NAME
from characters.purses import assets
from characters.purses.assets import AssetChange
from characters.purses.forms import LINK, REASON
from characters.purses.models import MOST_AT_ONCE, CounterUse
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import Choice, Field, Group, Number, Rows, Several, Text, Values
from pbpsite.rules.problems import Problem
from pbpsite.web.forms.declared import DeclaredEditForm, DeclaredForm
from pbpsite.web.forms.declared.controls import GroupedChoice

EVERYONE = "everyone"
MOST_TICK_BOXES = 24
MOST_REWARDED = 50
MOST_ROLLS = 100


class RewardsForm(DeclaredForm):
    """For a battle's characters or, without a battle, for any of the community's."""

    def __init__(self, community: Community, battle: Battle | None, data: QueryDict | None) -> None:
        self.community = community
        able = presenters.fighters_of(battle) if battle else community.characters.players().ready_to_fight()
        self.names = _names(able)
        self.tables = {str(table.pk): table for table in community.loot_tables.all()}
        self.no_experience = battle.system.no_experience(battle.read_state()) if battle else ""
        self.counters = [
            thing
            for thing in assets.counters(community)
            if thing.counter and not (self.no_experience and thing.counter.use == CounterUse.EXPERIENCE)
        ]
        initial: dict[str, Any] = (
            presenters.suggested(battle) if battle else {"each": presenters.usual(community)}
        )
        initial["each"] = {_box(thing.key): initial["each"][thing.key] for thing in self.counters}
        initial["reason"] = "For the battle" if battle else ""
        fields = self._fields() | {"reason": REASON} | ({} if battle else {"link": LINK})
        super().__init__(fields, data, initial, check=self._problems)

    def _fields(self) -> dict[str, Field]:
        names = self.names
        to = GroupedChoice("For", {EVERYONE: "Each of them", **names}, default=EVERYONE)
        others = [*self.counters, *assets.spells(self.community.system)]
        what = assets.menu(self.community, self.community.catalog.approved(), others)
        amounts = {_box(each.key): Number(str(each), 0, MOST_AT_ONCE, default=0) for each in self.counters}
        fields: dict[str, Field] = {
            "who": Several("Who is rewarded", names, least=1)
            if len(names) <= MOST_TICK_BOXES
            else Rows("Who is rewarded", GroupedChoice("Character", names), most=MOST_REWARDED)
        }
        if amounts:
            fields["each"] = Group("Each of them gets", amounts, help=self.no_experience)
        extra = Group("Item or bonus", assets.amount_of(what) | {"to": to}, optional=True)
        fields["extras"] = Rows("Items and bonuses", extra, most=100)
        if self.tables:
            roll = Group("Loot roll", {"table": _table_choice(self.community), "to": to}, optional=True)
            when = "Rolled when you give the rewards. Any already made for this battle are used first."
            fields["loot"] = Rows("Loot rolls", roll, most=MOST_ROLLS, help=when)
        return fields

    def _problems(self, values: Values) -> Iterator[Problem]:
        for key in ("extras", "loot"):
            for index, row in enumerate(values.get(key, ())):
                if row["to"] not in (EVERYONE, *values["who"]):
                    name = self.names[row["to"]]
                    yield Problem((key, index, "to"), f"{name} is not among those who are rewarded.")
        if len(self._rolls(values)) > MOST_ROLLS:
            yield Problem(("loot",), f"One form can make at most {MOST_ROLLS} loot rolls.")

    def _those(self, values: Values, to: str) -> list[str]:
        return [pk for pk in dict.fromkeys(values["who"]) if to in (EVERYONE, pk)]

    def _rolls(self, values: Values) -> list[tuple[str, LootTable]]:
        rows = values.get("loot", ())
        return [(pk, self.tables[row["table"]]) for row in rows for pk in self._those(values, row["to"])]

    @cached_property
    def _rewarded(self) -> dict[str, Character]:
        return self.community.characters.select_related("member__user").in_bulk(self.values["who"])

    @property
    def rolls(self) -> list[tuple[Character, LootTable]]:
        return [(self._rewarded[pk], table) for pk, table in self._rolls(self.values)]

    @property
    def changes(self) -> list[AssetChange]:
        values = self.values
        shares = [(thing, values["each"][_box(thing.key)], EVERYONE) for thing in self.counters]
        shares += [
            (assets.named(self.community, row["what"]), row["amount"], row["to"]) for row in values["extras"]
        ]
        return [
            AssetChange(self._rewarded[pk], thing, amount)
            for thing, amount, to in shares
            for pk in self._those(values, to)
        ]


def table_form(community: Community, table: LootTable | None, data: QueryDict | None) -> DeclaredForm:
    what = replace(assets.everything(community), optional=True, blank_label="Nothing")
    row = {"chances": Number("Chances", 1, 100), **assets.amount_of(what)}
    rows = Rows(
        "Results",
        Group("Result", row, optional=True),
        most=100,
        help="With chances of 3 and 1, a d4 is rolled, and the first comes up on 1 to 3.",
    )
    saved = {"name": table.name, "rows": table.rows} if table else {}
    fields = {"name": Text("Name", NAME_LENGTH), "rows": rows}
    return DeclaredEditForm(fields, data, saved or {"rows": [{}, {}]}, saved=saved)


def drops_form(npc: Character, data: QueryDict | None) -> DeclaredForm:
    drops = Drops.objects.filter(npc=npc).first() or Drops()
    fields = {
        "rows": assets.rows_of(
            "Always drops",
            assets.everything(npc.community),
            help="Everyone gets the counters. One winner gets each item.",
        ),
        "table": replace(_table_choice(npc.community), optional=True),
    }
    return DeclaredEditForm(
        fields, data, {"rows": drops.rows, "table": drops.table_id and str(drops.table_id)}
    )


def _table_choice(community: Community) -> Choice:
    return GroupedChoice("Loot table", {str(table.pk): table.name for table in community.loot_tables.all()})


def _box(key: str) -> str:
    return key.replace(":", "_")


def _names(characters: QuerySet[Character]) -> dict[str, Any]:
    """Two players may each have an Ash."""
    rows = characters.values_list("pk", "name", "folded_name", "withheld", "member__user__username")
    seen = Counter(row[2] for row in rows)
    return {
        pk: WITHHELD_NAME if withheld else f"{name} ({player})" if seen[folded] > 1 else name
        for pk, name, folded, withheld, player in rows
    }
