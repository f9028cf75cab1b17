"""What the engine does for any system: secret choices, pools of any name, and a budget of steps."""

import pytest

from pbpsite.rules.battle import turns
from pbpsite.rules.battle.play import MOST_STEPS
from pbpsite.rules.problems import Refusal
from tests.rules import brawl, showdown
from tests.rules.table import GM, Table, entrant


def pair(system):
    return Table(system, entrant(system, "Gus", "A"), entrant(system, "Peg", "B"))


def shot(line="overarm"):
    return pair(showdown.SYSTEM).do("Gus", "fire", targets=["Peg"], line=line)


def test_a_secret_choice_rolls_and_tells_nothing_until_the_last_is_made():
    table = shot()
    assert (table.log, table.waiting) == ("Gus has chosen.", ["Peg"])
    table.do("Peg", "duck", 5, line="underarm")
    assert "The choices are revealed. Gus: Fire on Peg. Peg: Duck." in table.log
    assert (table.waiting, table.state.choices) == (["Gus", "Peg"], {})


def test_each_chooses_once():
    assert shot().refusal("Gus", "duck", line="overarm") == "Gus has chosen already."


def test_an_illegal_secret_choice_is_refused_at_once():
    assert "cannot be" in pair(showdown.SYSTEM).refusal("Gus", "duck", line="sideways")


def test_odds_do_not_depend_on_a_choice_already_made():
    table = pair(showdown.SYSTEM).do("Peg", "duck", line="overarm")
    assert table.odds("Gus", "fire", targets=["Peg"], line="overarm").targets["Peg"].hit == 1


def test_skipping_the_last_to_choose_resolves_the_rest():
    assert "Peg: Nothing." in shot().do(GM, "skip", 1, fighter="Peg").log


def test_an_ending_reveals_choices_without_playing_them():
    table = shot().do(GM, "end", winner="draw")
    assert "Gus: Fire on Peg." in table.log
    assert table["Peg"].pools["nerve"].now == 2


def test_damage_takes_the_vital_pools_in_order_and_the_last_puts_a_fighter_out():
    table = pair(showdown.SYSTEM).do(GM, "damage", fighters=["Peg"], amount=5)
    assert "Nerve 2 → 0; Grit 12 → 9" in table.log
    assert [(bar.label, bar.kind) for bar in table.scene().cards[1].vitals] == [
        ("Nerve", "mana"),
        ("Grit", "health"),
    ]
    assert table.do(GM, "heal", fighters=["Peg"], amount=1)["Peg"].pools["grit"].now == 10
    assert table.do(GM, "damage", fighters=["Peg"], amount=10).state.winner == "A"


class Endless(brawl.TavernBrawl):
    """Once anyone is hurt, every turn ends as it starts."""

    def turn_starts(self, play, fighter):
        if any(each.hp < 12 for each in play.state.fighters):
            turns.end_turn(play)


def test_a_command_that_runs_out_of_steps_keeps_its_dice_and_waits_for_a_gm():
    table = pair(Endless()).do("Gus", "punch", 5, targets=["Peg"])
    assert (table["Peg"].hp, table.waiting, table.state.over) == (7, [], False)
    assert "too many steps" in table.state.needs_gm
    assert "waiting for a GM" in table.refusal("Gus", "punch", targets=["Peg"])
    assert table.do(GM, "carry_on").state.stalled
    table.set_pool("Peg", "hp", 12)
    assert table.waiting == []
    assert len(table.do(GM, "carry_on").waiting) == 1
    assert not table.state.needs_gm


def test_an_action_that_never_stops_rolling_is_cut_short_and_has_no_odds(monkeypatch):
    def flail(play, *_, **__):
        while True:
            play.roll(1)

    monkeypatch.setattr(brawl, "swing", flail)
    table = pair(brawl.SYSTEM)
    with pytest.raises(Refusal, match="too many steps"):
        table.odds("Gus", "punch", targets=["Peg"])
    table.do("Gus", "punch", *[1] * MOST_STEPS, targets=["Peg"])
    assert table.state.stalled
    assert len(table.lines[-1].dice) == MOST_STEPS
