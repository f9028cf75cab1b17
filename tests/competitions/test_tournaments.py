from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from battles.models import Battle, gm_actions
from battles.rolls.models import Roll
from battles.services.gm import powers
from battles.services.log.entry_context import EntryContext
from characters.models import Character, Participation
from characters.services import staff
from pbpsite.api import services
from pbpsite.communities import services as communities
from pbpsite.communities.models import Role, Standing
from pbpsite.competitions.models import Rating, Tournament
from pbpsite.competitions.services import tournaments
from pbpsite.rules.commands import Command
from pbpsite.rules.problems import Refusal
from pbpsite.site.moderation import services as moderation
from pbpsite.site.moderation.links import subject_of
from tests.battles.room import run_clock_to
from tests.characters.cast import SHEET_SYSTEMS, make_character, text, use_system
from tests.purses.cast import balance
from tests.purses.test_rewards import give


def notices(member):
    return " ".join(each.text for each in member.user.notices.all())


@pytest.mark.parametrize("system", SHEET_SYSTEMS)
def test_a_knockout_opens_and_advances_by_itself(system, community, make_cup, client):
    use_system(community, system)
    cup = make_cup(3)
    bye, semi, _ = cup.bracket.matches
    assert (bye.outcome, cup.room(1).battle.status) == ("bye", "running")
    assert cup.room(1).get(semi.first.member).status_code == 200
    cup.end(1, "B")
    assert cup.match(2).pair == [bye.first, semi.second]
    cup.end(2, "B")
    assert f"Won by {semi.second}" in text(client.get(cup.url))
    assert f"it is over. Won by {semi.second}" in notices(semi.first.member)
    assert Battle.objects.count() == 2


def test_the_pairings_follow_the_signed_dice_and_there_is_no_second_draw(make_cup, faces, gm, client):
    cup = make_cup(4, drawn=False)
    faces += [3, 1, 2]
    cup.post(gm, "draw")
    assert [str(match) for match in cup.bracket.matches[:2]] == ["Cleo against Bram", "Asha against Dov"]
    assert cup.bracket.fingerprint in text(client.get(cup.bracket.tournament.draw.get_absolute_url()))
    assert "The draw has been made." in cup.post(gm, "draw")
    assert Roll.objects.rolled().filter(battle="").count() == 1


def test_sign_up_takes_one_character_each_until_the_draw(make_cup, gm, player, vex, mira):
    cup = make_cup(1, drawn=False)
    assert "at least two" in cup.post(gm, "draw")
    assert "your own approved characters" in cup.post(player, "sign-up", character=mira.pk)
    cup.post(player, "sign-up", character=vex.pk)
    twin = make_character(player, "Twin", {"level": 1})
    assert "You have a place already" in cup.post(player, "sign-up", character=twin.pk)
    cup.post(gm, "draw")
    assert "The draw has been made." in cup.post(mira.member, "sign-up", character=mira.pk)


def test_a_refused_sign_up_says_what_is_wrong_with_the_sheet(make_cup, player, vex):
    vex.versions.update(sheet=vex.approved.sheet | {"strength": 99})
    assert "sheet is not legal. " in make_cup(1, drawn=False).post(player, "sign-up", character=vex.pk)


def test_a_missed_deadline_decides_a_match(make_cup):
    cup = make_cup(2)
    late = cup.room(0).state.waiting[0]
    run_clock_to(timezone.now() + timedelta(days=3))
    assert [str(each) for each in cup.bracket.champions] == [{"Asha": "Bram", "Bram": "Asha"}[late]]


def test_withdrawing_forfeits_the_battle_under_way(make_cup):
    cup = make_cup(4)
    match = cup.match(0)
    cup.withdraw(match.first)
    assert (cup.match(0).outcome, cup.match(2).first) == ("walkover", match.second)
    assert match.first.character.participations.get().result == "forfeited"
    assert "cannot be opened again" in text(cup.room(0).undo(cup.gm, 0))


def test_whoever_leaves_the_community_gives_their_next_opponent_a_walkover(make_cup):
    cup = make_cup(4)
    cup.end(0)
    communities.depart(cup.match(0).first.member, Standing.LEFT, timezone.now())
    cup.end(1)
    assert (cup.bracket.champions, cup.match(2).battle) == ([cup.match(1).first], None)


def test_a_character_who_can_no_longer_fight_is_out_when_their_match_is_due(make_cup):
    cup = make_cup(3)
    retired = cup.match(0).first
    Character.objects.filter(pk=retired.character_id).update(retired=True)
    cup.end(1)
    assert cup.bracket.champions == [cup.match(1).first]
    assert "can no longer fight" in notices(retired.member)


def test_a_drawn_knockout_is_replayed_twice_and_then_ruled_on(make_cup, gm):
    cup = make_cup(2)
    assert len({cup.end(0, "draw").id for _ in range(3)}) == Battle.objects.count() == 3
    assert "a GM must rule" in notices(gm)
    assert f"A win for {cup.match(0).second}" in cup.rule(0, cup.match(0).second)
    assert cup.bracket.champions == [cup.match(0).second]


def test_undoing_a_draw_calls_its_replay_off(make_cup, gm):
    cup = make_cup(2)
    drawn = cup.end(0, "draw")
    replay = cup.room(0)
    drawn.undo(gm, 0)
    assert (cup.room(0).id, replay.battle.status) == (drawn.id, "over")


def test_an_undone_ending_calls_off_an_untouched_next_battle_which_counts_nowhere(make_cup, gm, gm_client):
    gm_client.post("/c/arena/ladders/new/", {"name": "Spring"})
    cup = make_cup(3)
    semi, final = cup.end(1, "A"), cup.room(2)
    assert semi.undo(gm, 0).status_code == 302
    assert (cup.match(1).outcome, cup.match(2).second, cup.match(2).battle) == ("", None, None)
    assert [*Participation.objects.finished(), *Rating.objects.all()] == []
    assert "called off by its tournament" in text(final.undo(gm, 0))
    cup.end(1, "B")
    assert cup.match(2).second == cup.match(1).second
    assert cup.room(2).battle.status == "running"


def test_an_ending_cannot_be_undone_while_the_next_battle_has_moves(make_cup, gm):
    cup = make_cup(3)
    semi, final = cup.end(1), cup.end(2)
    assert "Undo it to its start first" in text(semi.undo(gm, 0))
    final.undo(gm, 0)
    assert cup.bracket.tournament.stage == "running"
    assert semi.undo(gm, 0).status_code == 302


def test_a_ruling_ends_the_battle_and_a_later_one_can_overturn_it(make_cup):
    cup = make_cup(3)
    match, room = cup.match(1), cup.room(1)
    cup.rule(1, match.first)
    assert (room.state.winner, cup.match(2).second) == ("A", match.first)
    cup.rule(1, match.second)
    assert {seat.character for seat in cup.room(2).battle.seats.all()} >= {match.second.character}
    cup.rule(1, "replay")
    assert cup.room(1).id != room.id
    assert (cup.room(1).battle.status, cup.match(2).second) == ("running", None)


def test_a_ruling_on_a_match_that_nobody_won_replaces_the_bye_that_followed(make_cup):
    cup = make_cup(4)
    cup.bracket.tournament.competitors.filter(number__in=[1, 4]).update(gone="withdrew")
    cup.end(1)
    assert (cup.match(0).winner, cup.match(2).outcome) == (None, "bye")
    cup.rule(0, cup.match(0).first)
    assert cup.match(2).outcome == "walkover"


def test_a_battle_that_the_site_began_passes_the_audit_and_its_start_is_posted(make_cup):
    cup = make_cup(2)
    room = cup.room(0)
    name = room.state.waiting[0]
    member = cup.characters[name].member
    room.play(member, name, "pass")
    assert text(room.get(member)).count("The battle begins") > 1  # in the log, and in the post
    call_command("audit", stdout=StringIO())


def test_the_administrator_can_withhold_it_with_its_battles_titles(make_cup, make_user, client):
    cup = make_cup(2)
    admin = make_user("Admin", is_administrator=True)
    moderation.withhold(subject_of(cup.url), admin, timezone.now(), copies=False)
    assert client.get(cup.url).status_code == 403
    for address in ("/c/arena/competitions/", "/c/arena/battles/", cup.room(0).url):
        assert "Winter" not in text(client.get(address))
    assert "Winter" not in notices(cup.characters["Asha"].member)


def test_a_gm_who_competes_neither_rules_on_their_match_nor_removes_a_rival(make_cup):
    cup = make_cup(2)
    own, other = cup.match(0).pair
    own.member.role = Role.GM
    own.member.save()
    assert "Another GM must rule" in cup.rule(0, own, who=own.member)
    assert "a GM who is not competing" in cup.withdraw(other, who=own.member)
    assert cup.match(0).outcome == ""


def test_a_round_robin_gives_each_one_match_at_a_time_and_a_table(make_cup, client):
    cup = make_cup(3, kind="round_robin")
    assert Battle.objects.count() == 1
    for index, winner in enumerate(["A", "draw", "A"]):  # 2 beats 3, 1 draws with 3, 1 beats 2
        cup.end(index, winner)
    assert [(row.competitor.number, row.points) for row in cup.bracket.table] == [(1, 4), (2, 3), (3, 1)]
    assert [each.number for each in cup.bracket.champions] == [1]
    assert client.get(f"{cup.url}.png")["Content-Type"] == "image/png"


def test_a_tournament_that_is_called_off_opens_no_more_battles(make_cup, gm):
    cup = make_cup(3)
    cup.post(gm, "call-off")
    cup.end(1)
    assert Battle.objects.count() == 1


def test_the_picture_follows_results_withholding_and_privacy(make_cup, community, gm, client):
    cup, seen = make_cup(2), set()
    for change in (
        list,
        partial(cup.end, 0),
        partial(Character.objects.filter(name="Asha").update, withheld=True),
    ):
        change()
        seen.add(client.get(f"{cup.url}.png").content)
    assert len(seen) == 3
    community.public = False
    community.save()
    assert client.get(f"{cup.url}.png").status_code == 404
    cup.post(gm, "link", make="1")
    code = cup.bracket.tournament.link_code
    assert client.get(f"{cup.url}/{code}.png").status_code == 200
    Tournament.objects.update(withheld=True)
    assert client.get(f"{cup.url}/{code}.png").status_code == 404
    Tournament.objects.update(withheld=False)
    cup.post(gm, "link", revoke=code)
    assert client.get(f"{cup.url}/{code}.png").status_code == 404


def test_a_bot_reads_the_bracket(make_cup, gm, client):
    cup = make_cup(2)
    room, token = cup.end(0), services.issue_token(gm, "Bot", timezone.now())
    reply = client.get(f"/api/v1/tournaments/{cup.id}/", headers={"Authorization": f"Bearer {token}"}).json()
    assert (reply["champions"], reply["matches"][0]["battle"]) == ([cup.match(0).first.character_id], room.id)


def at_once(*jobs):
    ready = Barrier(len(jobs))

    def run(job):
        ready.wait()
        with suppress(Refusal):
            job()
        connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


@pytest.mark.django_db(transaction=True)
def test_races_make_one_draw_and_open_each_room_once(make_cup, gm):
    cup, now = make_cup(4, drawn=False), timezone.now()
    at_once(*(partial(tournaments.make_draw, cup.bracket.tournament, gm, b"", now) for _ in range(3)))
    assert Battle.objects.count() == 2
    end = gm_actions.Power(Command(None, "end", {"winner": "A"}))
    battles = [cup.room(index).battle for index in (0, 1, 0, 1)]
    at_once(*(partial(powers.use, each, end, each.head, EntryContext(gm), now) for each in battles))
    assert (Battle.objects.count(), cup.room(2).battle.status) == (3, "running")


def test_a_character_who_changes_hands_before_the_draw_has_one_place(make_cup, gm, player):
    cup = make_cup(2, drawn=False)
    staff.hand_over(cup.characters["Asha"], player, timezone.now(), gm)
    cup.post(player, "sign-up", character=cup.characters["Asha"].pk)
    assert [(str(each), each.member == player) for each in cup.bracket.competitors] == [
        ("Bram", False),
        ("Asha", True),
    ]


def test_a_character_who_has_changed_hands_gives_a_walkover(make_cup, gm, player):
    cup = make_cup(2, drawn=False)
    staff.hand_over(cup.characters["Asha"], player, timezone.now(), gm)
    cup.post(gm, "draw")
    assert (str(cup.match(0).winner), cup.match(0).outcome) == ("Bram", "walkover")


@pytest.mark.parametrize("who", ["first", "second"])
def test_a_result_can_be_overturned_after_a_finalist_has_withdrawn(who, make_cup, gm_client):
    gm_client.post("/c/arena/ladders/new/", {"name": "Spring"})
    cup = make_cup(4)
    cup.end(0)
    cup.end(1)
    final, wronged = cup.match(2), cup.match(0).second
    cup.withdraw(getattr(final, who))
    cup.rule(0, wronged)
    assert cup.match(2).first == wronged
    assert not Participation.objects.filter(battle_id=final.battle_id).exists()
    assert sum(each.won for each in Rating.objects.all()) == 2


def test_a_ruling_notices_a_result_that_came_after_its_form_was_opened(make_cup, gm_client):
    cup = make_cup(2)
    match = cup.match(0)
    page, sent = f"{cup.url}/matches/{match.pk}/", {"decision": match.second_id, "reason": "No show"}

    def send(shown):
        return gm_client.post(page, sent | {"seen": shown.context["form"]["seen"].value()})

    opened = gm_client.get(page)
    cup.end(0)
    refused = send(opened)
    assert f"{match.first} has won it" in text(refused)
    assert cup.bracket.champions == [match.first]
    send(refused)
    assert cup.bracket.champions == [match.second]


def test_a_walkover_that_is_called_off_loses_its_rewards(make_cup, gm, gm_client):
    cup, gold = make_cup(4), gm.community.counters.create(name="Gold", usual_reward=50)
    cup.end(0)
    cup.end(1)
    final = cup.match(2)
    cup.withdraw(final.second)
    give(gm_client, cup.room(2))
    assert balance(final.first.character, gold) == 50
    cup.rule(0, cup.match(0).second)
    assert balance(final.first.character, gold) == 0
