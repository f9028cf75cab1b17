from battles.models import Kind


def test_undo_restores_the_state_and_voids_the_dice(exchange, gm, client):
    exchange.undo(gm, 0, why="Wrong weapon")
    start, attack, defence, undo = exchange.entries
    assert exchange.battle.state == start.snapshot
    assert (attack.undone_by, defence.undone_by, undo.kind) == (3, 3, Kind.UNDO)
    assert client.get(exchange.url).text.count("Void: undone by entry 3") == 2
    assert "Wrong weapon" in client.get(attack.roll.get_absolute_url()).text


def test_undo_at_the_very_start_is_refused(duel, gm):
    duel.undo(gm, 0)
    assert len(duel.entries) == 1


def test_what_was_undone_cannot_be_brought_back(exchange, gm, player):
    exchange.undo(gm, 0)
    exchange.play(player, "Vex", "pass")
    exchange.undo(gm, 2)
    assert exchange.state["Mira"].hp == 20
    assert len(exchange.entries) == 5


def test_an_effects_clock_goes_back_too(duel, gm, player):
    duel.power(gm, "add_effect:Vex", name="Burn", turns=3, damage=1)
    before = duel.state
    duel.play(player, "Vex", "pass")
    assert (duel.state["Vex"].hp, duel.state["Vex"].effects[0].turns) == (23, 2)
    duel.undo(gm, 1)
    assert duel.state == before


def test_an_undo_that_makes_it_your_move_says_so(exchange, gm, player):
    exchange.undo(gm, 0)
    assert player.user.notices.filter(read=False, text__contains="Your move as Vex").count() == 1


def test_a_dispute_ends_when_its_move_is_undone(exchange, gm, player):
    exchange.post(player, "/2/challenge/", why="She was pinned")
    exchange.undo(gm, 1)
    assert not exchange.battle.has_open_requests
    assert player.user.notices.filter(text__contains="your dispute of it is closed").exists()
