from tests.systems.suhuba.cast import battle, ila, ren, tor


def fatal_fumble(target_hp):
    return battle(ren(hp=2), tor(hp=target_hp, defense=-3)).do("Ren", "attack", 1, 12)


def test_a_knockout_wins_the_battle():
    table = battle(ren(), tor(hp=9)).do("Ren", "attack", 12, 12).do("Tor", "take")
    assert (table.state.winner, table.waiting) == ("A", [])


def test_a_fatal_fumble_that_also_lands_can_be_a_draw():
    table = fatal_fumble(9)
    assert (table.state.winner, table.waiting) == (None, ["Tor"])
    assert table.do("Tor", "take").state.winner == "draw"


def test_dodging_the_last_hit_of_the_fallen_wins():
    assert fatal_fumble(9).do("Tor", "dodge", 11).state.winner == "B"


def test_a_hit_that_cannot_change_the_result_does_not_delay_it():
    assert fatal_fumble(10).state.winner == "B"


def test_a_forfeit_loses_even_with_a_lethal_hit_pending_on_the_winner():
    table = battle(ren(), tor(hp=9)).do("Ren", "attack", 12, 12).do("Ren", "forfeit")
    assert table.state.winner == "B"


def test_in_a_team_only_the_one_who_forfeits_leaves():
    table = battle(ren(), ila(), tor()).do("Ren", "forfeit")
    assert (table.state.winner, table.waiting) == (None, ["Ila"])
