import pytest
from msgspec import structs

from pbpsite.rules.problems import Refusal
from tests.systems.suhuba.cast import battle, boar, ila, pending, ren, tor, wait


def team(weapon, *, me="melee", enemy="melee"):
    first = ren(weapon=weapon, npc=True, options={"position": me})
    return battle(first, tor(weapon="bow", options={"position": enemy}), boar())


def thrown():
    table = team("spear", enemy="long").do("Ren", "attack", 12, 12, targets=["Tor"])
    return wait(table, "Tor", "Boar")


@pytest.mark.parametrize(
    ("weapon", "reaches"),
    [
        *(
            (weapon, "yes no no no")
            for weapon in ("sword", "dual blades", "hammer", "shield", "gauntlets", "knives", "daggers")
        ),
        *((weapon, "yes yes yes yes") for weapon in ("spear", "lance", "trident", "offensive magic")),
        *((weapon, "no yes yes yes") for weapon in ("bow", "crossbow", "whip", "defensive magic")),
    ],
)
def test_reach_depends_on_both_positions(weapon, reaches):
    places = [("melee", "melee"), ("melee", "long"), ("long", "melee"), ("long", "long")]
    for (me, enemy), expected in zip(places, reaches.split(), strict=True):
        table = team(weapon, me=me, enemy=enemy)
        action = {"spell": "flare"} if "magic" in weapon else {}
        arguments = ("Ren", "cast" if action else "attack")
        if expected == "yes":
            assert pending(table.do(*arguments, 19, 12, targets=["Tor"], **action))
        else:
            assert "Tor is" in table.refusal(*arguments, targets=["Tor"], **action)


def test_only_a_long_range_weapon_may_start_at_long():
    with pytest.raises(Refusal, match="Only a long-range weapon"):
        battle(ren(options={"position": "long"}), tor(), boar())


def test_retreat_goes_to_long_range_towards_everyone():
    table = wait(battle(ren(), tor(), boar()).do("Ren", "retreat", 11), "Ren")
    assert "out of range" in table.refusal("Tor", "attack")
    assert "out of range" in wait(table, "Tor").refusal("Boar", "attack")


def test_no_charging_someone_in_range_or_retreating_from_someone_out_of_it():
    table = team("sword", enemy="long")
    assert "already in range" in table.refusal("Ren", "charge", targets=["Boar"])
    assert "already out of range" in table.refusal("Ren", "retreat", targets=["Tor"])


def test_a_charge_puts_both_at_melee():
    table = team("sword", me="long", enemy="long").do("Ren", "charge", 11, 2, 2, targets=["Tor"])
    assert [card.notes[0] for card in table.scene().cards[:2]] == ["At melee (sword)", "At melee (bow)"]


def test_changing_position_takes_two_moves():
    table = team("bow").do("Ren", "move", direction="out")
    assert "attack" not in wait(table, "Ren", "Tor", "Boar").legal("Ren")
    assert "attack" in wait(table.do("Ren", "move", direction="out"), "Ren", "Tor", "Boar").legal("Ren")


def test_a_dual_weapon_is_kept_up_close_and_magic_is_never_thrown():
    assert not team("spear").do("Ren", "attack", 12, 12, targets=["Tor"])["Ren"].thrown
    assert (
        not team("offensive magic", enemy="long").do("Ren", "attack", 12, 12, targets=["Tor"])["Ren"].thrown
    )


def test_a_thrown_weapon_allows_no_attack_or_counter():
    table = wait(thrown(), "Ren", "Tor").do("Boar", "attack", 12, 12)
    assert "thrown" in table.refusal("Ren", "attack")
    assert "thrown" in table.refusal("Ren", "counter")


def test_fetching_it_takes_the_whole_turn():
    table = thrown().do("Ren", "move", direction="in")
    assert table.waiting == ["Tor"]
    assert "attack" in wait(table, "Tor", "Boar").legal("Ren")


@pytest.mark.parametrize(
    ("faces", "hits", "still_thrown"),
    [((11, 10, 10), [("Tor", 4)], False), ((11, 2, 10), [], False), ((10, 10, 10), [], True)],
)
def test_arriving_with_a_body_slam_retrieves_it(faces, hits, still_thrown):
    table = thrown().do("Ren", "charge", *faces, targets=["Tor"])
    assert (pending(table), table["Ren"].thrown) == (hits, still_thrown)


def test_support_reaches_any_ally():
    table = battle(ila("wall 1", weapon="defensive magic", options={"position": "long"}), ren(), tor())
    assert table.do("Ila", "cast", 10, spell="wall 1", targets=["Ren"]).effects("Ren") == ["Wall"]


def test_a_gm_may_start_anyone_at_long():
    placed = structs.replace(ren(), placing={"position": "long"})
    assert "out of range" in battle(placed, tor(), boar()).refusal("Ren", "attack", targets=["Tor"])


def test_fetching_a_weapon_needs_no_direction():
    table = battle(ren(weapon="spear"), tor(weapon="bow", options={"position": "long"}), boar())
    wait(table.do("Ren", "attack", 2, 2, targets=["Tor"]), "Tor", "Boar").do("Ren", "move")
    assert (table["Ren"].thrown, table.waiting) == (False, ["Tor"])
