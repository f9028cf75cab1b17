"""Tactics, usual orders, moves left in advance and simulation, in every system and starter."""

import json
from random import Random

import pytest
from msgspec import structs

from pbpsite import cli
from pbpsite.rules import engine, systems
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.practice import autoplay
from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets import library
from pbpsite.rules.tactics import left_moves, simulation
from pbpsite.rules.tactics.choosing import NeedsPerson, Tactics, choose
from pbpsite.rules.tactics.left_moves import LeftMove
from pbpsite.rules.tactics.rehearsal import Rehearsal
from tests.rules import random_play

KEYS = [*systems.MODULES, "creatures", "moves", "percentile", "skirmish"]
EZARION = systems.system("ezarion")
MIRRORS = 24


def system_for(key):
    return systems.system(key) if key in systems.MODULES else library.starter(key)


def dice_of(chance):
    return lambda sides: chance.randint(1, sides)


def started(system):
    battle = system.demo().battles[0]
    return engine.start(system, battle.settings, battle.entrants, dice_of(Random(1))).state


def brawl(*, npc=False):
    """Ann acts first and Bo second, against Cy and Di."""
    cast = zip(("Ann", "Bo", "Cy", "Di"), "AABB", strict=True)
    entrants = [Entrant(name=name, side=side, sheet={"level": 1}, npc=npc) for name, side in cast]
    faces = iter([20, 15, 10, 5])
    return engine.start(EZARION, {}, entrants, lambda _sides: next(faces)).state


def tactics_win_mirror(system, seed):
    chance, battle, sides = Random(seed), system.demo().battles[0], ["Wise", "Rash"]
    twins = [structs.replace(battle.entrants[0], name=side, side=side) for side in sides[:: seed % 2 or -1]]
    state = engine.start(system, battle.settings, twins, dice_of(chance)).state
    while state.winner is None:
        command = choose(system, state, "Wise")
        if isinstance(command, NeedsPerson):
            asked = state if "Rash" not in state.waiting else structs.replace(state, waiting=["Rash"])
            command = autoplay.next_command(system, asked, chance, keen=1)
        state = engine.play(system, state, command, dice_of(chance)).state
    return state.winner == "Wise"


@pytest.mark.parametrize("key", KEYS)
def test_default_tactics_win_two_in_three_mirror_matches_against_random_play(key):
    assert sum(tactics_win_mirror(system_for(key), seed) for seed in range(MIRRORS)) >= MIRRORS * 2 / 3


@pytest.mark.parametrize("key", KEYS)
def test_choosing_is_repeatable_and_changes_nothing(key):
    system = system_for(key)
    state, tactics = started(system), Tactics(target="random", prefer="variety")
    before = stored.dumps(state)
    first, second = (choose(system, state, state.waiting[0], tactics, 5) for _ in range(2))
    assert isinstance(first, Command)
    assert (first, before) == (second, stored.dumps(state))


def test_an_open_table_is_handed_to_a_person():
    system = library.starter("open")
    state = started(system)
    assert isinstance(choose(system, state, state.waiting[0]), NeedsPerson)


def test_the_target_follows_the_tactics_unless_one_is_named():
    state = brawl()
    state["Di"].pools["hp"].take(1)
    assert choose(EZARION, state, "Ann").args["targets"] == ["Di"]
    assert choose(EZARION, state, "Ann", Tactics(target="strongest")).args["targets"] == ["Cy"]
    assert choose(EZARION, state, "Ann", focus="Cy").args["targets"] == ["Cy"]
    assert choose(EZARION, state, "Ann", Tactics(favourite="throw something")).do == "ranged"


@pytest.mark.parametrize("npc", [True, False])
def test_only_an_npc_gives_up(npc):
    state = brawl(npc=npc)
    state["Ann"].pools["hp"].take(state["Ann"].hp - 1)
    assert (choose(EZARION, state, "Ann", Tactics(flee_at=50)).do == engine.FORFEIT) == npc


def test_the_badly_hurt_are_healed():
    system = systems.system("beata")
    state = started(system)
    fighter = state[state.waiting[0]]
    fighter.sheet.moves.append("heal")
    for pool in fighter.pools.values():
        pool.take(pool.now - 1)
    assert choose(system, state, fighter.name).do == "heal"
    assert choose(system, state, fighter.name, Tactics(heal_at=0)).do != "heal"


def test_tactics_do_not_depend_on_a_secret_choice():
    system = library.starter("creatures")
    state = started(system)
    first, second = state.waiting
    commands = (Command(first, "guard"), choose(system, state, first))
    guarded, attacked = (engine.play(system, state, each, lambda _sides: 1).state for each in commands)
    assert choose(system, guarded, second) == choose(system, attacked, second)


@pytest.mark.parametrize("key", KEYS)
def test_an_attack_can_be_left_for_a_coming_turn(key):
    system = system_for(key)
    state = started(system)
    name = next(each for each in reversed(state.order) if not state[each].npc)
    before = stored.dumps(state)
    offer = next(each for each in left_moves.offers(system, state, name) if each.attack)
    left_moves.check(system, state, name, LeftMove(offer.key, offer.first_arguments | dict(offer.fixed)))
    assert stored.dumps(state) == before


def test_a_left_move_waits_for_the_turn_and_falls_back_or_says_why_not():
    state, move = brawl(), LeftMove("melee", {"targets": ["Cy"]}, fallback="Di")
    assert left_moves.command_for(EZARION, state, "Bo", move) is None
    for command in (Command("Ann", "pass"), Command("Cy", "forfeit")):
        state = engine.play(EZARION, state, command, lambda _sides: 1).state
    assert left_moves.command_for(EZARION, state, "Bo", move) == Command("Bo", "melee", {"targets": ["Di"]})
    with pytest.raises(Refusal, match="Cy is out"):
        left_moves.command_for(EZARION, state, "Bo", structs.replace(move, fallback=""))


def test_a_turn_with_only_half_an_action_left_is_finished():
    system = systems.system("suhuba")
    state = started(system)
    name = state.turn
    assert left_moves.finish(system, state, name, 0) is None
    state = engine.play(system, state, Command(name, "move", {"direction": "out"}), lambda _sides: 1).state
    assert left_moves.finish(system, state, name, 0) == Command(name, "end_turn")


@pytest.mark.parametrize("key", KEYS)
def test_a_simulation_stored_between_batches_equals_one_run_at_once(key):
    system = system_for(key)
    battle = system.demo().battles[0]
    whole, parts = (simulation.of_line_up(system, battle.settings, battle.entrants, 8, 3) for _ in range(2))
    simulation.advance(system, whole, 10**6)
    while not parts.done:
        simulation.advance(system, parts, 1)
        parts = stored.copy(parts)
    assert parts.results == whole.results
    assert sum(whole.results.wins.values()) + whole.results.draws == 8


@pytest.mark.parametrize("key", KEYS)
def test_an_offer_found_by_its_key_is_the_one_that_is_listed(key):
    system = system_for(key)
    for battle in system.demo().battles:
        chance = Random(2)
        state = engine.start(system, battle.settings, battle.entrants, dice_of(chance)).state
        for _ in range(15):
            for fighter in state.fighters:
                for offer in engine.offers(system, state, fighter):
                    found = engine.offer_for(system, state, fighter, offer.key, dict(offer.fixed))
                    assert (found.id, found.label, found.why_not) == (offer.id, offer.label, offer.why_not)
            if state.over:
                break
            state = engine.play(
                system, state, autoplay.next_command(system, state, chance), dice_of(chance)
            ).state


def test_the_margin_of_error_is_wilsons():
    assert simulation.Results(100, {"A": 50}).margin("A") == pytest.approx(0.0962, abs=1e-4)
    assert simulation.Results(100, {"A": 100}).margin("A") == pytest.approx(0.0370, abs=1e-4)


def test_the_command_is_repeatable_by_seed_and_refuses_no_battles(tmp_path, capsys):
    file = tmp_path / "duel.toml"
    file.write_text('system = "ezarion"\nfighters = [{name = "V", side = "A"}, {name = "M", side = "B"}]')
    for seed in "112":
        assert cli.main(["simulate", str(file), "--battles", "20", "--seed", seed, "--json"]) == 0
    first, again, other = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == again != other
    assert first["wins"]["A"] + first["wins"]["B"] == 20 < first["commands"]
    assert cli.main(["simulate", str(file), "--battles", "0"]) == 2


@pytest.mark.parametrize("key", random_play.KEYS)
def test_usual_orders_answer_every_question_but_a_new_rule_or_consent_to_being_put_out(key):
    system = random_play.system_for(key)
    states = (outcome.state for seed in range(6) for _, outcome in random_play.steps(system, seed))
    for state in states:
        for fighter in () if state.paused or state.needs_gm or state.questions else state.fighters:
            if fighter.name not in state.waiting:
                continue
            if answer := system.standing_answer(state, fighter, system.usual_orders(state.settings)):
                assert Rehearsal(system, state).why_not(answer) == ""
            elif not system.may_move(state, fighter):
                # With no turn order, whoever has moved is free to move again, and is asked nothing.
                assert {each.key for each in engine.offers(system, state, fighter)} & {
                    "agree",
                    "accept",
                    "pass",
                }
