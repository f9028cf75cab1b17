import pytest

from tests.rules.table import GM
from tests.systems.trainee.cast import EXAMPLES, duel, party, until


def carrying(name):
    return {"catalog": [EXAMPLES[name]]}


def test_any_healing_item_revives_with_no_roll():
    table = party(carrying("Potion")).set_pool("Ama", "hp", 0)
    table.do("Kai", "use", ability="Potion", targets=["Ama"], move="kneels")
    assert (table["Ama"].hp, table.waiting, table.lines[0].text) == (8, ["Ama"], "Kai moves: kneels.")


def test_stamina_does_not_wake_the_unconscious():
    table = party(carrying("Trail biscuit")).set_pool("Ama", "hp", 0)
    assert "cannot be “Ama”" in table.refusal("Kai", "use", ability="Trail biscuit", targets=["Ama"])


@pytest.mark.parametrize(("faces", "hp"), [((7,), 10), ((8, 4), 16), ((20, 4), 22)])
def test_healing_magic_rolls_and_doubles(faces, hp):
    table = duel(carrying("Mending light")).set_pool("Kai", "hp", 10)
    table.do("Kai", "use", *faces, ability="Mending light")
    assert (table["Kai"].hp, table["Kai"].stamina) == (hp, 17)


def test_a_critical_doubles_damage_over_time_and_not_its_duration():
    table = duel(carrying("Cinder wheel")).do("Kai", "use", 20, ability="Cinder wheel").do("Nox", "pass")
    assert (table["Nox"].hp, table["Nox"].effects[0].turns) == (12, 2)


def test_a_lost_turn_is_passed_over():
    table = duel(carrying("Pommel knock")).do("Kai", "use", 13, 50, ability="Pommel knock")
    assert (table["Nox"].hp, table.waiting) == (22, ["Kai"])


def test_boosts_apply_to_the_roll_and_the_damage():
    entry = {"name": "Smash", "attack": "weapon", "boosts": [{"roll_bonus": 4, "multiplier": "1.5"}]}
    assert duel({"catalog": [entry]}).do("Kai", "use", 3, ability="Smash")["Nox"].hp == 22


def test_a_passive_counts_as_current_defense():
    assert duel(nox={"defense": 16, **carrying("Padded jacket")}).do("Kai", "attack", 13)["Nox"].hp == 27


def test_a_gm_can_hand_out_an_item():
    table = duel().set_pool("Kai", "hp", 10).do(GM, "add_item", fighter="Kai", name="Tonic", hp=5)
    assert table.do("Kai", "use", ability="Tonic")["Kai"].hp == 15
    assert until(table, "Kai").refusal("Kai", "use", ability="Tonic") == "Kai has no Tonic left."


def test_a_magic_roll_deals_only_the_entrys_own_damage():
    dart = {"name": "Dart", "attack": "effect", "damage": [{"amount": "3"}]}
    table = duel({"catalog": [dart]}).do("Kai", "use", 20, ability="Dart")
    assert table.lines[-1].working == "3 in all; doubled to 6; HP 30 → 24"
