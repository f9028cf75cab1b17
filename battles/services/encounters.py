"""Saving encounters, and opening battles from them."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Sum

from battles.models import Battle, Encounter, EncounterNpc, NpcPlay, Seat
from battles.policy.roster import Roster
from battles.services import lobby, rooms, seats
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import writing
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.inputs.fields import clean_each
from pbpsite.rules.joining.entrants import MOST_FIGHTERS
from pbpsite.rules.problems import Refusal

MOST_ENCOUNTERS = 200
NOT_READY = "This encounter cannot be fought as it stands. Ask a GM to look at it."


@transaction.atomic
def save(encounter: Encounter, terms: lobby.Terms, description: str, private_notes: str) -> None:
    community = encounter.community
    community.lock()
    if community.encounters.exclude(pk=encounter.pk).count() >= MOST_ENCOUNTERS:
        raise Refusal(f"A community keeps at most {MOST_ENCOUNTERS} encounters. Delete one first.")
    usual = stored.plain(stored.typed(community.settings, community.system.Settings))
    changes: dict[str, Any] = {
        name: getattr(terms, name) for name in ("title", "deadline_hours", "at_deadline", "npc_play")
    }
    changes |= {"description": description, "notes": private_notes}
    changes["settings"] = {key: value for key, value in terms.settings.items() if value != usual.get(key)}
    created = {"community": community, "author": encounter.author, **changes}
    Encounter.objects.update_or_create(pk=encounter.pk, defaults=changes, create_defaults=created)


@transaction.atomic
def add_npc(encounter: Encounter, pick: Pick) -> None:
    encounter.community.lock()
    if (encounter.npcs.aggregate(n=Sum("copies"))["n"] or 0) + pick.copies >= MOST_FIGHTERS:
        raise Refusal(f"A battle holds at most {MOST_FIGHTERS} fighters, and the players need a place.")
    encounter.npcs.create(
        character=pick.character,
        name=pick.name,
        side=pick.side,
        copies=pick.copies,
        hidden=pick.hidden,
        options=pick.options,
    )


def remove_npc(encounter: Encounter, npc_id: int) -> None:
    encounter.npcs.filter(pk=npc_id).delete()


def publish(encounter: Encounter, gm: Member, *, published: bool) -> None:
    """Whoever publishes it is the GM whom its players turn to."""
    if published:
        _require_npcs(encounter)
    Encounter.objects.filter(pk=encounter.pk).update(published=published, author=gm)


def delete(encounter: Encounter) -> None:
    encounter.delete()


@transaction.atomic
def open_battle(encounter: Encounter, gm: Member, now: datetime) -> Battle:
    battle = lobby.open_battle(gm, _terms(encounter), now, picks=_require_npcs(encounter), gm=gm)
    rooms.save_notes(battle, encounter.notes)
    return battle


@transaction.atomic
def fight(
    encounter: Encounter, character: Character, entry_context: EntryContext, now: datetime, *, alone: bool
) -> Battle:
    """A GM holds the NPCs' seats, and with them every power over them, but is never waited for."""
    player, gms = entry_context.member, encounter.community.members.gms().named()
    gm = gms.filter(pk=encounter.author_id).first() or gms.first()
    if gm is None:
        raise Refusal(NOT_READY)
    terms = replace(_terms(encounter), npc_play=NpcPlay.UNATTENDED, open_to_join=not alone)
    own = Pick(character, side_against(encounter, character))
    battle = lobby.open_battle(player, terms, now, picks=[own], gm=gm)
    with writing(battle, now) as ledger:
        ledger.battle.set_by_gm = True
        ledger.attend(player)  # who needs no notice that it is ready to start
        ledger.restart_clock(player.pk)
        try:
            for pick in _require_npcs(encounter):
                seats.take(ledger.roster, gm, pick)
        except Refusal as refusal:
            raise Refusal(NOT_READY) from refusal  # the reason may tell of a hidden sheet
    rooms.save_notes(battle, encounter.notes)
    if alone:
        lobby.start(ledger.battle, entry_context, now)
    return battle


def roster_of(encounter: Encounter) -> Roster:
    """The sides as a battle would have them. Nothing in it is saved."""
    taken = [
        Seat(name=str(npc), side=npc.side, npc=True) for npc in encounter.npcs.select_related("character")
    ]
    return Roster(encounter.as_battle(), taken)


def side_against(encounter: Encounter, character: Character) -> str:
    roster = roster_of(encounter)
    return next(iter(roster.battle.fixed_sides(character.current.sheet)), sides.unused(roster.teams))


def picks_of(encounter: Encounter) -> list[Pick]:
    battle = encounter.as_battle()

    def pick(npc: EncounterNpc) -> Pick:
        asked = battle.joining_fields(npc.character.current.sheet, npc=True)
        options = stored.plain(clean_each(asked, npc.options)[0])
        return Pick(npc.character, npc.side, npc.hidden, options, npc.copies, npc.name)

    return [pick(npc) for npc in encounter.npcs.select_related("character")]


def _require_npcs(encounter: Encounter) -> list[Pick]:
    picks = picks_of(encounter)
    if not picks:
        raise Refusal("Add an NPC to this encounter first.")
    for pick in picks:
        if pick.character.retired or pick.character.withheld:
            raise Refusal(f"{pick.title} can no longer fight. Take them out of this encounter.")
    return picks


def _terms(encounter: Encounter) -> lobby.Terms:
    return lobby.Terms(
        encounter.title,
        encounter.settings_today,
        open_to_join=True,
        deadline_hours=encounter.deadline_hours,
        at_deadline=encounter.at_deadline,
        npc_play=encounter.npc_play,
    )
