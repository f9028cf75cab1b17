"""What every rule system promises, checked over seeded random play. PBP_CONTRACT_BATTLES sets how much."""

import re
from random import Random

import pytest

from pbpsite.posts import DIALECTS, render
from pbpsite.rules import engine
from pbpsite.rules.battle import changes, choices, stored
from pbpsite.rules.battle.play import Play, UnreadPlay
from pbpsite.rules.catalog import wording
from pbpsite.rules.catalog.form import form_values, read_ability
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.joining import entrants
from pbpsite.rules.practice import autoplay
from pbpsite.rules.presenters import scene, turn_post
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.declared import DeclaredForm
from tests.rules.random_play import BATTLES, KEYS, steps, system_for

pytestmark = pytest.mark.parametrize("key", KEYS)


def no_dice(_sides):
    raise AssertionError("a refused command drew a die")


def replay(faces):
    left = iter(faces)
    return lambda _sides: next(left)[1]


def check_bounds(state):
    for fighter in state.fighters:
        assert all(0 <= pool.now <= pool.most for pool in fighter.pools.values()), fighter
    assert state.over or state.waiting or state.needs_gm
    assert state.winner is not None or all(state[name].standing or state.pending for name in state.waiting)


def check_offers(system, state, anchors, chance):
    for fighter in [state[name] for name in state.waiting[:1]] + [chance.choice(state.fighters)]:
        offers = list(engine.offers(system, state, fighter))
        assert len({offer.id for offer in offers}) == len(offers)
        assert {offer.rule for offer in offers} <= anchors
        for offer in chance.sample(offers, min(4, len(offers))):
            if offer.why_not:
                with pytest.raises(Refusal, match=re.escape(offer.why_not)):
                    engine.play(system, state, Command(fighter.name, offer.key, dict(offer.fixed)), no_dice)
            else:
                assert any(autoplay.commands_for(system, state, fighter.name, offer, chance)), offer
                form = DeclaredForm(offer.fields, initial=offer.suggested).declared_parts()
                assert bool(form) == bool(offer.fields)


def check_nobody_can_stall(system, state, chance):
    for name in [] if state.needs_gm else state.waiting[:1]:
        default = engine.default_command(system, state, state[name])
        assert default, f"{name} has no default answer"
        for command in (default, Command(None, "skip", {"fighter": name})):
            after = engine.play(system, state, command, lambda sides: chance.randint(1, sides)).state
            assert after != state
            check_bounds(after)


def check_told(system, outcome, chance):
    assert outcome.lines
    assert [die for line in outcome.lines for die in line.dice] == outcome.dice
    assert scene.see(system, outcome.state).cards
    post = turn_post.compose(
        system, outcome.state, outcome.command.by, [turn_post.PostStep(outcome.lines)], "u"
    )
    assert render(post, chance.choice(list(DIALECTS)))


def check_twin(system, before, outcome):
    assert stored.loads(stored.dumps(outcome.state), system.State) == outcome.state
    if before and outcome.command.do != "join":
        reloaded = stored.loads(stored.dumps(before), system.State)
        command = stored.loads(stored.dumps(outcome.command), Command)
        if command.do == choices.DO:  # the command is masked, and the choice is kept apart
            command = Command(command.by, outcome.chosen[0].do, outcome.chosen[0].args)
        assert engine.play(system, reloaded, command, replay(outcome.dice)) == outcome


def check_runs_on_copies(system, before, outcome):
    """Odds check a command once and run it on many copies, so its offer may hold no part of the state."""
    if before and outcome.command.by and outcome.command.do != choices.DO:
        original, fresh, *copies = (stored.copy(before) for _ in range(4))
        engine.checked(system, fresh, outcome.command)(Play(system, fresh, replay(outcome.dice)))
        run = engine.checked(system, original, outcome.command)
        for copy in copies:
            run(UnreadPlay(system, copy, replay(outcome.dice)))
        assert (original, *copies) == (before, fresh, fresh)


@pytest.mark.parametrize("seed", range(BATTLES))
def test_random_play_keeps_the_contract(key, seed):
    keep_the_contract(system_for(key), seed)


def keep_the_contract(system, seed):
    chance = Random(seed)
    anchors = {"", *(section.anchor for section in system.guide(system.Settings()).sections)}
    states, log = [{}], []
    for before, outcome in steps(system, seed):
        check_bounds(outcome.state)
        check_told(system, outcome, chance)
        check_twin(system, before, outcome)
        check_runs_on_copies(system, before, outcome)
        check_offers(system, outcome.state, anchors, chance)
        check_nobody_can_stall(system, outcome.state, chance)
        states.append(stored.plain(outcome.state))
        log.append(changes.between(*states[-2:]))

    rebuilt = {}
    for change, state in zip(log, states[1:], strict=True):
        changes.apply(rebuilt, change)
        assert rebuilt == state


def test_example_entries_read_in_plain_words_and_refill_their_form(key):
    system = system_for(key)
    assert len(system.catalog.examples()) >= 3
    for entry in system.catalog.examples():
        ability = read_ability(system, entry)
        assert wording.describe(system, ability)
        assert read_ability(system, form_values(system, ability)) == ability


def test_what_is_stored_reads_back_through_its_form(key):
    system = system_for(key)
    for struct in (system.Settings, system.Orders):
        assert read(struct, stored.plain(struct())) == struct()
    for battle in system.demo().battles:
        for entrant in battle.entrants:
            sheet = entrants.read_sheet(system, entrant.sheet, npc=entrant.npc)
            assert read(system.Sheet, stored.plain(sheet)) == sheet


def test_a_blank_sheet_can_be_summarised(key):
    system = system_for(key)
    assert all(figure.label for figure in system.sheets.figures(system.Sheet(), system.Settings()))
