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
from characters.models import Character, Participation
from characters.services import versions
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.catalog.form import misfits
from pbpsite.rules.commands import Entrant
from pbpsite.rules.joining.entrants import IllegalSheet
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.web.withholdable import original


@transaction.atomic
def enter(character: Character, battle_id: str, system: AnySystem | None = None) -> Entrant:
    """A copy of the approved sheet and its catalog entries. The caller chooses the side.

    `system` is the battle's, which may be an earlier version of the community's rules.
    """
    character.lock()
    return _entrant(character, system, lambda consumables: _reserve(character, battle_id, consumables))


def as_entrant(character: Character) -> Entrant:
    """For a simulation, which takes nothing from the character."""
    return _entrant(character, None, _all_of)


def _all_of(consumables: list[kit.Holding]) -> dict[str, int]:
    return {holding.entry.pk: holding.quantity for holding in consumables}


def _entrant(
    character: Character, system: AnySystem | None, bring: Callable[[list[kit.Holding]], dict[str, int]]
) -> Entrant:
    if character.retired or character.approved is None:
        raise Refusal(f"{character} {'is retired' if character.retired else 'has no approved sheet yet'}.")
    sheet = character.approved.sheet
    owned = kit.holdings(character.community, character.approved.kit)
    held = [holding for holding in owned if not holding.entry.ability.keepsake]
    if (system := system or character.system) is not character.system:
        sheet = character.sheet_under(system, sheet)
        held = [holding for holding in held if not misfits(system, holding.entry.ability)]
    if found := legality.problems(system, sheet, held, npc=character.npc):
        raise IllegalSheet(character.name, Invalid(found))
    consumables = [holding for holding in held if holding.entry.ability.consumed]
    brought = _all_of(consumables) if character.npc else bring(consumables)
    abilities = [structs.replace(each.entry.ability, quantity=brought.get(each.entry.pk)) for each in held]
    return Entrant(name=character.name, side="", sheet=sheet, npc=character.npc, abilities=abilities)


def leave(character: Character, battle_id: str) -> None:
    """Give back what was reserved, with no record of the battle."""
    character.participations.running().filter(battle_id=battle_id).delete()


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
    participation, _ = character.participations.get_or_create(battle_id=battle_id)
    if participation.finished_at:
        return
    held = character.current.kit
    spent = {entry: min(used, held.get(entry, 0)) for entry, used in _used(participation, fighter).items()}
    participation.consumed = {entry: quantity for entry, quantity in spent.items() if quantity}
    participation.title, participation.result, participation.finished_at = title, result, now
    participation.npc_level = _strongest_npc(character, opponents)
    participation.own_level = levels.level_of(character.system, stored.plain(fighter.sheet))
    participation.save()
    taken = {entry: -quantity for entry, quantity in participation.consumed.items()}
    _mark(character, character.system.sheets.after_battle, fighter, taken, f"After “{title}”", now)


@transaction.atomic
def reopen(character: Character, battle_id: str, fighter: Fighter, now: datetime) -> None:
    """The reverse of `finish`. Refuses if what was left over has since gone to another battle."""
    character.lock()
    participation = character.participations.finished().filter(battle_id=battle_id).first()
    if participation is None:
        return
    _check_still_there(character, participation, fighter)
    cause = f"The ending of “{original(participation, 'title')}” was undone"
    _mark(character, character.system.sheets.undo_battle, fighter, participation.consumed, cause, now)
    participation.consumed, participation.result, participation.npc_level, participation.finished_at = (
        {},
        "",
        None,
        None,
    )
    participation.save()


def _reserve(character: Character, battle_id: str, consumables: Sequence[Holding]) -> Kit:
    """All that is not away in another battle, but no more than one battle can use."""
    if character.participations.filter(battle_id=battle_id).exists():
        raise Refusal(f"{character} is already in this battle.")
    away, brought = kit.reserved(character), {}
    for holding in consumables:
        free = max(0, holding.quantity - away[holding.entry.pk])
        brought[holding.entry.pk] = min(free, holding.entry.ability.uses or free)
    names = {holding.entry.pk: holding.entry.name for holding in consumables}
    character.participations.create(battle_id=battle_id, reserved=brought, names=names)
    return brought


def _used(participation: Participation, fighter: Fighter) -> Kit:
    """Of the character's own. What a GM gave for this battle goes first."""
    left = {each.name: fighter.fewest_left(each) for each in fighter.abilities}
    return {
        entry: max(0, brought - left.get(participation.names[entry], brought))
        for entry, brought in participation.reserved.items()
    }


def _check_still_there(character: Character, participation: Participation, fighter: Fighter) -> None:
    away, used = kit.reserved(character), _used(participation, fighter)
    for entry, brought in participation.reserved.items():
        free = max(0, character.current.kit.get(entry, 0) - away[entry])
        if (short := brought - used[entry] - free) > 0:
            raise Refusal(
                f"{character} has since used {participation.names[entry]} or taken it to another battle, so "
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
