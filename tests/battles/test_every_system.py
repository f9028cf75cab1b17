"""The pages know no system by name, so these run on every system, and on one that only tests have."""

from itertools import islice
from random import Random
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.utils import timezone

from battles import history
from battles.models import gm_actions
from battles.rolls.keys import public_keys
from battles.services.gm import powers
from battles.services.log.entry_context import EntryContext
from pbpsite.dice.proof.verification import verify
from pbpsite.rules import engine, systems
from pbpsite.rules.practice import autoplay
from tests.battles.room import stage
from tests.characters.cast import use_system
from tests.rules.random_play import KEYS


@pytest.fixture(params=KEYS)
def system(request, community, monkeypatch):
    monkeypatch.setitem(systems.MODULES, "brawl", "tests.rules.brawl")
    return use_system(community, request.param)


@pytest.fixture
def room(system, gm, player, rival, faces):
    faces += Random(1).choices(range(1, 5), k=300)
    return stage(system.demo().battles[0], gm, [player, rival])


def player_of(room, name):
    fighter = room.state[name]
    return room.battle.seats.get(name=fighter.owner or name).member


def play_at_random(room, system, moves):
    """Through the forms. Yields after each move."""
    chance = Random(2)
    for _ in range(moves):
        state = room.state
        if not state.waiting:
            return
        command = autoplay.next_command(system, state, chance)
        _, offer, arguments = engine.understand(system, state, command)
        room.play(player_of(room, command.by), command.by, offer.id, **arguments)
        yield command


def test_every_offered_form_renders(room, system):
    seen = set()
    for _ in play_at_random(room, system, 6):
        state = room.state
        for name in state.waiting:
            for offer in engine.offers(system, state, state[name]):
                if not offer.why_not and offer.id not in seen:
                    seen.add(offer.id)
                    response = room.get(player_of(room, name), f"?{urlencode({'as': name, 'do': offer.id})}")
                    assert response.context["panel"].offer.id == offer.id
                    assert 'name="form_key"' in response.text
    assert len(seen) > 1


def test_every_power_and_the_orders_have_a_form(room, system, gm, player):
    assert room.get(gm, "/tools/").status_code == room.get(player, "/orders/").status_code == 200
    for offer in {offer.key: offer for offer in engine.offers(system, room.state, None)}.values():
        response = room.get(gm, f"/tools/power/?{urlencode({'do': offer.id})}")
        assert response.status_code == (302 if offer.why_not else 200)


def test_undoing_any_prefix_of_random_play_restores_the_state(room, system, gm):
    states = [room.state, *(room.state for _ in play_at_random(room, system, 8))]
    for number in reversed(range(len(states) - 1)):
        if not states[number].choices:  # once revealed, everyone must choose again
            room.undo(gm, number)
            assert room.state == states[number]
    battle = room.battle
    *_, (_, rebuilt) = history.replay(battle, 0, battle.head)
    assert rebuilt == history.plain_state(battle)


def test_a_turn_gives_a_post_and_an_export_that_verifies(system, gm, player, rival, client):
    room = stage(system.demo().battles[0], gm, [player, rival])
    command = next(play_at_random(room, system, 1))
    assert f"{room.url}]view battle[/url]" in room.get(player_of(room, command.by)).text
    assert not verify(client.get(f"{room.url}.json").getvalue(), public_keys()).failures


def test_it_has_a_sheet_form_and_a_rules_page(system, player_client, room):
    character = room.battle.seats.filter(npc=False).first().character
    for address in ("/c/arena/characters/new/", character.get_absolute_url(), "/c/arena/rules/"):
        assert player_client.get(address).status_code == 200


def test_every_kind_of_power_can_be_recorded_whatever_is_filled_in(room, system, gm):
    battle, state, chance = room.battle, room.state, Random(3)
    kinds = {offer.key: offer for offer in engine.offers(system, state, None) if not offer.why_not}
    for offer in kinds.values():
        for command in islice(autoplay.commands_for(system, state, None, offer, chance), 3):
            with transaction.atomic():
                entry = powers.use(
                    battle, gm_actions.Power(command), battle.head, EntryContext(gm), timezone.now()
                )
                assert entry.read_words().label == offer.label
                transaction.set_rollback(True)
