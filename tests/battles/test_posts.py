import pytest

from battles.presenters.posts import post_ending_at
from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import demo_entrants, make_character, make_npc, use_system


def post(room, dialect="plain", number=None):
    return post_ending_at(room.battle, room.battle.head if number is None else number)[dialect]


def test_a_post_holds_reaction_and_action_with_a_link_for_each(exchange, rival, faces):
    faces.append(11)
    exchange.play(rival, "Mira", "melee", targets=["Vex"])
    text, (_, attack, defence, answer) = post(exchange, "bbcode"), exchange.entries
    assert "8 + 2 Acrobatics = 10" in text
    assert f"[url={defence.roll.permalink}]view roll[/url]" in text
    assert f"[url={answer.roll.permalink}]view roll[/url]" in text
    assert attack.roll.permalink not in text
    assert "HP 15/20" in text
    assert "HP 24/24" in text


def test_an_old_post_shows_the_battle_as_it_was(exchange):
    assert "HP 20/20" in post(exchange, number=1)


def test_a_new_turn_is_a_new_post(exchange, rival, player):
    exchange.play(rival, "Mira", "pass")
    exchange.play(player, "Vex", "pass")
    assert "view roll" not in post(exchange)


def test_a_gms_npcs_share_one_post(gm, vex, player):
    wolf = make_npc(gm)
    room = begin(gm, Pick(wolf, "B"), Pick(wolf, "B"), Pick(vex, "A"), settings=IN_JOINING_ORDER)
    room.play(gm, "Wolf", "pass")
    room.play(gm, "Wolf 2", "pass")
    first, second = (entry.read_words().lines[0].text for entry in room.entries[1:])
    assert post(room).replace("\u2060", "").splitlines()[:2] == [first, second]


def test_the_room_offers_my_post_and_not_another_players(exchange, player):
    page = exchange.get(player).text
    assert f"[url={exchange.entries[1].roll.permalink}]" in page
    assert f"[url={exchange.entries[2].roll.permalink}]" not in page


def test_whoever_plays_for_an_absentee_is_offered_the_post(duel, gm):
    duel.play(gm, "Vex", "melee", targets=["Mira"], why="Ash is away")
    assert f"[url={duel.entries[1].roll.permalink}]" in duel.get(gm).text


@pytest.mark.parametrize(
    ("key", "offer", "label"), [("trainee", "pass", "Hp:"), ("suhuba", "end_turn", "Health:")]
)
def test_each_fighter_moved_in_one_post_has_a_stat_block(community, gm, player, key, offer, label):
    sheet = demo_entrants(use_system(community, key))[0].sheet
    wolf, hero = make_npc(gm, sheet=sheet), make_character(player, sheet=sheet)
    room = begin(gm, Pick(wolf, "B"), Pick(wolf, "B"), Pick(hero, "A"))
    room.power(gm, "reorder", order=["Wolf", "Wolf 2", "Ash"])
    for name in ("Wolf 2", "Ash"):
        room.power(gm, f"skip:{name}")  # if they won the initiative
    room.play(gm, "Wolf", offer)
    room.play(gm, "Wolf 2", offer)
    assert post(room).count(label) == 2


def test_a_ruling_in_the_middle_of_a_turn_is_part_of_its_post(exchange, gm, rival):
    exchange.power(gm, "set:Mira", value="pool:hp", to=18, why="Her shield counts")
    exchange.play(rival, "Mira", "pass")
    assert "Ruling by Gale: Her shield counts" in post(exchange)


def test_a_turn_between_my_reaction_and_my_action_is_not_in_my_post(gm, vex, mira, player, rival, faces):
    picks = Pick(vex, "A"), Pick(make_npc(gm), "A"), Pick(mira, "B")
    room = begin(gm, *picks, settings=IN_JOINING_ORDER)
    faces += [13, 8]
    room.play(player, "Vex", "melee", targets=["Mira"])
    room.play(rival, "Mira", "dodge")
    room.play(gm, "Wolf", "pass")
    room.play(rival, "Mira", "pass")
    assert "8 + 2 Acrobatics" in post(room)
    assert room.entries[3].read_words().lines[0].text not in post(room)


def test_npcs_that_join_together_share_one_post(duel, gm):
    duel.post(gm, f"/join/?character={make_npc(gm).pk}", side="C", copies=2)
    assert post(duel).count("joins the battle") == 2
