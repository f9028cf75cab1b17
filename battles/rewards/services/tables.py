"""Loot tables, and NPCs' drops."""

from typing import Any

from django.db import transaction

from battles.rewards.models import Drops, LootTable
from characters.models import Character
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Invalid, Refusal

MOST_TABLES = 200


@transaction.atomic
def save_table(community: Community, table: LootTable | None, name: str, rows: list[dict[str, Any]]) -> None:
    community.lock()
    table = table or LootTable(community=community)
    names = [fold(each) for each in community.loot_tables.exclude(pk=table.pk).values_list("name", flat=True)]
    if len(names) >= MOST_TABLES:
        raise Refusal(f"A community has at most {MOST_TABLES} loot tables.")
    if fold(name) in names:
        raise Invalid.because("Another loot table has that name.", "name")
    if len(rows) < 2:
        raise Invalid.because("A table needs at least two results to roll between.", "rows")
    table.name, table.rows = name, rows
    table.save()


@transaction.atomic
def delete_table(table: LootTable) -> None:
    table.community.lock()
    table.delete()


def save_drops(npc: Character, rows: list[dict[str, Any]], table: str | None) -> None:
    Drops.objects.update_or_create(npc=npc, defaults={"rows": rows, "table_id": table})
