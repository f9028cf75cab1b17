"""The part of a transfer that is on the sheet: catalog entries, gear, spells and points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction

from characters import kit, legality
from characters.content import Content, adjusted
from characters.models import Character
from characters.purses.assets import AssetChange
from characters.purses.models import Transfer, TransferKind
from characters.services import versions
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.sheets import Loadout
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem


def change(transfer: Transfer, character: Character, changes: Sequence[AssetChange]) -> None:
    """At once, without approval. The caller locks the character."""
    if not changes:
        return
    system, before = character.system, character.current.content
    check_free(character, changes, trading=transfer.kind == TransferKind.TRADE)
    _check_legal(character, before, _changed(system, before, changes))
    gm = transfer.author if transfer.author.is_gm else None
    versions.amend(
        character, lambda old: _changed(system, old, changes), transfer.title, gm, transfer.made_at
    )


def check_free(character: Character, changes: Sequence[AssetChange], *, trading: bool = True) -> None:
    """Whatever they are to lose must be theirs, and not away in a battle.

    A battle has its own copy of what is not used up, so that need only stay if someone else would get it.
    """
    sheet, fighting = character.current.sheet, trading and character.participations.running().exists()
    away, taken = kit.reserved(character), Counter[str]()
    for each in changes:
        thing = each.thing
        if thing.field and thing.field not in fields_of(character.system.Sheet):
            raise Refusal(f"Sheets no longer have {thing}.")
        if thing.row is not None and abs(each.amount) != 1:
            raise Refusal(f"{thing} comes one at a time.")
        if each.amount > 0 or not (thing.entry or thing.row is not None):
            continue
        taken[thing.key] -= each.amount
        if thing.entry:
            held, ability = character.current.kit.get(thing.key, 0), thing.entry.ability
            busy = away[thing.key] if ability.consumed else fighting and not ability.keepsake
        else:
            held = sum(sheet.get(key, []).count(thing.row) for key in _lists(character.system, thing.field))
            busy = fighting
        if taken[thing.key] > held:
            raise Refusal(f"{character} has {'only ' + thing.times(held) if held else f'no {thing}'}.")
        if taken[thing.key] > held - busy:
            raise Refusal(f"{character} has taken {thing} into a battle that is not over yet.")


@transaction.atomic
def carry(character: Character, loadout: Loadout, chosen: Sequence[str], now: datetime) -> None:
    """Choose which of what they own goes into their next battles."""
    character.lock()
    if character.approved is None or character.retired:
        raise Refusal(
            f"{character} {'is retired' if character.retired else 'needs an approved sheet first'}."
        )
    if set(chosen) - set(loadout.owned(character.current.sheet)):
        raise Refusal(f"{character} no longer owns all of those. Choose again.")

    def repacked(old: Content) -> Content:
        owned = loadout.owned(old.sheet)
        carried = [key for key in owned if key in chosen]
        spare = [key for key in owned if key not in chosen]
        return replace(old, sheet=old.sheet | {loadout.carried: carried, loadout.spare: spare})

    _check_legal(character, character.current.content, repacked(character.current.content))
    versions.amend(character, repacked, "Changed loadout", None, now)


def _changed(system: AnySystem, old: Content, changes: Sequence[AssetChange]) -> Content:
    """`old` may be an unapproved edit, which may lack what is taken away."""
    sheet, entries = stored.plain(stored.typed(old.sheet, system.Sheet)), Counter[str]()
    for each in changes:
        thing = each.thing
        if thing.entry:
            entries[thing.key] += each.amount
        elif thing.row is None:
            sheet[thing.field] = (sheet[thing.field] or 0) + each.amount
        elif each.amount > 0:
            sheet[thing.field].append(thing.row)
        else:
            _remove([sheet[key] for key in _lists(system, thing.field)], thing.row)
    return replace(old, sheet=sheet, kit=adjusted(old.kit, entries))


def _lists(system: AnySystem, field: str) -> list[str]:
    loadout = system.sheets.loadout
    return [field, loadout.carried] if loadout and field == loadout.spare else [field]


def _remove(lists: Sequence[list[Any]], row: Any) -> None:
    """An edit may have changed a piece of gear, and still loses it."""
    for rows in lists:
        for index, each in enumerate(rows):
            if each == row or (isinstance(row, dict) and each["name"] == row["name"]):
                del rows[rows.index(row) if row in rows else index]
                return


def _check_legal(character: Character, before: Content, after: Content) -> None:
    """What was wrong with the sheet already is no reason to refuse."""
    old, new = (
        [
            problem.message
            for problem in legality.problems(
                character.system, content.sheet, kit.holdings(character.community, content.kit), npc=False
            )
        ]
        for content in (before, after)
    )
    if fresh := [message for message in new if message not in old]:
        raise Refusal(f"That would break the rules for {character}. {' '.join(fresh)}")
