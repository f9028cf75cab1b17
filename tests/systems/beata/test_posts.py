import pytest

from pbpsite.rules.systems.beata import SYSTEM
from tests.systems.beata.cast import duel


def test_a_post_ends_with_the_rulebooks_block():
    assert (
        duel()
        .do("Ash", "power")
        .post("Ash", "bbcode")
        .endswith(
            "[b]Attack Type:[/b] Power Attack\n[b]Damage:[/b] 75 to Bo\n[b]Special Effect:[/b] 20 recoil\n\n"
            "[b]Ash:[/b]\n680/700 SP\n300/300 HP\n\n[b]Bo:[/b]\n700/700 SP\n300/300 HP"
        )
    )


def test_a_defence_is_the_attack_type():
    post = duel().do("Ash", "slash").do("Bo", "block").post("Bo")
    assert "Attack Type: Block\nDamage: none\nSpecial Effect: Ash's Slash is stopped" in post


def test_a_pending_hit_is_spelled_out():
    scene = duel().do("Ash", "status").scene()
    assert scene.incoming == ["Ash's Status Infliction is incoming on Bo: 10 damage a turn for 5 turns."]
    assert scene.prompts == ["Bo to defend against Ash's Status Infliction, or take it."]


def test_a_hidden_npcs_numbers_stay_out_of_the_post():
    fight = duel(bo={"npc": True, "hidden": True, "gift": 5, "martial": 5}).do("Ash", "slash")
    post = fight.do("Bo", "standard").post("Bo")
    assert "150 to Ash" in post
    assert not any(secret in post for secret in ("Gift Power 5", "900", "845"))


def test_the_rules_page_follows_the_settings_and_never_says_dead():
    default = str(SYSTEM.guide(SYSTEM.Settings()))
    changed = str(SYSTEM.guide(SYSTEM.Settings(defence_uses_move=False, small_summon_cap=7)))
    assert "one free defence" not in default
    assert "one free defence" in changed
    assert "7 at a time" in changed
    assert "dead" not in default


def test_a_post_announces_each_incoming_hit_once():
    assert duel().do("Ash", "slash").post("Ash").count("is incoming") == 1


def test_a_summon_is_listed_under_its_owners_name():
    post = duel().do("Ash", "summon_big", name="Hound").post("Ash")
    assert post.endswith("Ash's Hound:\n350/350 HP\nBig summon")


def test_a_swarm_takes_a_line_each_and_its_strikes_are_counted():
    fight = (
        duel().do("Ash", "summon_small", name="Imp").passes().do("Ash", "summon_small", name="Rat").passes()
    )
    post = fight.do("Ash", "slash", with_summons=True).post("Ash")
    assert "Attack Type: Summon's strike; Slash\nDamage: 10 to Bo (2 times); 55 to Bo\n" in post
    assert post.endswith("300/300 HP\n\nAsh's Imp: Small summon\nAsh's Rat: Small summon")


def test_healing_reports_what_it_really_restored():
    post = duel().set("Ash", sp=690).do("Ash", "heal", pool="sp").post("Ash")
    assert "Special Effect: restores 10 SP to Ash\n" in post


def test_a_stun_is_the_special_effect_of_both_posts():
    fight = duel().do("Ash", "cheap")
    assert "Special Effect: stuns for a turn (Bo)\n" in fight.post("Ash")
    assert "Special Effect: Bo is stunned\n" in fight.do("Bo", "take").post("Bo")


def test_an_answer_told_in_the_attackers_post_says_whose_it_is():
    fight = duel().do("Ash", "slash")
    attack = fight.lines
    fight.do("Bo", "block").lines[:0] = attack
    assert "Attack Type: Slash; Block (Bo)\n" in fight.post("Ash")


def test_a_draining_names_who_gains():
    post = duel().do("Ash", "drain").post("Ash")
    assert "Damage: 25 to Bo\nSpecial Effect: straight to HP, restores 25 HP to Ash\n" in post


def test_healing_does_not_say_how_hurt_a_hidden_fighter_was():
    fight = duel({"npc": True, "hidden": True}).set("Ash", sp=690).do("Ash", "heal", pool="sp")
    assert "Special Effect: restores up to 25 SP to Ash\n" in fight.post("Ash")


@pytest.mark.parametrize(
    ("attack", "answer", "damage"),
    [("power", "block", "none"), ("power", "take", "75 to Bo"), ("power", "redirect", "38 to Ash")],
)
def test_damage_is_what_was_taken_when_the_answer_is_in_the_same_post(attack, answer, damage):
    fight = duel(bo={"gift": 5}).do("Ash", attack)
    aimed = fight.lines
    fight.do("Bo", answer).lines[:0] = aimed
    assert f"Damage: {damage}\n" in fight.post("Ash")
