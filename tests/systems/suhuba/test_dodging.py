import pytest

from pbpsite.rules.problems import Refusal
from tests.systems.suhuba.cast import battle, boar, duel, fighter, hp, ren, tor


def struck(settings=None, **target):
    """Tor has a hit for 9 pending."""
    return battle(ren(), tor(**target), **settings or {}).do("Ren", "attack", 12, 12)


@pytest.mark.parametrize(("face", "left"), [(10, 21), (11, 25.5), (17, 25.5), (18, 30)])
def test_the_three_bands(face, left):
    assert hp(struck().do("Tor", "dodge", face), "Tor") == left


@pytest.mark.parametrize(
    ("speed", "working"), [(8, "17 + 4 half Speed = 21"), (5, "17 + 3 half Speed = 20"), (-3, "17 - 1 half")]
)
def test_half_the_speed_bonus_is_added_rounded_up(speed, working):
    assert working in struck(speed=speed).do("Tor", "dodge", 17).log


@pytest.mark.parametrize(
    "bands",
    [{"3": {"half": 12, "none": 21}}, {"stage_3": [12, 21]}, [12, 21], [[11, 18], [11, 18], [12, 21]]],
)
def test_bands_are_a_setting_for_the_dodgers_stage(bands):
    assert hp(struck({"dodge_bands": bands}, stage=3).do("Tor", "dodge", 11), "Tor") == 21
    assert hp(struck({"dodge_bands": bands}, stage=3).do("Tor", "dodge", 20), "Tor") == 25.5


def test_one_stages_band_leaves_the_others_alone():
    assert hp(struck({"dodge_bands": {"3": [12, 21]}}).do("Tor", "dodge", 18), "Tor") == 30


def test_a_band_cannot_be_upside_down():
    with pytest.raises(Refusal, match="at least 18"):
        duel(dodge_bands={"2": [18, 11]})


def test_a_dodge_is_half_of_the_turn_and_has_one_try():
    table = struck().do("Tor", "dodge", 2)
    assert "full action" in table.refusal("Tor", "attack")
    assert "no hit" in table.refusal("Tor", "dodge")


def test_a_lethal_hit_leaves_only_dodge_take_and_forfeit():
    table = struck(
        hp=9,
        spells=["heal 1"],
        catalog=[{"name": "Tea", "kind": "item", "targets": "self", "healing": ["5"]}],
    )
    assert table.legal("Tor") == ["dodge", "take", "forfeit"]


def test_failing_to_dodge_a_lethal_hit_leaves_no_second_action():
    assert struck(hp=9).do("Tor", "dodge", 10).state.winner == "A"


def test_two_hits_of_three_can_be_dodged_and_the_third_lands():
    table = battle(tor(), boar(), fighter("Elk", "B"), ren())
    table.do("Tor", "attack", 12, 12).do("Boar", "attack", 12, 2).do("Elk", "attack", 12, 6)
    table.do("Ren", "dodge", 18, against="Elk").do("Ren", "dodge", 18)
    assert (hp(table, "Ren"), table.waiting) == (26, ["Tor"])


def test_a_standing_fighter_is_never_shown_at_zero():
    table = duel().set_pool("Ren", "hp", "1/1000")
    assert table.scene().cards[0].pools[0].now == "0.01"


def test_taking_nothing_is_not_offered_but_is_harmless():
    table = duel()
    assert "take" not in table.legal("Ren")
    assert table.do("Ren", "take").do("Ren", "attack", 12, 12).waiting == ["Tor"]
