from pbpsite.rules.descriptions.display import Marker
from pbpsite.rules.systems.shin import SYSTEM
from tests.rules.table import GM
from tests.systems.shin.cast import PLAIN, ash, battle, beast, duel, passes, player


def on_a_field():
    return battle(ash(), beast("Wolf", 20), beast("Bat", 20), beast("Ogre", 70, waiting=True), field=100)


def test_the_picture_has_everyone_and_the_actors_reach():
    track = on_a_field().do("Ash", "move", move_to=10).scene().track
    assert track.markers[:2] == [Marker("Ash", "A", 10, acting=True), Marker("Wolf", "B", 20)]
    assert [(reach.start, reach.end) for reach in track.reaches] == [(7, 13), (0, 39)]


def test_the_field_goes_into_the_post_as_text():
    post = on_a_field().do("Ash", "pass").post("Ash")
    assert "Field, 100 ft ∣Ash (0) - - Wolf, Bat (20) - - - - - Ogre (70) - - -" in post
    assert "Ogre HP 400/400 · Sp 20/20 · at 70/100 · waiting" in post


def test_without_a_field_there_is_neither():
    table = passes(duel(), "Ash")
    assert table.scene().track is None
    assert "Field" not in table.post("Ash")


def test_a_party_has_one_prompt():
    assert battle(ash(), player("Cy", "A"), beast("Wolf")).scene().prompts == [
        "Ash and Cy to act, in any order."
    ]


def test_a_post_leaves_out_a_hidden_beasts_sums():
    post = battle(ash(), beast("Wolf", hidden=True, hp=777, defence=13)).do("Ash", "combo", PLAIN).post("Ash")
    assert "Wolf takes 27 damage" in post
    assert "777" not in post
    assert "13" not in post


def test_the_rules_page_gives_the_communitys_own_settings():
    guide = SYSTEM.guide(SYSTEM.Settings(move_limit=15, bleeding_percent=8, bleeding_turns=2, dizzy="label"))
    rulings = " ".join(getattr(part, "text", "") for section in guide.sections for part in section.parts)
    assert all(
        words in rulings for words in ("up to 15 ft", "8% of maximum", "2 turns", "Dizzy is only shown")
    )


def test_the_board_keeps_a_hidden_beasts_added_move_vague():
    table = battle(ash(), beast("Wolf", hidden=True))
    table.do(GM, "add_action", name="Climb", cost=10)
    table.do(GM, "add_action", name="Crush", multiplier=9, users=["Wolf"])
    assert SYSTEM.display.board(table.state) == [
        "Added for everyone: Climb (10 cc: no damage).",
        "Added for Wolf: Crush.",
    ]
    assert "×9" not in table.post(None)
