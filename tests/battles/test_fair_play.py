"""Ways in which a player might get round consent, the trial or a limit."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Proposal, Wait
from battles.services import lobby
from battles.services.seats import Pick
from pbpsite.communities import services as communities
from pbpsite.communities.models import Role, Standing
from pbpsite.rules import engine
from pbpsite.web.limits import REQUESTS
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.party import finish_chains
from tests.battles.room import Room, begin
from tests.battles.test_consent import answer
from tests.characters.cast import make_character


def leave(member):
    communities.depart(member, Standing.LEFT, timezone.now())


def passed_the_trial(character):
    assert character.participations.finished().exists()
    return character.participations.against_npc_of(5).exists()


@pytest.fixture
def clash(hunt, player, gm):
    hunt.play(player, "Vex", "melee", targets=["Ogre"])
    hunt.play(gm, "Ogre", "dodge")
    return hunt


def test_a_second_character_on_the_other_side_does_not_speak_for_it(player, rival, make_member, vex, mira):
    friend = make_member(player.community, "Cedar")
    picks = [Pick(vex, "A"), Pick(make_character(friend), "A"), Pick(mira, "B")]
    room = begin(player, *picks, Pick(make_character(player, "Mole"), "B"), settings=IN_JOINING_ORDER)
    room.power(player, "end", winner="A")
    answer(room, friend)
    assert room.state.winner is None
    answer(room, rival)
    assert room.state.winner == "A"


@pytest.mark.parametrize("runs_it", [False, True])
def test_a_gm_must_ask_to_bring_in_their_own_character(runs_it, make_duel, gm, player, rival):
    room = make_duel(gm=gm if runs_it else None)
    room.post(gm, f"/join/?character={make_character(gm, 'Tam').pk}", side="A")
    assert Wait.objects.filter(member=rival, text__contains="Let Tam join").exists()
    answer(room, gm)
    answer(room, player)
    assert room.state.order == ["Vex", "Mira"]
    answer(room, rival)
    assert room.state.order == ["Vex", "Mira", "Tam"]


def test_a_latecomers_form_does_not_open_a_closed_lobby(player, rival, vex, mira):
    room = Room(lobby.open_battle(player, lobby.Terms("Ours"), timezone.now(), character=vex).pk)
    response = room.post(rival, f"/join/?character={mira.pk}", room.ticket() | {"based_on": 0}, side="B")
    assert "has not begun" in response.text
    assert (room.battle.seats.count(), Proposal.objects.count()) == (1, 0)


def test_whoever_is_left_alone_cannot_take_back_a_roll(exchange, player, rival, gm):
    leave(player)
    assert "only a GM" in exchange.undo(rival, 1).text
    assert exchange.state["Mira"].hp == 15
    exchange.undo(gm, 1)
    assert exchange.state["Mira"].hp == 20


def test_a_lost_battle_stays_lost_when_the_winner_leaves(exchange, player, rival, mira):
    exchange.play(rival, "Mira", "forfeit")
    leave(player)
    head = exchange.battle.head
    exchange.undo(rival, 2)
    exchange.power(rival, "set:Vex", value="pool:hp", to=0)
    assert (exchange.battle.head, mira.participations.get().result) == (head, "forfeited")


def test_a_fight_with_a_gms_npc_is_a_trial_even_if_it_is_lost(clash, gm, vex):
    clash.power(gm, "end", winner="B")
    assert passed_the_trial(vex)


def test_forfeiting_is_no_trial(clash, player, vex):
    clash.play(player, "Vex", "forfeit")
    assert not passed_the_trial(vex)


def test_a_battle_in_which_the_npc_never_moved_is_no_trial(hunt, gm, vex):
    hunt.power(gm, "end", winner="A")
    assert not passed_the_trial(vex)


def test_declaring_victory_over_an_abandoned_npc_is_no_trial(clash, gm, player, vex):
    leave(gm)
    clash.power(player, "end", winner="A")
    assert not passed_the_trial(vex)


def test_handing_over_your_own_npc_at_the_last_moment_is_no_trial(gm, ogre, make_member):
    tam, colleague = make_character(gm, "Tam"), make_member(gm.community, "Cedar", Role.GM)
    room = begin(gm, Pick(tam, "A"), Pick(ogre, "B"), settings=IN_JOINING_ORDER)
    room.play(gm, "Tam", "pass")
    room.play(gm, "Ogre", "pass")
    room.post(gm, "/tools/hand-over/", gm=colleague.pk, why="Yours")
    room.power(colleague, "end", winner="A")
    assert not passed_the_trial(tam)


@pytest.mark.parametrize(("npc_play", "counts"), [("automatic", True), ("unattended", False)])
def test_an_npc_that_plays_itself_is_a_trial_only_while_a_gm_runs_it(npc_play, counts, gm, player, vex, ogre):
    room = begin(gm, Pick(vex, "A"), Pick(ogre, "B"), gm=gm, settings=IN_JOINING_ORDER, npc_play=npc_play)
    room.play(player, "Vex", "melee", targets=["Ogre"])
    finish_chains()
    room.power(gm, "end", winner="B")
    assert passed_the_trial(vex) is counts


def test_nor_is_your_own_automatic_npc_once_it_is_handed_over(gm, ogre, make_member):
    tam, colleague = make_character(gm, "Tam"), make_member(gm.community, "Cedar", Role.GM)
    room = begin(gm, Pick(tam, "A"), Pick(ogre, "B"), settings=IN_JOINING_ORDER, npc_play="automatic")
    room.play(gm, "Tam", "pass")
    finish_chains()
    room.post(gm, "/tools/hand-over/", gm=colleague.pk, why="Yours")
    room.power(colleague, "end", winner="A")
    assert not passed_the_trial(tam)


def test_a_fault_in_answering_by_standing_order_leaves_the_attack_rolled(duel, player, rival, monkeypatch):
    def play(system, state, command, dice, real=engine.play):
        if command.by == "Mira":
            raise engine.RuleFaultError
        return real(system, state, command, dice)

    duel.post(rival, "/orders/", defence="dodge", saves="ask", swaps="ask")
    monkeypatch.setattr(engine, "play", play)
    duel.play(player, "Vex", "melee", targets=["Mira"])
    assert duel.battle.seats.get(member=rival).orders["defence"] == "dodge"
    assert (duel.entries[-1].fighter, duel.state.waiting) == ("Vex", ["Mira"])


def test_requests_to_others_share_one_rate_limit(make_duel, player, rival, vex):
    room = make_duel(deadline_hours=24)
    gathering = Room(lobby.open_battle(player, lobby.Terms("Next"), timezone.now()).pk)
    room.play(player, "Vex", "pass")
    wait = Wait.objects.get(member=rival)
    for _ in range(120):
        REQUESTS.hit(player.pk, timezone.now() + timedelta(minutes=1))
    refused = [
        room.power(player, "pause"),
        room.post(player, "/1/challenge/", why="Again"),
        room.post(player, f"/waits/{wait.pk}/extend/", due=wait.due_at.isoformat()),
        gathering.post(player, "/challenges/", opponent=rival.pk),
    ]
    assert all("Too many requests" in each.text for each in refused)
    assert (room.battle.head, Proposal.objects.count(), gathering.battle.challenges.count()) == (1, 0, 0)


def test_whoever_is_left_alone_changes_no_numbers(exchange, player, rival):
    leave(player)
    assert "only a GM" in exchange.power(rival, "set:Mira", value="pool:hp", to=20).text
    assert "only a GM" in exchange.power(rival, "damage", fighters=["Vex"], amount=99).text
    assert [fighter.hp for fighter in exchange.state.fighters] == [24, 15]


def test_nobody_agrees_to_a_lethal_fight_for_someone_else(duel, gm):
    duel.power(gm, "lethal")
    assert "own player" in duel.act(gm, "Mira", "agree", why="She would").text
    assert "Mira" in duel.state.waiting


@pytest.fixture
def three(player, rival, make_member, vex, mira):
    """Cedar stands beside Mira."""
    friend = make_member(player.community, "Cedar")
    picks = Pick(vex, "A"), Pick(mira, "B"), Pick(make_character(friend), "B")
    return begin(player, *picks, settings=IN_JOINING_ORDER), friend


def test_an_ally_cannot_sign_away_my_hp(three, player, rival):
    room, friend = three
    room.power(player, "damage", fighters=["Mira"], amount=9)
    answer(room, friend)
    assert room.state["Mira"].hp == 20
    answer(room, rival)
    assert room.state["Mira"].hp == 11


def test_someone_who_has_forfeited_no_longer_speaks_for_their_side(three, player):
    room, friend = three
    room.play(friend, "Cedar", "forfeit")
    room.power(player, "end", winner="A")
    answer(room, friend)
    assert room.state.winner is None


def test_an_opponent_cannot_close_a_request_that_is_for_the_gm(make_duel, gm, player, rival):
    room = make_duel(gm=gm)
    room.power(player, "pause")
    assert "Do not agree" not in room.get(rival).text
    room.post(rival, f"/requests/{Proposal.objects.get().pk}/turn-down/")
    assert Proposal.objects.get().open


def test_nobody_forfeits_for_someone_else(duel, player, rival):
    leave(player)
    duel.act(rival, "Vex", "forfeit", why="Gone")
    assert duel.state.winner is None


def test_a_request_that_turns_out_impossible_is_closed(duel, player, rival, make_member):
    late = make_member(player.community, "Cedar")
    path = f"/join/?character={make_character(late).pk}"
    for side in "AB":
        duel.post(late, path, side=side)
    for proposal in Proposal.objects.order_by("pk"):
        for member in (player, rival):
            duel.post(member, f"/requests/{proposal.pk}/agree/")
    assert (len(duel.state.fighters), duel.battle.has_open_requests) == (3, False)
    assert late.user.notices.filter(text__contains="already in this battle").exists()


def test_a_gms_own_dispute_waits_on_the_gm(make_duel, gm, player):
    room = make_duel(gm=gm)
    room.play(player, "Vex", "pass")
    room.post(gm, "/1/challenge/", why="Out of turn?")
    assert [wait.member for wait in Wait.objects.filter(kind=Wait.For.ANSWER)] == [gm]
