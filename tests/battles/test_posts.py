import re

import pytest
from django.utils import timezone

from battles.presenters.posts import post_with
from battles.services import lobby
from battles.services.automatic import instructions
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import Room, begin
from tests.characters.cast import demo_entrants, make_character, make_npc, use_system

ALWAYS_DODGE = {"defence": "dodge"}
DEFEND = {"turn": "defend"}


def post(room, dialect="plain", number=-1):
    return post_with(room.battle, room.entries[number])[dialect].replace("\u2060", "")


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
    assert post(room).splitlines()[2:4] == [first, second]


def test_the_room_offers_my_post_and_not_another_players(exchange, player):
    page = exchange.get(player).text
    assert f"[url={exchange.entries[1].roll.permalink}]" in page
    assert f"[url={exchange.entries[2].roll.permalink}]" not in page


def test_whoever_plays_for_an_absentee_is_offered_the_post(duel, gm):
    duel.play(gm, "Vex", "melee", targets=["Mira"], why="Ash is away")
    assert f"[url={duel.entries[1].roll.permalink}]" in duel.get(gm).text


@pytest.mark.parametrize(
    ("key", "offer", "label"), [("trainee", "pass", "Hp:"), ("suhuba", "end_turn", "Opponent's defense")]
)
def test_one_npc_has_its_stat_block_and_a_round_of_them_has_one_status_block(
    community, gm, player, key, offer, label
):
    sheet = demo_entrants(use_system(community, key))[0].sheet
    wolf, hero = make_npc(gm, sheet=sheet), make_character(player, sheet=sheet)
    room = begin(gm, Pick(wolf, "B"), Pick(wolf, "B"), Pick(hero, "A"))
    room.power(gm, "reorder", order=["Wolf", "Wolf 2", "Ash"])
    for name in ("Wolf 2", "Ash"):
        room.power(gm, f"skip:{name}")  # if they won the initiative
    room.play(gm, "Wolf", offer)
    assert label in post(room)
    room.play(gm, "Wolf 2", offer)
    assert (label in post(room), post(room).count("view battle")) == (False, 1)


def test_a_ruling_in_the_middle_of_a_turn_is_the_gms_to_post_and_leaves_the_turn_whole(exchange, gm, rival):
    exchange.power(gm, "set:Mira", value="pool:hp", to=18, why="Her shield counts")
    exchange.play(rival, "Mira", "pass")
    assert "Ruling by Gale (Her shield counts): " in post(exchange, number=3)
    assert "8 + 2 Acrobatics" in post(exchange)
    assert "Her shield counts" not in post(exchange)


def test_a_reaction_out_of_turn_is_not_repeated_with_the_next_action(gm, vex, mira, player, rival, faces):
    picks = Pick(vex, "A"), Pick(make_npc(gm), "A"), Pick(mira, "B")
    room = begin(gm, *picks, settings=IN_JOINING_ORDER)
    faces += [13, 8]
    room.play(player, "Vex", "melee", targets=["Mira"])
    room.play(rival, "Mira", "dodge")
    room.play(gm, "Wolf", "pass")
    room.play(rival, "Mira", "pass")
    assert "8 + 2 Acrobatics" in post(room, number=2)
    assert "8 + 2 Acrobatics" not in post(room)


@pytest.fixture
def pack(gm, vex, player):
    """Five wolves, who go first, against Vex, whose standing order is to dodge."""
    room = begin(gm, Pick(make_npc(gm), "B", copies=5), Pick(vex, "A"), gm=gm, settings=IN_JOINING_ORDER)
    instructions.set_orders(room.battle, player, "Vex", ALWAYS_DODGE, timezone.now())
    return room


def test_a_round_of_npcs_is_one_post_through_orders_rulings_and_skips(pack, gm, faces):
    faces += [2, 19] * 4
    pack.play(gm, "Wolf 1", "melee", targets=["Vex"])
    pack.play(gm, "Wolf 2", "melee", targets=["Vex"])
    pack.power(gm, "skip:Wolf 3", why="It slips")
    pack.play(gm, "Wolf 4", "melee", targets=["Vex"])
    pack.play(gm, "Wolf 5", "melee", targets=["Vex"])
    offered = pack.get(gm).text
    links = [entry.roll.permalink for entry in pack.entries if entry.roll]
    assert [offered.count(f"[url={link}]") for link in links] == [1] * 8
    assert "It slips" in post(pack)


def test_only_the_orders_own_line_is_marked_as_an_order(pack, gm, faces):
    faces += [2, 19]
    pack.play(gm, "Wolf 1", "melee", targets=["Vex"])
    pack.play(gm, "Wolf 2", "pass")
    [marked] = [line for line in post(pack).splitlines() if "Standing order" in line]
    assert marked.startswith("Standing order: Vex")


def test_an_agreed_undo_says_who_agreed_and_what_was_undone(exchange, player, rival):
    exchange.undo(player, 0)
    exchange.post(rival, f"/requests/{exchange.battle.proposals.get().pk}/agree/")
    assert "Undo by Ash, agreed by Birch (Wrong target): " in post(exchange)
    assert re.search(r"Undone, with any dice: Vex: .* \(entry 1\); Mira: Dodge \(entry 2\)", post(exchange))
    assert post(exchange, number=1).startswith("This turn was undone.")


def test_the_opening_roll_joins_the_hosts_first_post_when_someone_else_begins(
    player, rival, gm, vex, mira, faces
):
    now = timezone.now()
    battle = lobby.open_battle(player, lobby.Terms("Duel", {}, True), now)
    for pick in Pick(vex, "A"), Pick(mira, "B"):
        lobby.join(battle, pick, "0", EntryContext(pick.character.member), now)
    faces += [3, 17]
    lobby.start(battle, EntryContext(gm), now)
    room = Room(battle.pk)
    room.play(rival, "Mira", "pass")
    room.play(player, "Vex", "pass")
    opening = f"[url={room.entries[0].roll.permalink}]"
    assert (opening in room.get(player).text, opening in room.get(rival).text) == (True, False)


def test_orders_on_both_sides_play_one_turn_each_and_then_wait(community, player, rival):
    sheet = demo_entrants(use_system(community, "shin"))[0].sheet
    picks = (Pick(make_character(who, sheet=sheet), side) for who, side in ((player, "A"), (rival, "B")))
    room = begin(player, *picks)
    first, second = (player, rival) if room.state.turn == "Ash" else (rival, player)
    for member in second, first:
        instructions.set_orders(
            room.battle, member, room.battle.seats.get(member=member).name, DEFEND, timezone.now()
        )
    assert [entry.kind for entry in room.entries[1:]] == ["order", "order"]


def test_npcs_that_join_together_share_one_post(duel, gm):
    duel.post(gm, f"/join/?character={make_npc(gm).pk}", side="C", copies=2)
    assert post(duel).count("joins the battle") == 2


@pytest.mark.parametrize("dice", [(3, 17), (17, 3)])
def test_a_challengers_opening_roll_is_in_their_first_post(dice, player, rival, vex, mira, faces):
    now = timezone.now()
    battle = lobby.open_battle(player, lobby.Terms("Duel"), now, character=vex, challenged=[rival])
    faces += dice
    lobby.join(battle, Pick(mira, "B"), "0", EntryContext(rival), now)
    room, players = Room(battle.pk), {"Vex": player, "Mira": rival}
    for _ in range(2):
        room.play(players[room.state.waiting[0]], room.state.waiting[0], "pass")
    assert f"[url={room.entries[0].roll.permalink}]" in room.get(player).text


def test_a_kill_and_a_death_ticket_are_posts_of_their_own(gm, player, rival, mira):
    tam = make_character(player, "Tam", {"level": 1, "death_tickets": 1}, gm=gm)
    room = begin(gm, Pick(mira, "B"), Pick(tam, "A"), gm=gm, settings={"order": "agreed", "lethal": True})
    room.play(rival, "Mira", "melee", targets=["Tam"])
    room.play(player, "Tam", "forfeit")
    room.play(rival, "Mira", "kill:Tam")
    room.play(player, "Tam", "ticket", wound="A limp")
    kill, ticket = (post_with(room.battle, entry)["plain"] for entry in room.entries[-2:])
    assert ("moves to kill Tam" in kill, "view roll" in kill) == (True, False)
    assert ("spends a death ticket" in ticket, "forfeit" in ticket) == (True, False)


@pytest.mark.parametrize("name", ["👩\u200d🚀 Ada", "مهر\u200cناز", "ශ්\u200dරී", "🏳\ufe0f\u200d🌈"])
def test_a_joiner_in_a_name_is_kept_everywhere(name, gm, player, player_client, mira):
    player_client.post("/c/arena/characters/new/", {"name": name, "draft": ""})
    assert player.characters.get().name == name
    player.characters.get().delete()
    hero = make_character(player, name)
    room = begin(player, Pick(hero, "A"), Pick(mira, "B"), title=name, settings={"order": "agreed"})
    room.play(player, name, "melee", targets=["Mira"])
    sent = {"expression": f"1d20 {name}", "character": hero.pk} | room.ticket()
    roll = player_client.post("/c/arena/roll/", sent, follow=True)
    assert f"{name}: {name}" in roll.text
    texts = [*roll.context["texts"].values(), *post_with(room.battle, room.entries[1]).values()]
    pages = [hero.get_absolute_url(), room.url, "/c/arena/rolls/", "/c/arena/rolls/export.csv"]
    texts += [player_client.get(page).getvalue().decode() for page in pages]
    assert [text for text in texts if name not in text] == []
    assert player_client.get(f"{roll.request['PATH_INFO']}.png").status_code == 200
