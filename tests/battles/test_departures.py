from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Battle, Proposal, Status, Wait
from battles.rolls.keys import public_keys
from battles.services import lobby
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from pbpsite.communities.models import Role
from pbpsite.dice.proof.verification import verify
from tests.battles.room import Room, begin, run_clock_to
from tests.conftest import PASSWORD, signed_in_client


def leave(member):
    assert signed_in_client(member).post("/c/arena/members/leave/").status_code == 302


def close(member):
    assert signed_in_client(member).post("/account/close/", {"password": PASSWORD}).status_code == 302


def set_role(owner, member, role):
    assert signed_in_client(owner).post(f"/c/arena/members/{member.pk}/", {"role": role}).status_code == 302


def gather(host, character=None, **options):
    terms = lobby.Terms("Soon", open_to_join=True)
    return Room(lobby.open_battle(host, terms, timezone.now(), character=character, **options).pk)


@pytest.mark.parametrize("go", [leave, close])
def test_whoever_remains_is_told_and_can_finish_the_battle(go, exchange, player, rival, gm_client):
    exchange.get(player)
    go(rival)
    assert "Nobody plays Mira any more" in exchange.get(player).text
    assert Wait.objects.on(player.user_id).get().text == "Nobody plays Mira any more."
    assert "Waiting for someone who has gone" in gm_client.get("/desk/").text
    exchange.power(player, "end", winner="A")
    assert (exchange.battle.status, Wait.objects.count()) == (Status.OVER, 0)


def test_closing_an_account_leaves_every_chain_whole(duel, player, rival):
    duel.post(rival, "/orders/", defence="dodge")
    duel.play(player, "Vex", "melee", targets=["Mira"])
    assert "Birch" in duel.get(player).text
    close(rival)
    assert "Birch" not in duel.get(player).text
    assert rival.seats.get().orders is None
    for address in (f"{duel.url}.json", f"/c/arena/rolls/streams/{rival.stream.pk}.json"):
        assert verify(signed_in_client(player).get(address).getvalue(), public_keys()).verdict == "verified"


def test_a_closed_accounts_name_leaves_a_finished_battle_that_it_only_ruled_on(duel, gm, player):
    duel.power(gm, "end", winner="A")
    leave(gm)
    assert "Gale" in duel.get(player).text
    close(gm)
    assert "Gale" not in duel.get(player).text


def test_a_deadline_still_falls_and_tells_the_departed_nothing(make_duel, player, private_community):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    leave(player)
    told = player.user.notices.count()
    run_clock_to(timezone.now() + timedelta(hours=25))
    assert (room.state.winner, player.user.notices.count()) == ("B", told)


def test_coming_back_is_taking_up_the_same_fighter(duel, player, player_client, community):
    community.open_to_join = True
    community.save()
    leave(player)
    player_client.post("/c/arena/join/")
    assert Wait.objects.get().text == "Your move as Vex."
    assert "Nobody plays" not in duel.get(player).text


@pytest.mark.parametrize("demoted", [True, False])
def test_a_player_can_hand_a_former_gms_npcs_to_another(demoted, hunt, player, gm, owner, owner_client):
    hunt.play(player, "Vex", "pass")
    set_role(owner, gm, Role.PLAYER) if demoted else leave(gm)
    assert not Wait.objects.on(gm.user_id)
    assert "GM Gale" not in hunt.get(player).text
    assert "Nobody plays Ogre" in owner_client.get("/desk/").text
    hunt.post(player, "/tools/hand-over/", gm=owner.pk, why="Gale has gone")
    assert (Wait.objects.get().member, Wait.objects.get().text) == (owner, "Your move as Ogre.")


def test_a_new_gm_is_shown_as_one_at_once(duel, player, rival, owner):
    assert "Birch, a GM" not in duel.get(player).text
    set_role(owner, rival, Role.GM)
    assert "Birch, a GM" in duel.get(player).text


def test_requests_by_or_to_the_departed_are_closed_and_not_carried_out(duel, player, rival):
    duel.power(rival, "end", winner="B")
    duel.power(player, "pause")
    leave(rival)
    assert not Proposal.objects.open()
    assert (duel.state.winner, duel.state.paused, duel.battle.has_open_requests) == (None, False, False)
    assert player.user.notices.filter(text__contains="ask again").exists()


def test_a_request_to_a_gm_who_goes_passes_to_the_other_side(player, rival, gm, vex, mira):
    room = begin(gm, Pick(vex, "A"), Pick(mira, "B"), gm=gm, settings={"order": "agreed"})
    room.power(player, "pause")
    leave(gm)
    assert Wait.objects.get(member=rival).text == "Ash asks: Pause."


def test_a_host_who_goes_gives_up_their_seat_and_the_lobby(player, rival, vex, mira):
    room = gather(player, vex)
    lobby.join(room.battle, Pick(mira, "B"), "0", EntryContext(rival), timezone.now())
    leave(player)
    assert (room.battle.host, [seat.name for seat in room.battle.seats.all()]) == (rival, ["Mira"])
    assert not vex.participations.exists()


def test_a_challenge_lapses_when_either_party_goes(player, rival, gm, vex, mira):
    theirs = gather(rival, mira, challenged=[player])
    mine = gather(player, vex, challenged=[rival])
    leave(rival)
    assert (theirs.battle.status, list(Battle.objects.live())) == (Status.CANCELLED, [mine.battle])
    assert not mine.battle.challenges.exists()
    assert not Wait.objects.exists()


def test_switching_deadlines_off_reaches_someone_who_has_left(make_duel, player, gm):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    leave(player)
    room.post(gm, "/tools/deadlines/", at_deadline="forfeit", why="They will be back")
    run_clock_to(timezone.now() + timedelta(hours=25))
    assert room.state.winner is None


def test_a_community_does_not_close_on_a_battle_under_way(duel, owner_client):
    assert "End the battles" in owner_client.post("/c/arena/settings/close/", follow=True).text
    assert not duel.battle.community.closed
