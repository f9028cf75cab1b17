"""Levels and stats by experience, and Suhuba's stages and spells."""

import pytest
from django.utils import timezone

from characters.purses.models import Transfer
from characters.purses.services import growing
from characters.services import fighting
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format import files
from pbpsite.rulesets import services
from tests.characters.cast import address, decide, make_character, rewrite, text, use_system, write
from tests.look.posting import post_data
from tests.purses.cast import balance, buy, errors, grant, reverse, sell

FIVE = ["fire 1", "ice 1", "air 1", "heal 1", "wall 1"]


def set_table(client, **table):
    return client.post("/c/arena/purses/growth/", post_data(table))


def grow(client, character, **pressed):
    reply = client.post(address(character, "grow"), pressed, follow=True)
    character.refresh_from_db()
    return text(reply)


def test_a_level_is_unlocked_by_what_was_earned_spent_or_not(owner_client, gm, player_client, vex, xp):
    set_table(owner_client, levels={"2": 100}, stats={"luck": 30})
    grant(gm, vex, xp, 99)
    assert "That needs 100 XP. Vex has earned 99." in grow(player_client, vex, level=2)
    grow(player_client, vex, stat="luck:30")
    grant(gm, vex, xp, 1)
    for _ in range(2):
        grow(player_client, vex, level=2)
    assert (vex.approved.sheet["level"], vex.approved.sheet["luck"], balance(vex, xp)) == (2, 1, 70)


def test_a_point_is_bought_within_the_rules_and_at_the_price_seen(owner_client, gm, player_client, vex, xp):
    set_table(owner_client, stats={"strength": 10})
    grant(gm, vex, xp, 50)
    assert "prices have changed" in grow(player_client, vex, stat="strength:5")
    assert "break the rules" in grow(player_client, vex, stat="strength:10")  # level 1 caps a stat at 2
    assert (vex.approved.sheet["strength"], balance(vex, xp)) == (2, 50)


def test_a_later_level_cannot_need_less(owner_client, xp):
    assert list(errors(set_table(owner_client, levels={"2": 100, "4": 50}))) == ["levels-4"]


def test_experience_that_a_level_rests_on_is_not_taken_back_first(
    owner_client, gm, gm_client, player_client, vex, xp
):
    set_table(owner_client, levels={"2": 100})
    earned = grant(gm, vex, xp, 100)
    grow(player_client, vex, level=2)
    assert "Vex has since gone up" in text(reverse(gm_client, earned))
    reverse(gm_client, Transfer.objects.get(kind="level"))
    reverse(gm_client, earned)
    vex.refresh_from_db()
    assert (vex.approved.sheet["level"], balance(vex, xp)) == (1, 0)


def test_a_rule_sets_levels_come_from_the_purse_if_no_pool_keeps_experience(
    community, owner, gm, player, player_client, xp
):
    rules = files.to_data(library.starter("open").ruleset)
    rules["sheet"] = [
        *rules.get("sheet", []),
        {"key": "rank", "label": "Rank", "kind": "number", "least": 1, "most": 2, "default": "1"},
    ]
    ranks = [{"label": "Novice"}, {"label": "Veteran", "reached_by": "experience", "experience": 40}]
    services.start_over(
        owner, library.from_data(rules | {"levels": {"field": "rank", "ranks": ranks}}), timezone.now()
    )
    community.refresh_from_db()
    wren = make_character(player, "Wren")
    grant(gm, wren, xp, 40)
    grow(player_client, wren, level=2)
    assert wren.approved.sheet["rank"] == 2


@pytest.fixture
def mage(community, player):
    use_system(community, "suhuba")
    return make_character(player, "Nia", {"hp": 30, "base_speed": 10, "spells": FIVE})


def test_a_sixth_spell_is_owned_and_swapped_in_without_approval(gm, player_client, mage, gold):
    grant(gm, mage, gold, 30)
    price = sell("spare_spells:Fire 2", 10, gold)
    buy(player_client, mage, price)
    assert "Fire 2 is owned already." in text(buy(player_client, mage, price))
    before = fighting.enter(mage, "one").sheet["spells"]
    page = address(mage, "loadout")
    assert list(errors(player_client.post(page, {"carried": [*FIVE, "fire 2"]}))) == ["carried"]
    assert list(errors(player_client.post(page, {"carried": ["ice 3"]}))) == ["carried"]
    player_client.post(page, {"carried": [*FIVE[1:], "fire 2"]})
    after = fighting.enter(mage, "two").sheet
    assert (before, after["spells"], after["spare_spells"]) == (FIVE, [*FIVE[1:], "fire 2"], ["fire 1"])
    assert (balance(mage, gold), mage.edit) == (20, None)


def test_a_loadout_does_not_carry_a_spell_that_waits_for_approval(player_client, mage):
    rewrite(player_client, mage, spare_spells=["life 3"])
    assert list(errors(player_client.post(address(mage, "loadout"), {"carried": ["life 3"]}))) == ["carried"]


def test_a_sheet_stored_before_spare_spells_can_change_its_loadout(player_client, mage):
    del mage.approved.sheet["spare_spells"]
    mage.approved.save()
    player_client.post(address(mage, "loadout"), {"carried": FIVE[:2]})
    mage.refresh_from_db()
    assert mage.approved.sheet["spare_spells"] == FIVE[2:]


def test_a_stage_is_applied_for(player_client, gm_client, mage):
    assert "Apply for stage 2" in player_client.get(mage.get_absolute_url()).text
    form = player_client.get(address(mage, "apply")).context["form"]
    player_client.post(address(mage, "apply"), dict.fromkeys(form.declared, "Years of training."))
    decide(gm_client, mage.applications.get())
    mage.refresh_from_db()
    assert (mage.approved.sheet["stage"], mage.approved.cause) == (2, "Reached stage 2")


def test_a_dearer_level_does_not_stop_money_being_taken_back(
    owner_client, gm, gm_client, player_client, vex, gold, xp
):
    set_table(owner_client, levels={"2": 100})
    paid = grant(gm, vex, gold, 5)
    grant(gm, vex, xp, 100)
    grow(player_client, vex, level=2)
    growing.save_growth(gm.community, {"2": 200}, {})
    reverse(gm_client, paid)
    assert balance(vex, gold) == 0


def test_a_stage_cannot_be_typed_even_where_no_gm_reads_an_edit(community, player_client, mage):
    community.approval_required = False
    community.save()
    rewrite(player_client, mage, stage=4, description="Older.")
    assert (mage.approved.description, mage.approved.sheet["stage"]) == ("Older.", 1)


def test_a_veteran_asks_a_gm_for_a_starting_stage(community, player_client, gm_client, mage):
    community.approval_required = False
    community.save()
    write(player_client, **mage.approved.sheet | {"starting:level": 3})
    wren = community.characters.get(name="Wren")
    assert "start at stage 3" in text(player_client.get(wren.get_absolute_url()))
    assert "asks for stage 3" in text(gm_client.get("/c/arena/characters/"))
    decide(gm_client, wren.edit)
    wren.refresh_from_db()
    assert wren.approved.sheet["stage"] == 3
