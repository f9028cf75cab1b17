"""Each block, in the smallest system. Everyone has 12 HP, and a punch lands on a d6 of 4 or more."""

from fractions import Fraction

import pytest

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.form import form_values, read_ability
from pbpsite.rules.catalog.wording import describe, doubts
from pbpsite.rules.problems import Invalid
from tests.rules.brawl import SYSTEM
from tests.rules.table import GM, Table, entrant


def brawl(brawn=0, **entry):
    gus = entrant(SYSTEM, "Gus", "A", brawn=brawn, catalog=[{"name": "Trick", **entry}])
    return Table(SYSTEM, gus, entrant(SYSTEM, "Peg", "B"))


def use(table, *faces):
    return table.do("Gus", "use", *faces, ability="Trick")


def test_a_roll_bonus_a_multiplier_and_rolled_damage():
    table = brawl(attack="punch", boosts=[{"roll_bonus": 2, "multiplier": 2}], damage=[{"amount": "1d4"}])
    assert use(table, 2, 3)["Peg"].hp == 12 - (4 * 2 + 3)


def test_a_sure_hit_lands_on_a_one():
    assert use(brawl(attack="punch", boosts=[{"sure_hit": True}]), 1)["Peg"].hp == 11


def test_an_amount_can_name_a_stat():
    assert use(brawl(brawn=3, damage=[{"amount": "2*Brawn + 1"}]))["Peg"].hp == 5


@pytest.mark.parametrize(("face", "hp"), [(25, 10), (26, 12)])
def test_a_chance(face, hp):
    assert use(brawl(damage=[{"amount": "2", "chance": 25}]), face)["Peg"].hp == hp


@pytest.mark.parametrize(("face", "hp"), [(14, 10), (15, 12)])
def test_a_saving_roll(face, hp):
    assert use(brawl(damage=[{"amount": "2", "save": 15}]), face)["Peg"].hp == hp


def test_a_miss_carries_only_what_comes_hit_or_miss():
    changes = [{"stat": "brawn", "by": -1}, {"stat": "brawn", "by": 2, "on": "self", "when": "always"}]
    table = use(brawl(attack="punch", stat_changes=changes), 1)
    assert (table["Gus"].stat("brawn"), table["Peg"].stat("brawn")) == (2, 0)


def test_a_buff_on_oneself_skips_the_turn_of_its_use():
    table = use(brawl(targets="self", stat_changes=[{"stat": "brawn", "by": 2, "turns": 1}]))
    assert table.do("Peg", "pass")["Gus"].stat("brawn") == 2
    assert table.do("Gus", "pass")["Gus"].stat("brawn") == 0


def test_damage_over_time_ticks_as_often_as_it_says():
    table = use(brawl(over_time=[{"amount": "2", "turns": 2}]))
    for _ in range(3):
        table.do("Peg", "pass").do("Gus", "pass")
    assert table["Peg"].hp == 8


def test_a_lost_turn():
    assert use(brawl(lost_actions=[{"turns": 1}])).waiting == ["Gus"]


def test_a_cure_leaves_what_is_helpful():
    table = brawl(targets="self", cures=[{"chance": 100}])
    table.do(GM, "add_effect", fighter="Gus", name="Drunk", harmful=True)
    table.do(GM, "add_effect", fighter="Gus", name="Lucky")
    assert [effect.name for effect in use(table)["Gus"].effects] == ["Lucky"]


def test_a_passive_reaches_latecomers_once_and_is_no_action():
    table = brawl(passives=[{"stat": "brawn", "by": -1, "on": "enemies"}]).join(entrant(SYSTEM, "Nan", "B"))
    assert [table[name].stat("brawn") for name in ("Gus", "Peg", "Nan")] == [0, -1, -1]
    assert "use:Trick" not in table.legal("Gus")


def test_uses_cooldown_and_requirements():
    table = use(brawl(damage=[{"amount": "1"}], uses=2, cooldown=2)).do("Peg", "pass")
    assert table.refusal("Gus", "use", ability="Trick") == "Trick is ready in 1 turn."
    use(table.do("Gus", "pass").do("Peg", "pass")).do("Peg", "pass")
    assert table.refusal("Gus", "use", ability="Trick") == "Gus has no Trick left."
    weak = brawl(damage=[{"amount": "1"}], requires=[{"stat": "brawn", "least": 2}])
    assert weak.refusal("Gus", "use", ability="Trick") == "Trick needs Brawn 2."


def test_free_text_waits_for_the_opponent_to_settle_it():
    table = use(brawl(text="Swings from the lamp.", dice="2d6"), 3, 4)
    assert (table.waiting, table.legal("Peg")) == (["Peg"], ["settle", "forfeit"])
    table.do("Peg", "settle", results=[{"fighter": "Peg", "damage": 7}])
    assert table["Peg"].hp == 5
    assert "punch" in table.legal("Peg")


def test_odds_run_over_every_face():
    # Faces 4, 5 and 6 land, with a d4 on top: (4 + 5 + 6) / 6 + 2.5 / 2.
    found = brawl(attack="punch", damage=[{"amount": "1d4"}]).odds("Gus", "use", ability="Trick")
    assert (found.exact, found.targets["Peg"].hit, found.targets["Peg"].damage) == (
        True,
        0.5,
        Fraction(15, 4),
    )


def test_too_many_faces_give_a_labelled_estimate():
    found = brawl(damage=[{"amount": "10d6"}]).odds("Gus", "use", ability="Trick")
    assert not found.exact
    assert 34 < found.targets["Peg"].damage < 36


def test_an_entry_reads_in_plain_words():
    entry = {"name": "Gouge", "attack": "punch", "cooldown": 3, "over_time": [{"amount": "1", "chance": 50}]}
    assert describe(SYSTEM, read_ability(SYSTEM, entry)) == [
        "Takes the turn.",
        "Once used, it is blocked for the user's next 2 turns.",
        "Aimed at one enemy.",
        "Makes a punch.",
        "On a hit, with a 50% chance, the target takes 1 damage a turn for 3 turns.",
    ]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({}, "Describe what it does"),
        ({"text": "x", "boosts": [{"multiplier": 2}]}, "needs an attack"),
        ({"damage": [{"amount": "6/0"}]}, "Amount"),
        ({"damage": [{"amount": "luck"}]}, "It can name Brawn"),
    ],
)
def test_an_entry_that_could_not_be_played_is_refused(entry, cause):
    with pytest.raises(Invalid, match=cause):
        read_ability(SYSTEM, {"name": "Trick", **entry})


def test_no_chance_is_rolled_on_someone_whom_the_blow_has_knocked_out():
    table = brawl(damage=[{"amount": "12"}], lost_actions=[{"chance": 50}])
    assert use(table).state.winner == "A"


def test_a_cure_reaches_someone_whom_the_same_entry_revives():
    salts = {
        "name": "Trick",
        "targets": "ally",
        "healing": [{"amount": "3", "revives": True}],
        "cures": [{"effect": "Ache"}],
    }
    gus = entrant(SYSTEM, "Gus", "A", catalog=[salts])
    table = Table(SYSTEM, gus, entrant(SYSTEM, "Peg", "B"), entrant(SYSTEM, "Ned", "A"))
    table.do(GM, "add_effect", fighter="Ned", name="Ache").set_pool("Ned", "hp", 0)
    table.do("Gus", "use", ability="Trick", targets=["Ned"])
    assert (table["Ned"].hp, table.effects("Ned")) == (3, [])


def test_an_amount_reads_each_target_and_says_whose_numbers_it_used():
    entry = {"name": "Trick", "most_targets": 2, "damage": [{"amount": "max(1, Brawn - target.brawn)"}]}
    gus = entrant(SYSTEM, "Gus", "A", brawn=3, catalog=[entry])
    table = Table(SYSTEM, gus, entrant(SYSTEM, "Peg", "B"), entrant(SYSTEM, "Ned", "B", brawn=3))
    table.do("Gus", "use", ability="Trick", targets=["Peg", "Ned"])
    assert [table[name].pools["hp"].now for name in ("Peg", "Ned")] == [12 - 3, 12 - 1]
    assert "max(1, Brawn (3) - target.Brawn (3)) = 1" in table.log


def test_an_amount_that_multiplies_a_large_stat_is_bounded():
    table = brawl(damage=[{"amount": "brawn*brawn*brawn*brawn*brawn*brawn"}])
    table.do(GM, "set", fighter="Gus", value="base:brawn", to=717)
    assert "takes 99999 damage" in use(table).log


def test_dividing_by_a_stat_of_zero_gives_zero_and_says_so():
    assert "dividing by 0 gives 0" in use(brawl(damage=[{"amount": "2 + 6/brawn"}])).log


@pytest.mark.parametrize(
    ("given", "blocked"), [({"turns_blocked": 1}, 1), ({"cooldown": 2}, 1), ({"cooldown": 1}, 0)]
)
def test_a_cooldown_blocks_as_many_turns_as_it_says(given, blocked):
    table = use(brawl(damage=[{"amount": "1"}], **given)).do("Peg", "pass")
    for _ in range(blocked):
        assert not any(offer.startswith("use") for offer in table.legal("Gus"))
        table.do("Gus", "pass").do("Peg", "pass")
    assert any(offer.startswith("use") for offer in table.legal("Gus"))


@pytest.mark.parametrize(("kept", "blocked"), [(0, None), (1, 0), (3, 2)])
def test_a_stored_cooldown_comes_through_its_form_unchanged(kept, blocked):
    ability = stored.typed(
        {"name": "Jab", "kind": "trick", "action": "turn", "attack": "punch", "cooldown": kept}, Ability
    )
    values = form_values(SYSTEM, ability)
    assert values["turns_blocked"] == blocked
    assert read_ability(SYSTEM, values) == ability


def test_healing_the_enemy_is_pointed_out():
    potion = {"name": "Potion", "healing": [{"amount": "5"}]}
    assert "heals the enemy" in doubts(SYSTEM, read_ability(SYSTEM, potion))[0]
    assert not doubts(SYSTEM, read_ability(SYSTEM, potion | {"targets": "ally"}))
    assert not doubts(SYSTEM, read_ability(SYSTEM, potion | {"healing": [{"amount": "5", "on": "self"}]}))


@pytest.mark.parametrize(
    ("amount", "doubted"), [("-5", True), ("1d4 - 4", True), ("1d4 - 3", False), ("brawn", False)]
)
def test_an_amount_that_is_never_above_0_is_pointed_out(amount, doubted):
    potion = read_ability(SYSTEM, {"name": "Potion", "targets": "self", "healing": [{"amount": amount}]})
    assert ["does nothing" in doubt for doubt in doubts(SYSTEM, potion)] == [True] * doubted
