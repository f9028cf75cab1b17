"""Giving rewards and taking them back, and keeping loot tables and NPCs' drops."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import product
from typing import Any

from django.db import transaction

from battles.models import Battle, Status
from battles.rewards.models import NAME_LENGTH, Drops, Loot, LootTable, Reward
from battles.rolls.services.free_rolls import roll_freely
from characters.models import Character
from characters.purses import assets
from characters.purses.assets import AssetChange, Names
from characters.purses.models import MOST_AT_ONCE, CounterUse, Transfer, TransferKind
from characters.purses.services import ledger
from characters.services.catalog.importing import refuse_replacing
from pbpsite.communities.models import Community, Member
from pbpsite.dice.notation import parse
from pbpsite.dice.proof.receipts import read_body
from pbpsite.rules.inputs.fields import Group, Number, Rows, Text, Values, fold
from pbpsite.rules.problems import Invalid, Refusal


@transaction.atomic
def give(
    gm: Member,
    changes: Sequence[AssetChange],
    rolls: Sequence[tuple[Character, LootTable]],
    now: datetime,
    *,
    reason: str,
    link: str = "",
    battle: Battle | None = None,
) -> Transfer:
    """Whatever can be refused comes before the first die, so a refusal never gives a second try."""
    gm.community.lock()
    if battle:
        _check_battle(battle, changes)
        link = battle.get_absolute_url()
    if not (rolls or any(change.amount for change in changes)):
        raise Refusal("There is nothing to give. Choose someone, and an amount or an item.")
    transfer = ledger.record(gm, TransferKind.REWARD, changes, now, reason=reason, link=link)
    reward = Reward.objects.create(transfer=transfer, battle=battle)
    for (character, table), earlier in zip(rolls, _rolled_before(battle, rolls), strict=True):
        _take(reward, earlier or _roll(gm, table, now), character)
    ledger.tell(transfer)
    if battle:
        Battle.objects.filter(pk=battle.pk).redraw()
    return transfer


def take_back(battle: Battle, now: datetime) -> None:
    for reward in battle.rewards.standing():
        author = battle.entries.latest("number").author or reward.transfer.author
        try:
            ledger.reverse(reward.transfer, author, now, reason="The battle's ending was undone")
        except Refusal as refusal:
            raise Refusal(
                f"The ending cannot be undone, because its rewards cannot be taken back. {refusal} "
                "A GM can put that right in the ledger, and then undo."
            ) from refusal


def _check_battle(battle: Battle, changes: Sequence[AssetChange]) -> None:
    battle.refresh_from_db()
    if battle.status != Status.OVER:
        raise Refusal("Rewards are for a battle that has ended.")
    if battle.rewards.standing().exists():
        raise Refusal("This battle's rewards have already been given. To change them, reverse them first.")
    if any(_is_barred(battle, change) for change in changes):
        raise Refusal(battle.system.no_experience(battle.read_state()))


def _is_barred(battle: Battle | None, change: AssetChange) -> bool:
    counter = change.thing.counter
    is_experience = counter is not None and counter.use == CounterUse.EXPERIENCE and change.amount > 0
    return bool(is_experience and battle and battle.system.no_experience(battle.read_state()))


def _rolled_before(battle: Battle | None, rolls: Sequence[tuple[Character, LootTable]]) -> list[Loot | None]:
    """Or reversing the rewards, or the ending, would be a free re-roll, and so would a new table.

    One's own roll on that table comes first, then anyone's on it, and then any that is left.
    """
    earlier = Loot.objects.filter(reward__battle=battle).order_by("pk") if battle else ()
    unused = {loot.roll_id: loot for loot in earlier}
    found: list[Loot | None] = [None] * len(rolls)
    for any_table, anyones in product((False, True), repeat=2):
        for index, (character, table) in enumerate(rolls):
            for loot in () if found[index] else unused.values():
                if (any_table or loot.table_id == table.pk) and (
                    anyones or loot.character_id == character.pk
                ):
                    found[index] = unused.pop(loot.roll_id)
                    break
    return found


def _roll(gm: Member, table: LootTable, now: datetime) -> Loot:
    roll = roll_freely(gm, parse(f"1d{table.sides}"), now, label=f"Loot: {table}").roll
    face = read_body(roll.body).dice[0][1]
    low, high, row = next(each for each in table.ranges if face <= each[1])
    faces = f"{low} to {high}" if low < high else str(low)
    working = f"{face} on {table} (d{table.sides}, row for {faces})"
    return Loot(table=table, roll=roll, working=working, what=row["what"] or "", amount=row["amount"])


def _take(reward: Reward, rolled: Loot, character: Character) -> None:
    """What the character cannot take is noted, and the roll stands."""
    given = False
    with suppress(Refusal):
        change = AssetChange(character, assets.named(character.community, rolled.what), rolled.amount)
        if not _is_barred(reward.battle, change):
            ledger.add(reward.transfer, [change])
            given = True
    same = {key: getattr(rolled, key) for key in ("table", "roll", "working", "what", "amount")}
    reward.loot.create(character=character, given=given, **same)


MOST_TABLES = 200
_RESULT = {
    "chances": Number("Chances", 1, 100),
    **Names.FIELDS,
    "amount": Number("Amount", 1, MOST_AT_ONCE, default=1),
}
_TABLE = {"name": Text("Name", NAME_LENGTH), "rows": Rows("Results", Group("Result", _RESULT), most=100)}
TABLES = Rows("Loot tables", Group("Loot table", _TABLE), most=MOST_TABLES)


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


def import_tables(community: Community, raw: Any, *, overwrite: bool) -> str:
    """Inside the catalog's import. Returns what it did, in words."""
    names, new = Names(community), dict[str, LootTable]()
    for table in names.take_in(TABLES, raw, _read_table):
        if new.setdefault(fold(table.name), table) is not table:
            raise Refusal(f"The file has two loot tables called {table}.")
    old = {fold(table.name): table for table in community.loot_tables.all()}
    changed = [key for key in new if key not in old or _gives(names, old[key]) != _gives(names, new[key])]
    if not overwrite:
        refuse_replacing([old[key] for key in changed if key in old], "loot table ")
    for key in changed:
        save_table(community, old.get(key), new[key].name, new[key].rows)
    return names.report(TABLES, len(changed))


def _gives(names: Names, table: LootTable) -> list[tuple[Any, ...]]:
    return [(row["chances"], names.write(row["what"]), row["amount"]) for row in table.rows]


def _read_table(names: Names, table: Values) -> LootTable:
    if len(table["rows"]) < 2:
        raise Refusal(f"The loot table {table['name']} needs at least two results to roll between.")
    found = ((row, names.read(row)) for row in table["rows"])
    rows = [{"chances": row["chances"], "what": it and it.key, "amount": row["amount"]} for row, it in found]
    return LootTable(name=table["name"], rows=rows)


@transaction.atomic
def delete_table(table: LootTable) -> None:
    table.community.lock()
    table.delete()


def save_drops(npc: Character, rows: list[dict[str, Any]], table: str | None) -> None:
    Drops.objects.update_or_create(npc=npc, defaults={"rows": rows, "table_id": table})
