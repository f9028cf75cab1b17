import pytest

from tests.rules.table import GM
from tests.systems.suhuba.cast import battle, boar, damage, hp, pending, ren, tor, wait


def special(name, cooldown=0, **entry):
    return {"name": name, "cooldown": cooldown, **entry}


def armed(entry, *others, **sheet):
    """Ren has the entry. With a 12 for damage, a plain attack of Ren's deals 9."""
    return battle(ren(catalog=[entry], **sheet), tor(), *others)


def use(table, *faces, **arguments):
    return table.do("Ren", "use", *faces, ability=table["Ren"].abilities[0].name, **arguments)


def strike(table, *faces):
    return use(table, *faces, targets=["Tor"])


def test_dancing_petals():
    speed = {"stat": "speed", "by": 2, "turns": 3, "on": "self", "when": "always"}
    table = strike(
        armed(special("Dancing Petals", 3, attack="weapon", damage=["3"], stat_changes=[speed])), 12, 12
    )
    assert damage(table) == 12
    seen = []
    for _ in range(4):
        seen.append((wait(table, "Tor")["Ren"].stat("speed"), "use:Dancing Petals" in table.legal("Ren")))
        wait(table, "Ren")
    assert seen == [(2, False), (2, False), (2, True), (0, True)]


def test_aggressive_roots():
    heal = {"amount": "4", "on": "self", "when": "always"}
    entry = special("Aggressive Roots", 5, attack="weapon", boosts=["1.5"], healing=[heal])
    table = strike(armed(entry).set_pool("Ren", "hp", 20), 12, 12)
    assert (damage(table), hp(table, "Ren")) == (13.5, 24)


def test_assurance():
    entry = special("Assurance", 3, attack="weapon", boosts=["1.5"], over_time=[{"amount": "1", "turns": 3}])
    table = strike(armed(entry), 12, 12)
    assert [hp(wait(table, "Tor", "Ren"), "Tor") for _ in range(4)] == [15.5, 14.5, 13.5, 13.5]


SUDDEN_JAB = special("Sudden Jab", passives=[{"stat": "follow_up", "by": 3}])


@pytest.mark.parametrize(("face", "hits"), [(17, [12]), (18, [12, 4.5]), (20, [16.5, 4.5])])
def test_sudden_jab_adds_a_half_hit_without_critical_or_power_up(face, hits):
    table = wait(armed(SUDDEN_JAB).do("Ren", "power_up"), "Tor").do("Ren", "attack", face, 12)
    assert pending(table) == [("Tor", each) for each in hits]


def test_sudden_jab_is_dodged_separately():
    table = armed(SUDDEN_JAB).do("Ren", "attack", 18, 12).do("Tor", "dodge", 18, against="Ren #2")
    assert pending(table) == [("Tor", 9)]


def test_fury():
    table = strike(armed(special("Fury", 5, attack="weapon", damage=["8"])), 20, 12)
    assert damage(table) == 21.5
    assert hp(table.do("Tor", "dodge", 18), "Tor") == 30


@pytest.mark.parametrize(
    ("mount", "left", "defense"),
    [
        ({"over_time": [{"name": "Bleed", "amount": "2", "turns": 2}]}, 14, 4),
        ({"stat_changes": [{"stat": "defense", "by": 2, "turns": 2, "on": "self", "when": "always"}]}, 16, 6),
    ],
)
def test_perfect_synergy(mount, left, defense):
    entry = special("Perfect Synergy", 5, attack="weapon", boosts=[{"roll_bonus": 5}], damage=["5"], **mount)
    table = strike(armed(entry), 3, 12).do("Tor", "take")
    assert (hp(table, "Tor"), table["Ren"].stat("defense")) == (left, defense)


def test_pointblank_shot():
    table = armed(
        special("Pointblank Shot", 3, attack="weapon", any_range=True, damage=["3"]), boar(), weapon="bow"
    )
    assert "too close" in table.refusal("Ren", "attack", targets=["Tor"])
    assert damage(strike(table, 12, 12)) == 12


@pytest.mark.parametrize(("face", "dealt"), [(7, 9), (8, 14)])
def test_uncanny_shot(face, dealt):
    bonus = {"amount": "5", "when": "earned"}
    entry = special("Uncanny Shot", 5, attack="weapon", boosts=[{"sure_hit": True}], damage=[bonus])
    assert damage(strike(armed(entry), face, 12)) == dealt


@pytest.mark.parametrize(("save", "full_turn"), [(14, False), (15, True)])
def test_moracker_tail(save, full_turn):
    rolls = {"stat": "rolls", "by": 3, "turns": 1, "on": "self"}
    entry = special(
        "Moracker Tail", 3, action="half", stat_changes=[rolls], lost_actions=[{"loses": "half", "save": 15}]
    )
    table = wait(strike(armed(entry), save), "Ren")
    assert ("attack" in table.legal("Tor")) == full_turn
    assert damage(wait(table, "Tor").do("Ren", "attack", 5, 11)) == 10
    assert table["Ren"].stat("rolls") == 0


@pytest.mark.parametrize(
    ("dodge", "left", "waiting"),
    [(10, [28, 26, 26], "Ren"), (11, [28, 26, 26], "Tor"), (18, [30, 30, 30], "Tor")],
)
def test_radaku_fangs(dodge, left, waiting):
    entry = special(
        "Radaku Fangs",
        5,
        attack="weapon",
        boosts=[{"multiplier": 0}],
        lost_actions=[{"loses": "footing", "when": "undodged"}],
        over_time=[{"name": "Bleed", "amount": "2", "turns": 2}],
    )
    table = strike(armed(entry), 12, 12).do("Tor", "dodge", dodge)
    assert table.waiting == [waiting]
    seen = [hp(table, "Tor")]
    wait(table, *["Tor"] * (waiting == "Tor"))
    assert seen + [hp(wait(table, "Ren", "Tor"), "Tor") for _ in range(2)] == left


@pytest.mark.parametrize(("stage", "each"), [(2, 2), (3, 4), (4, 6)])
def test_panacea_even_out_of_range(stage, each):
    healing = {"amount": "2 * stage - 2", "turns": 3, "heals": True}
    entry = special(
        "Panacea", 5, targets="ally", any_range=True, cures=[{"on": "target"}], over_time=[healing]
    )
    table = armed(entry, stage=stage).set_pool("Ren", "hp", 5).do(GM, "place", fighter="Ren", position="long")
    use(table.do(GM, "add_effect", fighter="Ren", name="Chill", harmful=True))
    assert table.effects("Ren") == ["Panacea"]
    assert [hp(wait(table, "Tor", "Ren"), "Ren") - 5 for _ in range(4)] == [
        each,
        2 * each,
        3 * each,
        3 * each,
    ]


MAGIC_MEND = special(
    "Magic Mend",
    action="half",
    targets="ally",
    any_range=True,
    costs=[{"resource": "uses", "amount": 2}],
    over_time=[{"amount": "2", "turns": 4, "heals": True}],
)


def test_magic_mend_while_retreating():
    table = armed(MAGIC_MEND, spells=["heal 1"]).set_pool("Ren", "hp", 5).do("Ren", "retreat", 11)
    assert "3 of 5 uses left" in use(table, spell="heal 1").log
    assert [hp(wait(table, "Tor", "Ren"), "Ren") for _ in range(5)] == [7, 9, 11, 13, 13]


def test_magic_mend_needs_two_uses_of_one_spell():
    assert "2 uses" in armed(MAGIC_MEND, spells=["life 1"]).refusal("Ren", "use", ability="Magic Mend")


def transformed():
    changes = {"sure_damage": 50, "healing": 50, "damage_taken": 50, "ends_below": 10}
    blocks = [{"stat": stat, "by": by, "turns": 5} for stat, by in changes.items()]
    return use(armed(special("Temporal Form", targets="self", stat_changes=blocks), spells=["life 1"]))


def test_temporal_form_adds_half_that_cannot_be_dodged():
    table = wait(transformed(), "Tor").do("Ren", "attack", 12, 12).do("Tor", "dodge", 20)
    assert hp(table, "Tor") == 25.5
    assert "retaliate" not in table.legal("Tor")


def test_temporal_form_takes_and_heals_half_as_much_again():
    table = transformed().do("Tor", "attack", 12, 12).do("Ren", "take")
    assert hp(table, "Ren") == 16.5
    assert hp(table.do("Ren", "cast", 8, spell="life 1"), "Ren") == 22.5


def test_temporal_form_lasts_five_turns_or_until_under_ten_hp():
    table = wait(transformed(), *["Tor", "Ren"] * 4)
    assert table.effects("Ren")
    assert not wait(table, "Tor", "Ren").effects("Ren")
    assert transformed().set_pool("Ren", "hp", 10).effects("Ren")
    assert not transformed().set_pool("Ren", "hp", "9.99").effects("Ren")
