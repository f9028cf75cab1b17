"""What the rewards form opens with, and loot in words."""

from collections import Counter
from itertools import cycle
from typing import Any

from django.db.models import QuerySet

from battles.models import Battle
from battles.rewards.models import Drops, Loot
from characters.models import BattleResult, Character, Participation
from characters.purses import assets
from characters.purses.models import Transfer
from characters.purses.signals import Note
from pbpsite.communities.models import Community


def fighters_of(battle: Battle) -> QuerySet[Character]:
    """The players' characters who were there at the end."""
    ended = Participation.objects.finished().filter(
        battle_id=battle.pk, character__in=battle.seats.values("character")
    )
    return battle.community.characters.filter(pk__in=ended.values("character"))


def usual(community: Community) -> Counter[str]:
    return Counter(
        {each.key: each.counter.usual_reward for each in assets.counters(community) if each.counter}
    )


def suggested(battle: Battle) -> dict[str, Any]:
    """Everyone gets a beaten NPC's counters. Its items and its loot roll go to the winners in turn."""
    characters, state = fighters_of(battle), battle.read_state()
    ended = Participation.objects.filter(battle_id=battle.pk, character__in=characters)
    results = dict(ended.values_list("character", "result"))
    stayed = [each.pk for each in characters if results[each.pk] != BattleResult.FORFEITED]
    winners = [pk for pk in stayed if results[pk] == BattleResult.WON]
    beaten = {each.name for each in state.fighters if each.side != state.winner or not each.standing}
    npcs = (
        [seat.character_id for seat in battle.seats.filter(npc=True) if seat.name in beaten]
        if winners
        else []
    )
    drops = {each.npc_id: each for each in Drops.objects.filter(npc__in=npcs)}
    known = assets.find(battle.community, (row["what"] for each in drops.values() for row in each.rows))
    each, extras, loot, turn = usual(battle.community), [], [], cycle(winners)
    for dropped in (drops[npc] for npc in npcs if npc in drops):
        for row in (row for row in dropped.rows if row["what"] in known):
            if known[row["what"]].counter:
                each[row["what"]] += row["amount"]
            else:
                extras.append(row | {"to": next(turn)})
        if dropped.table_id:
            loot.append({"table": str(dropped.table_id), "to": next(turn)})
    return {"who": stayed, "each": each, "extras": extras, "loot": loot}


def loot_notes(transfer: Transfer) -> list[Note]:
    rolled = list(
        Loot.objects.filter(reward__transfer=transfer).select_related("character", "roll").order_by("pk")
    )
    found = assets.find(transfer.community, (loot.what for loot in rolled)) if rolled else {}

    def result(loot: Loot) -> str:
        thing = found.get(loot.what)
        if not loot.what:
            return "nothing"
        name = (
            "something" if thing is None or (thing.entry and thing.entry.secret) else thing.times(loot.amount)
        )
        return name if loot.given else f"{name}, which they could not take"

    return [
        Note(
            f"{loot.character} rolled {'for loot' if loot.roll.withheld else loot.working}: {result(loot)}.",
            loot.roll.get_absolute_url(),
            "Check the roll",
        )
        for loot in rolled
    ]


def tables_for_a_file(community: Community) -> list[dict[str, Any]]:
    names = assets.Names(community)

    def result(row: dict[str, Any]) -> dict[str, Any]:
        return {"chances": row["chances"], **names.write(row["what"]), "amount": row["amount"]}

    return [{"name": each.name, "rows": list(map(result, each.rows))} for each in community.loot_tables.all()]
