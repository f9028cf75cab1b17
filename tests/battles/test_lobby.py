import pytest

from battles.models import Battle, Status, Wait
from tests.battles.room import Room
from tests.characters.cast import SHEET_SYSTEMS, ability, demo_entrants, make_character, use_system


@pytest.fixture
def open_room(player_client, vex):
    def open_(**form):
        response = player_client.post("/c/arena/battles/new/", {"character": vex.pk} | form)
        assert response.status_code == 302, response.text
        return Room(Battle.objects.get().pk)

    return open_


def join(room, member, character, side="B", terms="0"):
    return room.post(member, f"/join/?character={character.pk}", side=side, terms=terms)


def test_accepting_a_challenge_starts_the_duel(open_room, rival, mira):
    room = open_room(opponent=rival.pk)
    assert Wait.objects.get().text == "Ash challenges you."
    assert "Accept and fight as Mira" in room.get(rival).text
    join(room, rival, mira)
    assert (room.battle.title, room.battle.status) == ("Vex against Mira", Status.RUNNING)
    assert room.entries[0].roll is not None


def test_a_challenger_is_told_that_the_duel_starts_by_itself(open_room, player, rival):
    page = open_room(opponent=rival.pk).get(player).text
    assert "Waiting for Birch." in page
    assert "cannot start yet" not in page


def test_declining_tells_the_host(open_room, player, rival):
    room = open_room(opponent=rival.pk)
    room.post(rival, f"/challenges/{rival.pk}/decline/")
    assert not Wait.objects.exists()
    assert player.user.notices.filter(text="Birch declines Vex against Birch.").exists()


def test_only_the_challenged_join_a_closed_battle(open_room, rival, mira):
    room = open_room(closed="on")
    assert join(room, rival, mira).status_code == 403
    assert room.battle.seats.count() == 1


def test_an_open_room_waits_for_its_host_to_start(open_room, player, rival, mira):
    room = open_room()
    join(room, rival, mira)
    assert room.post(rival, "/start/").status_code == 403
    assert room.battle.status == Status.GATHERING
    room.post(player, "/start/")
    room.post(player, "/start/")
    assert len(room.entries) == 1


def test_one_side_alone_cannot_start(open_room, player, rival, mira):
    room = open_room()
    join(room, rival, mira, side="A")
    room.post(player, "/start/")
    assert not room.battle.started


def test_nobody_joins_with_a_character_of_someone_else(open_room, rival, vex, gm, mira):
    room = open_room()
    join(room, gm, mira)
    join(room, rival, vex)
    assert [seat.name for seat in room.battle.seats.all()] == ["Vex"]


def test_a_fight_made_lethal_needs_everyone_to_accept_again(open_room, player, rival, mira):
    room = open_room()
    join(room, rival, mira)
    room.post(player, "/terms/", lethal=True)
    room.post(player, "/start/")
    room.post(rival, "/terms/0/accept/")
    room.post(player, "/start/")
    assert not room.battle.started
    room.post(rival, "/terms/1/accept/")
    room.post(player, "/start/")
    assert room.state.settings.lethal


def test_nobody_joins_on_terms_that_changed_after_they_looked(open_room, player, rival, mira):
    room = open_room(opponent=rival.pk)
    room.post(player, "/terms/", lethal=True)
    assert "The terms changed a moment ago" in join(room, rival, mira).text
    assert room.battle.challenges.exists()


def test_a_gm_adds_the_same_npc_twice(open_room, gm, ogre):
    room = open_room()
    join(room, gm, ogre)
    join(room, gm, ogre)
    room.post(gm, "/start/")
    assert [fighter.name for fighter in room.state.fighters] == ["Vex", "Ogre", "Ogre 2"]
    assert room.battle.gm == gm


def test_calling_it_off_gives_potions_back(open_room, player, rival, community):
    potion = ability(community, 1, name="Potion", consumed=True, targets="self", healing=[{"amount": "5"}])
    drinker = make_character(rival, "Tam", abilities=[potion])
    room = open_room()
    join(room, rival, drinker)
    assert drinker.participations.exists()
    room.post(player, "/call-off/")
    assert room.battle.status == Status.CANCELLED
    assert not drinker.participations.exists()


def test_a_bad_setting_is_named_and_the_title_is_kept(player_client, vex):
    form = {"character": vex.pk, "title": "At the ford", "base_hp": "lots"}
    response = player_client.post("/c/arena/battles/new/", form)
    assert "must be a number" in response.text
    assert 'value="At the ford"' in response.text
    assert not Battle.objects.exists()


def test_later_changes_to_the_community_do_not_reach_a_battle(duel, community):
    community.settings = {"base_hp": 99}
    community.save()
    assert duel.state["Mira"].hp == 20
    assert duel.battle.settings["base_hp"] == 20


def test_the_host_moves_anyone_to_another_side_and_a_player_only_their_own(open_room, player, rival, mira):
    room = open_room()
    join(room, rival, mira, side="A")
    host_seat, guest_seat = room.battle.seats.all()
    room.post(rival, "/seats/move/", seat=host_seat.pk, side="B")
    assert [seat.side for seat in room.battle.seats.all()] == ["A", "A"]
    room.post(player, "/seats/move/", seat=guest_seat.pk, side="B")
    room.post(rival, "/terms/1/accept/")
    room.post(player, "/start/")
    assert [(each.name, each.side) for each in room.state.fighters] == [("Vex", "A"), ("Mira", "B")]


def test_a_party_stands_together_against_a_gms_npcs(gm, gm_client, player, rival, vex, mira, ogre):
    gm_client.post("/c/arena/battles/new/", {})
    room = Room(Battle.objects.get().pk)
    join(room, player, vex, "A")
    room.post(gm, f"/join/?character={ogre.pk}", side="B", terms="0")
    assert room.get(rival).context["join_form"].values["side"] == "A"


def test_the_join_form_says_what_a_lethal_battle_means(open_room, rival, mira):
    assert '<p class="notice warning">Lethal. ' in open_room(lethal="on").get(rival).text


def test_a_player_who_moves_someone_elses_fighter_must_be_agreed_with(open_room, player, rival, mira):
    room = open_room()
    join(room, rival, mira, side="A")
    room.post(player, "/seats/move/", seat=room.battle.seats.get(member=rival).pk, side="B")
    room.post(player, "/start/")
    assert room.battle.status == Status.GATHERING


def test_an_accepted_challenge_is_no_longer_an_unread_notice(open_room, rival, mira):
    join(open_room(opponent=rival.pk), rival, mira)
    assert rival.user.notices.get(text__contains="challenges you").read


def test_the_second_duellist_in_a_gms_battle_is_offered_the_other_side(gm_client, player, rival, vex, mira):
    gm_client.post("/c/arena/battles/new/", {})
    room = Room(Battle.objects.get().pk)
    join(room, player, vex, "A")
    assert room.get(rival).context["join_form"].values["side"] == "B"


def test_the_lobby_says_why_a_ship_cannot_duel_on_foot(community, player, rival, player_client):
    entrants = use_system(community, "trainee").demo().battles[2].entrants
    ship, trainee = (
        next(each.sheet for each in entrants if bool(each.sheet.get("ship")) == flies)
        for flies in (True, False)
    )
    gull = make_character(player, "Gull", ship)
    make_character(rival, "Albatross", ship)
    tam = make_character(rival, "Tam", trainee)
    player_client.post("/c/arena/battles/new/", {"character": gull.pk, "opponent": rival.pk})
    room = Room(Battle.objects.get().pk)
    assert room.get(rival).context["join_form"].character == tam
    join(room, rival, tam)
    for text in (room.get(player).text, room.get(rival).text, Wait.objects.get(member=player).text):
        assert "Gull is a ship, and can only join a Gummi battle." in text


@pytest.mark.parametrize(
    ("path", "news"),
    [("/call-off/", "has called off"), ("/challenges/{}/decline/", "withdrawn the challenge")],
)
def test_whoever_was_challenged_hears_that_it_has_gone(open_room, player, rival, path, news):
    open_room(opponent=rival.pk).post(player, path.format(rival.pk))
    assert news in rival.user.notices.get(read=False).text


@pytest.mark.parametrize("key", SHEET_SYSTEMS)
def test_the_defaults_start_a_duel_in_every_system(community, gm, gm_client, player, rival, key):
    sheet = next(each.sheet for each in demo_entrants(use_system(community, key)) if not each.npc)
    gm_client.post("/c/arena/battles/new/", {})
    room = Room(Battle.objects.get().pk)
    for member in (player, rival):
        character = make_character(member, member.name, sheet, gm=gm)
        join(room, member, character, room.get(member).context["join_form"].values["side"])
    room.post(gm, "/start/")
    assert room.battle.status == Status.RUNNING
