from pbpsite.rules.systems.shin.demo import EXAMPLES
from tests.rules.table import GM
from tests.systems.shin.cast import CRITICAL, PLAIN, ash, battle, beast, bo, duel, passes, player


def equipped(*others, **settings):
    return battle(
        ash(catalog=[each for each in EXAMPLES if "passives" not in each]), *others or [bo()], **settings
    )


def test_an_added_action_links_into_a_combo_at_the_gms_cost():
    table = duel().do(GM, "add_action", name="Jump onto the rock", cost=60)
    assert "10 more than Dex" in table.refusal("Ash", "combo", moves=["jump_onto_the_rock", "slash", "slash"])
    assert table.do("Ash", "combo", PLAIN, moves=["jump_onto_the_rock", "slash"])["Bo"].hp == 340


def test_an_added_action_can_be_the_whole_turn():
    table = duel().do(GM, "add_action", name="Climb", cost=60).do("Ash", "action", action="Climb")
    assert table.refusal("Bo", "action", action="Climb") == "Climb costs 60 cc, and Dex is 50."


def test_an_added_attack_can_be_for_one_fighter_and_be_withdrawn():
    table = duel().do(GM, "add_action", name="Kick", cost=0, multiplier=1, hits=2, users=["Ash"])
    assert table.do("Ash", "combo", PLAIN, moves=["kick"])["Bo"].hp == 350
    assert "cannot be “kick”" in table.refusal("Bo", "combo", moves=["kick"])
    passes(table, "Bo").do(GM, "remove_action", action="Kick")
    assert "cannot be “kick”" in table.refusal("Ash", "combo", moves=["kick"])


def test_an_added_action_cannot_take_a_weapon_moves_name():
    assert duel().refusal(GM, "add_action", name="slash") == "There is already a move called slash."


def test_a_catalog_attack_in_a_combo_shares_its_one_critical():
    table = equipped().do("Ash", "combo", CRITICAL, moves=["leaping strike", "slash"])
    assert table["Bo"].hp == 400 - 2 * (30 + 50 + 30)


def test_a_linked_entry_changes_only_the_hits_after_it():
    table = equipped().do("Ash", "combo", PLAIN, moves=["slash", "guard break", "slash"])
    assert table["Bo"].hp == 400 - 30 - 30 - 38


def test_a_linked_entry_keeps_to_its_uses_and_cooldown():
    table = equipped()
    assert "only 1 time" in table.refusal("Ash", "combo", moves=["guard break"] * 2)
    assert "only 2 times" in table.refusal("Ash", "combo", moves=["marsh tonic"] * 3)
    passes(table.do("Ash", "combo", PLAIN, moves=["guard break"]), "Bo")
    assert table.refusal("Ash", "combo", moves=["guard break"]) == "Guard break is ready in 1 turn."


def test_a_potion_in_a_combo_goes_to_a_friend_and_never_to_an_enemy():
    table = equipped(player("Cy", "A"), beast("Wolf")).do(GM, "set", fighter="Cy", value="pool:hp", to=100)
    wrong = [{"move": "marsh tonic", "target": "Wolf"}, {"move": "slash", "target": "Cy"}]
    refusal = table.refusal("Ash", "combo", moves=wrong)
    assert refusal == "Marsh tonic cannot be aimed at Wolf. Slash cannot be aimed at Cy."
    assert table.do("Ash", "combo", PLAIN, moves=[{"move": "marsh tonic", "target": "Cy"}])["Cy"].hp == 160


def test_an_entry_without_a_combo_cost_takes_the_turn_and_follows_the_spell_rules():
    table = equipped(beast("Wolf", 15), field=100)
    assert "cannot be “cinder extractor”" in table.refusal("Ash", "combo", moves=["cinder extractor"])
    table.do("Ash", "use", 50, CRITICAL, ability="Cinder Extractor")
    assert (table["Wolf"].hp, table.effects("Wolf"), table.waiting) == (320, ["Burning"], ["Wolf"])
    assert table["Ash"].pools["sp"].now == 12


def test_an_entrys_weapon_hit_needs_weapon_range():
    refusal = equipped(beast("Wolf", 15), field=100).refusal("Ash", "use", ability="Leaping strike")
    assert refusal == "Wolf is 15 ft away, and Ash's weapon reaches 3 ft."


def test_free_text_is_settled_before_the_turn_ends():
    table = equipped().do("Ash", "use", 4, 5, ability="Smoke pot")
    assert table.legal("Bo") == ["settle", "forfeit"]
    assert "combo" in table.do("Bo", "settle").legal("Bo")


def test_an_entry_can_require_def_and_add_int():
    entry = {"name": "Ward", "requires": [{"stat": "def", "least": 11}], "damage": [{"amount": "int + 1"}]}
    assert battle(ash(catalog=[entry]), bo()).refusal("Ash", "use", ability="Ward") == "Ward needs Def 11."
    assert battle(ash(catalog=[entry], defence=11), bo()).do("Ash", "use", ability="Ward")["Bo"].hp == 369


def test_an_entry_with_a_combo_cost_is_not_said_to_need_the_whole_turn():
    table = equipped()
    prices = {each.name: table.system.catalog.price(each) for each in table["Ash"].abilities}
    assert prices["Marsh tonic"] == "25 cc, in a combo or as the whole turn"
    assert prices["Cinder Extractor"] == "the turn and 8 Sp"
