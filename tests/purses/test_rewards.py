"""The rewards form, loot, and undoing an ending."""

import pytest

from battles.models import Status
from battles.rewards import services as rewards
from battles.rewards.models import Loot
from battles.rolls.models import Roll
from battles.services.seats import Pick
from characters.purses.models import Transfer
from pbpsite.communities.models import Community
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin, stage
from tests.characters.cast import make_entry, text, use_system
from tests.look.posting import post_data
from tests.purses.cast import balance, errors, grant, held, reverse


@pytest.fixture
def won(gm, vex, mira, ogre, gold, xp, potion, den):
    """Vex and Mira beat an Ogre that drops 5 gold, 2 potions and a roll. A battle is usually worth 100 XP."""
    xp.usual_reward = 100
    xp.save()
    rows = [{"what": f"counter:{gold.pk}", "amount": 5}, {"what": potion.pk, "amount": 2}]
    rewards.save_drops(ogre, rows, den.pk)
    room = begin(gm, Pick(vex, "A"), Pick(mira, "A"), Pick(ogre, "B"), gm=gm, settings=IN_JOINING_ORDER)
    room.power(gm, "end", winner="A")
    return room


def give(client, room=None, **values):
    page = f"/b/{room.battle.pk}/rewards/" if room else "/c/arena/purses/rewards/"
    return client.post(page, post_data(client.get(page).context["form"].typed | values))


def test_the_form_opens_with_the_usual_rewards_and_the_drops(
    won, gm_client, faces, vex, mira, gold, xp, potion
):
    faces += [3]
    reply = gm_client.get(give(gm_client, won).url)
    found = [(balance(each, xp), balance(each, gold), held(each, potion)) for each in (mira, vex)]
    assert found == [(100, 5, 2), (100, 15, 0)]
    post = reply.context["texts"]["plain"]
    assert "Vex: +5 Gold (now 5), +100 XP (now 100), +10 Gold (now 15)" in post
    assert "Vex rolled 3 on Den (d4, row for 2 to 3): 10 Gold." in post
    assert Loot.objects.get().roll.get_absolute_url() in post
    assert "See the rewards" in won.get(vex.member).text


def test_a_battle_is_rewarded_once(won, gm_client, owner_client, vex, xp):
    page = f"/b/{won.battle.pk}/rewards/"
    other_tab = post_data(owner_client.get(page).context["form"].typed)
    give(gm_client, won)
    assert "already been given" in text(owner_client.post(page, other_tab))
    assert (balance(vex, xp), Loot.objects.count()) == (100, 1)


def test_a_refused_form_draws_no_die(won, gm_client, faces, vex, potion):
    faces += [4]
    reply = give(gm_client, won, extras=[{"what": potion.pk, "amount": 1000, "to": vex.pk}])
    assert "at most 999" in text(reply)
    assert (faces, Transfer.objects.count()) == ([4], 0)


def test_loot_that_does_not_fit_is_noted_and_not_rolled_again(won, gm, gm_client, faces, vex, potion):
    grant(gm, vex, potion, 999)
    faces += [4]
    assert "Potion, which they could not take" in gm_client.get(give(gm_client, won).url).text
    assert held(vex, potion) == 999


def test_undoing_the_ending_takes_rewards_back_and_the_loot_is_not_rolled_again(
    won, gm, gm_client, faces, vex, mira, gold, xp, potion
):
    faces += [3]
    give(gm_client, won)
    won.undo(gm, 0)
    assert (won.battle.status, balance(vex, gold), balance(vex, xp), held(mira, potion)) == (
        Status.RUNNING,
        0,
        0,
        0,
    )
    won.power(gm, "end", winner="A")
    faces += [1]
    give(gm_client, won)
    assert (balance(vex, gold), Roll.objects.rolled().filter(battle="").count()) == (15, 1)


def test_an_ending_whose_rewards_are_spent_says_why_it_cannot_be_undone(
    won, gm, gm_client, vex, mira, gold, xp
):
    give(gm_client, won)
    spent = grant(gm, mira, gold, -4)
    assert "That takes 5 Gold, and Mira has 1." in text(won.undo(gm, 0))
    assert (won.battle.status, balance(vex, xp)) == (Status.OVER, 100)
    reverse(gm_client, spent)
    won.undo(gm, 0)
    assert won.battle.status == Status.RUNNING


def test_a_thread_with_no_battle_uses_the_same_form(gm, gm_client, faces, vex, mira, gold, den):
    key, link = make_entry(gm, name="Key", keepsake=True), "https://forum.example/t/4"
    faces += [1, 2]
    give(
        gm_client,
        who=[mira.pk, vex.pk],
        each={f"counter_{gold.pk}": 7},
        extras=[{"what": key.pk, "amount": 1, "to": vex.pk}],
        loot=[{"table": den.pk, "to": "everyone"}],
        reason="The harvest fair",
        link=link,
    )
    assert (balance(mira, gold), balance(vex, gold), held(vex, key)) == (7, 17, 1)
    assert Transfer.objects.get().link == link


def test_a_bad_reward_is_marked_where_it_was_typed(won, gm_client, vex, mira, gold, potion):
    assert list(errors(give(gm_client, won, each={f"counter_{gold.pk}": -5}))) == [f"each-counter_{gold.pk}"]
    assert list(errors(give(gm_client, won, who=[vex.pk]))) == ["extras-0-to"]


def test_a_gummi_flight_earns_no_experience(community, gm, gm_client, player, gold, xp):
    community.counters.update(usual_reward=50)
    room = stage(use_system(community, "trainee").demo().battles[2], gm, [player])
    room.power(gm, "end", winner=room.state["Tamsin"].side)
    tamsin = player.characters.get(name="Tamsin")
    assert list(errors(give(gm_client, room, extras=[{"what": f"counter:{xp.pk}", "amount": 5}]))) == [
        "extras-0-what"
    ]
    give(gm_client, room)
    assert (balance(tamsin, gold), balance(tamsin, xp)) == (50, 0)


def test_rewards_given_again_leave_each_character_their_own_loot(won, gm_client, faces, vex, mira, gold, den):
    nothing_else = {"each": {}, "extras": [], "loot": [{"table": den.pk, "to": "everyone"}]}
    faces += [2, 1]
    give(gm_client, won, who=[mira.pk, vex.pk], **nothing_else)
    reverse(gm_client, Transfer.objects.get())
    give(gm_client, won, who=[vex.pk], **nothing_else)
    assert (Transfer.objects.count(), balance(vex, gold)) == (3, 0)


@pytest.mark.parametrize("old_table", ["deleted", "kept"])
def test_another_table_is_no_second_roll(old_table, won, gm_client, faces, community, vex, gold, den):
    faces += [3]
    give(gm_client, won)
    reverse(gm_client, Transfer.objects.get())
    if old_table == "deleted":
        gm_client.post(f"/c/arena/purses/loot/{den.pk}/", {"remove": ""})
    rewards.save_table(community, None, "Den again", den.rows)
    faces += [1]
    give(gm_client, won, loot=[{"table": community.loot_tables.get(name="Den again").pk, "to": vex.pk}])
    assert (balance(vex, gold), faces) == (15, [1])


def test_a_reward_is_taken_back_though_its_owner_is_in_another_battle(won, gm, gm_client, duel, vex):
    charm = make_entry(gm, name="Charm", text="It hums.")
    give(gm_client, won, extras=[{"what": charm.pk, "amount": 1, "to": vex.pk}], loot=[])
    assert held(vex, charm) == 1
    won.undo(gm, 0)
    assert (won.battle.status, held(vex, charm)) == (Status.RUNNING, 0)


def test_a_reward_is_taken_back_from_the_lobby_of_an_expedition(won, gm, gm_client, mira, potion):
    Community.objects.update(has_expeditions=True)
    give(gm_client, won, loot=[])
    won.post(gm, "/press-on/")
    assert mira.participations.running().get().reserved == {potion.pk: 2}
    won.undo(gm, 0)
    assert (won.battle.status, held(mira, potion)) == (Status.RUNNING, 0)
