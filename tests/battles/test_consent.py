from battles.models import Dispute, Proposal, Wait
from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_character


def answer(room, member, word="agree"):
    return room.post(member, f"/requests/{Proposal.objects.latest('pk').pk}/{word}/")


def test_with_no_gm_a_power_waits_for_the_other_side(duel, player, rival):
    duel.power(player, "set:Mira", value="pool:hp", to=1, why="Forgot the trap")
    answer(duel, player)
    assert duel.state["Mira"].hp == 20
    assert Wait.objects.get(member=rival).text == "Ash asks: Mira: Set a value."
    assert "New value: 1" in duel.get(rival).text
    answer(duel, rival)
    words = duel.entries[-1].read_words()
    assert (duel.state["Mira"].hp, words.author, words.agreed) == (1, "Ash", ["Birch"])


def test_a_refusal_is_on_the_record(duel, player, rival):
    duel.power(player, "end", winner="A")
    answer(duel, rival, "turn-down")
    answer(duel, rival)
    assert duel.state.winner is None
    assert "Birch does not agree" in duel.entries[-1].read_words().lines[0].text


def test_a_request_lapses_when_the_battle_moves_on(exchange, player, rival):
    exchange.undo(player, 1)
    exchange.play(rival, "Mira", "pass")
    answer(exchange, rival)
    assert exchange.state["Mira"].hp == 15
    assert not exchange.battle.has_open_requests


def test_every_side_must_agree(player, rival, community, make_member, vex, mira):
    third = make_member(community, "Cedar")
    picks = [Pick(vex, "A"), Pick(mira, "B"), Pick(make_character(third), "C")]
    room = begin(player, *picks, settings=IN_JOINING_ORDER)
    room.power(player, "pause")
    answer(room, rival)
    assert not room.state.paused
    answer(room, third)
    assert room.state.paused


def test_players_cannot_overrule_their_gm(make_duel, player, rival, gm):
    room = make_duel(gm=gm)
    room.power(player, "pause")
    answer(room, rival)
    assert not room.state.paused
    answer(room, gm)
    assert room.state.paused


def test_a_gm_with_a_character_in_the_fight_is_shown_and_needs_consent(gm, rival, mira, ogre, client):
    picks = [Pick(make_character(gm, "Tam"), "A"), Pick(mira, "A"), Pick(ogre, "B")]
    room = begin(gm, *picks, gm=gm, settings=IN_JOINING_ORDER)
    room.power(gm, "end", winner="A")
    assert room.state.winner is None
    assert "who also has a character in this fight" in client.get(room.url).text
    answer(room, rival)
    assert room.state.winner == "A"


def test_a_latecomer_needs_both_sides(duel, player, rival, community, make_member):
    late = make_member(community, "Cedar")
    duel.post(late, f"/join/?character={make_character(late).pk}", side="A")
    assert answer(duel, late).status_code == 403
    answer(duel, player)
    duel.play(player, "Vex", "pass")
    answer(duel, rival)
    assert duel.state.order == ["Vex", "Mira", "Cedar"]


def test_an_upheld_dispute_undoes_the_move(exchange, player, gm, gm_client):
    exchange.post(player, "/2/challenge/", why="She was pinned")
    assert "She was pinned" in gm_client.get("/desk/").text
    exchange.post(gm, f"/disputes/{Dispute.objects.get().pk}/", verdict="uphold", undo=True, why="She was")
    assert [entry.read_words().label for entry in exchange.entries[3:]] == [
        "Dispute",
        "Dispute upheld",
        "Undo",
    ]
    assert (exchange.state["Mira"].hp, exchange.battle.has_open_requests) == (20, False)


def test_a_dispute_can_be_rejected_by_consent(exchange, player, rival):
    exchange.post(player, "/2/challenge/", why="She was pinned")
    exchange.post(rival, f"/disputes/{Dispute.objects.get().pk}/", verdict="reject", why="Not by then")
    assert Dispute.objects.get().upheld is None
    answer(exchange, player)
    assert (Dispute.objects.get().upheld, exchange.state["Mira"].hp) == (False, 15)


def test_only_its_author_withdraws_a_dispute_and_needs_nobodys_consent(exchange, player, rival):
    exchange.post(player, "/2/challenge/", why="Wrong stat")
    path = f"/disputes/{exchange.battle.disputes.get().pk}/withdraw/"
    assert exchange.post(rival, path).status_code == 403
    exchange.post(player, path)
    assert not exchange.battle.has_open_requests
    assert "Ash withdraws their dispute of entry 2." in exchange.get(rival).text


def test_a_request_to_decide_a_dispute_goes_with_the_dispute(exchange, player, rival):
    exchange.post(rival, "/1/challenge/", why="Wrong stat")
    path = f"/disputes/{Dispute.objects.get().pk}/"
    exchange.post(player, path, verdict="reject", why="It was right")
    exchange.post(rival, f"{path}withdraw/")
    assert not exchange.battle.has_open_requests


def test_a_request_to_join_lapses_when_the_battle_ends(duel, rival, make_member):
    late = make_member(rival.community, "Cedar")
    duel.post(late, f"/join/?character={make_character(late).pk}", side="B")
    duel.play(rival, "Mira", "forfeit")
    assert not duel.battle.waits.exists()


def test_each_new_request_is_a_notice_and_only_the_open_one_is_unread(duel, player, rival):
    duel.power(player, "pause")
    duel.power(player, "end", winner="A")
    assert [notice.text for notice in rival.user.notices.unread()] == [
        "The Bridge: Ash asks: End with a result."
    ]
