"""What battles ask of characters, inside their own transaction. A battle is known here only by its id."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from msgspec import structs

from characters import kit, legality, levels
from characters.content import Content, Kit, adjusted
from characters.kit import Holding
from characters.models import Character, Outing
from characters.services import versions
from pbpsite.rules import stored
from pbpsite.rules.commands import Entrant
from pbpsite.rules.entrants import IllegalSheet
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.state import Fighter


@transaction.atomic
def enter(character: Character, battle_id: str) -> Entrant:
    """A copy of the approved sheet and its catalog entries. The caller chooses the side."""
    character.lock()
    if character.retired or character.approved is None:
        raise Refusal(f"{character} {'is retired' if character.retired else 'has no approved sheet yet'}.")
    sheet = character.approved.sheet
    held = kit.holdings(character.community, character.approved.kit)
    if found := legality.problems(character.system, sheet, held, npc=character.npc):
        raise IllegalSheet(character.name, Invalid(found))
    consumables = [holding for holding in held if holding.entry.ability.consumed]
    if character.npc:
        brought = {holding.entry.pk: holding.quantity for holding in consumables}
    else:
        brought = _reserve(character, battle_id, consumables)
    abilities = [structs.replace(each.entry.ability, quantity=brought.get(each.entry.pk)) for each in held]
    return Entrant(name=character.name, side="", sheet=sheet, npc=character.npc, abilities=abilities)


def leave(character: Character, battle_id: str) -> None:
    """Give back what was reserved, with no record of the battle."""
    character.outings.running().filter(battle_id=battle_id).delete()


@transaction.atomic
def finish(
    character: Character,
    battle_id: str,
    title: str,
    result: str,
    fighter: Fighter,
    opponents: Sequence[Fighter],
    now: datetime,
) -> None:
    """Record the result and leave the battle's marks on the sheet, once."""
    if character.npc:
        return
    character.lock()
    outing, _ = character.outings.get_or_create(battle_id=battle_id)
    if outing.finished_at:
        return
    held = character.current.kit
    spent = {entry: min(used, held.get(entry, 0)) for entry, used in _used(outing, fighter).items()}
    outing.consumed = {entry: quantity for entry, quantity in spent.items() if quantity}
    outing.title, outing.result, outing.finished_at = title, result, now
    outing.npc_level = _strongest_npc(character, opponents)
    outing.save()
    taken = {entry: -quantity for entry, quantity in outing.consumed.items()}
    _mark(character, character.system.sheets.after_battle, fighter, taken, f"After “{title}”", now)


@transaction.atomic
def reopen(character: Character, battle_id: str, fighter: Fighter, now: datetime) -> None:
    """The reverse of `finish`. Refuses if what was left over has since gone to another battle."""
    character.lock()
    outing = character.outings.finished().filter(battle_id=battle_id).first()
    if outing is None:
        return
    _check_still_there(character, outing, fighter)
    cause = f"The ending of “{outing.title}” was undone"
    _mark(character, character.system.sheets.undo_battle, fighter, outing.consumed, cause, now)
    outing.consumed, outing.result, outing.npc_level, outing.finished_at = {}, "", None, None
    outing.save()


def _reserve(character: Character, battle_id: str, consumables: Sequence[Holding]) -> Kit:
    """All that is not away in another battle, but no more than one battle can use."""
    if character.outings.filter(battle_id=battle_id).exists():
        raise Refusal(f"{character} is already in this battle.")
    away, brought = kit.reserved(character), {}
    for holding in consumables:
        free = max(0, holding.quantity - away[holding.entry.pk])
        brought[holding.entry.pk] = min(free, holding.entry.ability.uses or free)
    names = {holding.entry.pk: holding.entry.name for holding in consumables}
    character.outings.create(battle_id=battle_id, reserved=brought, names=names)
    return brought


def _used(outing: Outing, fighter: Fighter) -> Kit:
    return {
        entry: min(most, fighter.used.get(outing.names[entry], 0)) for entry, most in outing.reserved.items()
    }


def _check_still_there(character: Character, outing: Outing, fighter: Fighter) -> None:
    away, used = kit.reserved(character), _used(outing, fighter)
    for entry, brought in outing.reserved.items():
        free = max(0, character.current.kit.get(entry, 0) - away[entry])
        if (short := brought - used[entry] - free) > 0:
            raise Refusal(
                f"{character} has since used {outing.names[entry]} or taken it to another battle, so "
                f"this one cannot have it back. A GM can give them {short} more, and then undo."
            )


def _strongest_npc(character: Character, opponents: Sequence[Fighter]) -> int | None:
    npcs = (each for each in opponents if each.npc and not each.owner)
    found = (levels.level_of(character.system, stored.plain(each.sheet)) for each in npcs)
    return max((level for level in found if level is not None), default=None)


def _mark(
    character: Character,
    rule: Callable[[Any, Any], Any],
    fighter: Fighter,
    by: Kit,
    cause: str,
    now: datetime,
) -> None:
    def change(old: Content) -> Content:
        sheet = rule(stored.typed(old.sheet, character.system.Sheet), fighter)
        return replace(old, sheet=stored.plain(sheet), kit=adjusted(old.kit, by))

    versions.amend(character, change, cause, None, now)
