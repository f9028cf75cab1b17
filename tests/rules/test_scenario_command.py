import json

import pytest

from pbpsite.cli import main

DUEL = """
system = "ezarion"
fighters = [{ name = "Vex", side = "A", sheet = { level = 1 } }, { name = "Mira", side = "B" }]
start_dice = [15, 3]
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run_(text, *options):
        (tmp_path / "duel.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(["scenario", str(tmp_path / "duel.toml"), *options]), *capsys.readouterr()

    return run_


def test_json_has_a_line_for_the_start_and_each_step_and_goes_on_after_a_refusal(run):
    steps = 'steps = [{ by = "Mira", do = "pass" }, { by = "Vex", do = "pass" }]'
    code, out, _ = run(DUEL + steps, "--json")
    start, refused, passed = map(json.loads, out.splitlines())
    pools = {"hp": 20, "mana": 10}
    assert start == {
        "refused": None,
        "waiting": ["Vex"],
        "winner": None,
        "fighters": {"Vex": pools, "Mira": pools},
    }
    assert refused["refused"]
    assert (code, passed["waiting"]) == (0, ["Mira"])


@pytest.mark.parametrize("dice", ["[]", "[4, 4]", "[21]"])
def test_the_wrong_dice_exit_1_and_name_the_step(run, dice):
    code, _, errors = run(
        DUEL + f'steps = [{{ by = "Vex", do = "melee", targets = ["Mira"], dice = {dice} }}]'
    )
    assert code == 1
    assert "step 1 (Vex melee)" in errors


def test_a_failed_expectation_exits_1(run):
    code, _, errors = run(DUEL + "expect = { Vex.hp = 19 }")
    assert (code, errors) == (1, "the start: Vex.hp is 20.0, expected 19.0\n")


def test_a_gm_can_step_in(run):
    step = '{ by = "GM", do = "set", fighter = "Vex", value = "pool:hp", to = 0, expect = { winner = "B" } }'
    assert run(DUEL + f"steps = [{step}]")[0] == 0


def test_a_file_saved_on_windows_plays_the_same(run):
    assert run(DUEL.replace("\n", "\r\n").encode("utf-8-sig")) == run(DUEL)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("system = ", "Cannot read"),
        (DUEL.replace("ezarion", "chess"), "system must be one of"),
        (DUEL.replace("level = 1", "levle = 1"), "levle"),
        (DUEL.replace("level = 1", "level = 1, strength = 2, luck = 2, focus = 2"), "points"),
        (DUEL.replace("Mira", "vex"), "same name"),
        (DUEL + "settings = { die = 0 }", "die"),
        (DUEL + 'steps = [{ by = "Vex" }]', "step 1"),
        (b"\xff\xfe", "Cannot read"),
    ],
)
def test_a_malformed_file_exits_2_with_the_cause(run, text, cause):
    code, out, errors = run(text, "--json")
    assert (code, out) == (2, "")
    assert cause in errors
