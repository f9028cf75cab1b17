import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.services.seats import Pick
from characters.models import Participation
from pbpsite.api import services
from pbpsite.competitions.models import Ladder, Rating, Score
from pbpsite.competitions.services.ladders import points_for
from pbpsite.ops.audit import Audit
from tests.battles.room import begin
from tests.characters.cast import make_character, text


@pytest.fixture
def ladder(gm_client):
    return gm_client.post("/c/arena/ladders/new/", {"name": "Spring"}).url


def standings():
    return [
        (each.character.name, each.points, each.won, each.drawn, each.lost) for each in Rating.objects.all()
    ]


@pytest.mark.parametrize(
    ("result", "opponents", "points"),
    [
        ("won", [1000], 16),
        ("won", [1100], 20),
        ("lost", [1100], -12),
        ("draw", [900], -4),
        ("forfeited", [1024], -16),
        ("won", [976], 16),
        ("won", [100], 1),
        ("lost", [3000], -1),
        ("won", [1000, 1100], 18),
    ],
)
def test_points_are_as_the_page_explains(result, opponents, points):
    assert points_for(result, 1000, opponents) == points


def test_a_forfeit_counts_and_an_undone_ending_does_not(ladder, duel, player, gm, client):
    duel.play(player, "Vex", "forfeit")
    assert standings() == [("Mira", 1016, 1, 0, 0), ("Vex", 984, 0, 0, 1)]
    assert "No. 1 [b]Mira[/b] with 1016 points: won 1, drawn 0, lost 0" in text(client.get(ladder))
    duel.undo(gm, 0)
    assert standings() == []
    duel.power(gm, "end", winner="draw")
    assert sorted(standings()) == [("Mira", 1000, 0, 1, 0), ("Vex", 1000, 0, 1, 0)]


def test_battles_with_an_npc_or_against_oneself_do_not_count(ladder, gm, player, vex, mira, ogre):
    twin = make_character(player, "Twin", {"level": 1})
    for others in ([ogre], [twin], [mira, ogre]):
        begin(gm, Pick(vex, "A"), *(Pick(each, "B") for each in others)).power(gm, "end", winner="A")
    assert vex.participations.finished().count() == 3
    assert standings() == []


def test_a_new_ladder_can_count_the_past_in_order(make_duel, gm, gm_client):
    for winner in "AAB":
        make_duel().power(gm, "end", winner=winner)
    gm_client.post("/c/arena/ladders/new/", {"name": "All time", "with_past": "on"})
    assert standings() == [("Vex", 1013, 2, 0, 1), ("Mira", 987, 1, 0, 2)]  # 16, then 15, then 18 back


def test_a_closed_ladder_counts_no_more(ladder, duel, gm, gm_client):
    gm_client.post(f"{ladder}/close/")
    duel.power(gm, "end", winner="A")
    assert standings() == []


def test_a_ladders_page_reads_no_battles_or_scores(ladder, duel, gm, client):
    duel.power(gm, "end", winner="A")
    with CaptureQueriesContext(connection) as queries:
        assert "Vex" in text(client.get(ladder))
    assert not [each for each in queries if "battles_" in each["sql"] or "_score" in each["sql"]]


def test_players_see_no_competitions_until_there_is_one(player_client, gm_client):
    assert "Competitions" not in text(player_client.get("/c/arena/battles/"))
    gm_client.post("/c/arena/ladders/new/", {"name": "Spring"})
    assert "Competitions" in text(player_client.get("/c/arena/battles/"))


def test_a_bot_reads_the_standings(ladder, duel, gm, vex, client):
    duel.power(gm, "end", winner="A")
    token = services.issue_token(gm, "Bot", duel.battle.active_at)
    reply = client.get(
        f"/api/v1/ladders/{Ladder.objects.get().pk}/", headers={"Authorization": f"Bearer {token}"}
    )
    first = {"place": 1, "character": vex.pk, "name": "Vex", "points": 1016, "won": 1, "drawn": 0, "lost": 0}
    assert reply.json()["standings"][0] == first


@pytest.mark.parametrize(
    ("model", "change", "fault"),
    [
        (Rating, {"points": 1500}, "Its rating is not the sum of its scores."),
        (Rating, {"won": 9}, "Its rating is not the sum of its scores."),
        (Score, {"points": 500}, "does not fit the result."),
        (Participation, {"result": "draw"}, "does not fit the result."),
    ],
)
def test_the_audit_finds_a_rating_that_the_battles_do_not_give(model, change, fault, ladder, duel, gm):
    duel.power(gm, "end", winner="A")
    assert list(Audit().faults()) == []
    model.objects.update(**change)
    assert any(each.startswith("Ladder") and each.endswith(fault) for each in Audit().faults())
