import re

import pytest

from pbpsite.rules import engine
from tests.systems.suhuba.cast import battle, boar, duel, ila, offer, ren, tor


def burning(**caster):
    mage = ila("fire 1", "heal 2", character_class="offensive magic", speed=3, base_speed=22, **caster)
    return battle(mage, tor()).do("Ila", "cast", 9, 12, 18, spell="fire 1")


def test_a_pending_hit_is_spelt_out():
    scene = burning().scene()
    assert scene.incoming == ["Ila's Fire is incoming: 8.5 damage and a burn."]
    assert scene.prompts == ["Tor to dodge the hit, or take it and act."]


def test_in_a_team_it_names_its_target():
    table = battle(ren(), tor(), boar()).do("Ren", "attack", 12, 12, targets=["Boar"])
    assert table.scene().incoming == ["Ren's attack is incoming on Boar: 9 damage."]


def test_the_post_opens_with_the_stat_line_and_spell_uses():
    assert burning(catalog=[{"name": "Rap", "attack": "weapon"}]).post("Ila").splitlines()[:6] == [
        "Ila - Stage 2 Offensive Magic",
        "Health: 30/30",
        "Attk: (+1) ∣∣ Def: (10 + 4) ∣∣ Magic: (+5) ∣∣ Spd: 1-22 (+3)",
        "Opponent's defense: Tor (10 + 4)",
        "Specials: Rap (ready)",
        "Spell uses: Fire 1 4/5, Heal 2 7/7",
    ]


def test_the_post_shows_full_defense_in_the_stat_line():
    assert "Def: (10 + 4 + 4)" in duel().do("Ren", "full_defense").post("Ren")


def test_a_post_holds_no_hidden_numbers():
    mine = burning(npc=True, hidden=True, hp=77).post("Ila")
    theirs = (
        battle(ren(), tor(npc=True, hidden=True, hp=77, defense=7)).do("Ren", "attack", 12, 12).post("Ren")
    )
    assert not [secret for secret in ("77", "Magic", "4/5", "4 of 5") if secret in mine]
    assert not [secret for secret in ("77", "+ 7", "17") if secret in theirs]


def test_a_hidden_fighters_numbers_reach_no_public_text():
    secrets = {"hp": 977, "attack": 61, "defense": -43, "magic": 83, "speed": 57, "base_speed": 839}
    table = battle(ila("wall 1", "fire 1", npc=True, hidden=True, **secrets), tor(hp=500))
    steps = [
        ("Ila", "cast", [9, 12, 18], {"spell": "fire 1"}),
        ("Tor", "counter", [12, 12], {}),
        ("Tor", "trip", [8], {}),
        ("Ila", "resist", [3], {}),
        ("Ila", "dodge", [3], {}),
        ("Ila", "retaliate", [], {}),
        ("Tor", "attack", [12, 12], {}),
        ("Ila", "cast", [9], {"spell": "wall 1"}),
        ("Tor", "end_turn", [], {}),
        ("Ila", "full_defense", [], {}),
    ]
    for by, action, faces, arguments in steps:
        table.do(by, action, *faces, **arguments)
        offered = [
            (each.hint, each.why_not) for each in engine.offers(table.system, table.state, table["Tor"])
        ]
        public = f"{table.scene()} {table.post(by)} {offered}"
        assert not {"977", "968", "61", "43", "83", "57", "839"} & set(re.findall(r"\d+", public)), action


def test_the_post_lists_specials_items_and_the_familiar_apart():
    kit = [
        {"name": "Rap", "attack": "weapon"},
        {"name": "Salve", "kind": "item", "consumed": True, "healing": [{"amount": "2"}]},
        {"name": "Pip", "kind": "familiar", "passives": [{"stat": "hit", "by": 1}]},
    ]
    post = battle(ren(catalog=kit), tor()).do("Ren", "attack", 12, 12).post("Ren")
    assert "Specials: Rap (ready)\nItems: Salve (2 left)\nFamiliar: Pip (passive)\n" in post
    assert "To hit 12 + 6 Attack + 1 Pip = 19" in post


def test_a_pending_special_says_what_else_it_would_do():
    glare = {"name": "Glare", "attack": "weapon", "stat_changes": [{"stat": "hit", "by": -2, "turns": 2}]}
    table = battle(ren(catalog=[glare]), tor()).do("Ren", "use", 12, 12, ability="Glare")
    assert table.scene().incoming == ["Ren's Glare is incoming: 9 damage and To hit -2."]


@pytest.mark.parametrize(
    ("speed", "power_up", "chances"),
    [
        (0, False, "15% to avoid it, 35% to halve it, 50% to take it all."),
        (5, False, "30% to avoid it, 35% to halve it, 35% to take it all."),
        (5, True, "45% to avoid it, 35% to halve it, 20% to take it all."),
        (40, False, "100% to avoid it."),
    ],
)
def test_a_dodge_shows_its_chances(speed, power_up, chances):
    table = battle(tor(speed=speed), ren()).do("Tor", "power_up").do("Ren", "attack", 12, 12)
    (line,) = offer(table, "Tor", "dodge").preview(
        table.state, table["Tor"], against="Ren", power_up=power_up
    )
    assert line.text == chances


@pytest.mark.parametrize(("magic", "suggested"), [(5, {"spell": "fire 1"}), (1, {})])
def test_a_counter_opens_with_a_spell_if_magic_is_the_better_bonus(magic, suggested):
    table = battle(tor(), ila("heal 1", "fire 1", magic=magic)).do("Tor", "attack", 12, 12)
    assert offer(table, "Ila", "counter").suggested == suggested


def test_a_burn_alone_is_not_offered_to_be_taken():
    table = burning().do("Tor", "end_turn").do("Ila", "end_turn")
    assert (table.effects("Tor"), table.legal("Tor")[0]) == (["Burn"], "attack")


def test_a_move_says_whether_the_range_has_changed():
    table = duel().do("Ren", "move", direction="out")
    assert table.log == "Ren moves half-way out, and is still in range."
    table.do("Ren", "end_turn").do("Tor", "move", direction="out")
    assert table.log == "Tor moves out, and is now out of range."
