"""Reading, checking, writing and renaming in a rule-set file."""

import copy
import json
from pathlib import Path

import pytest

from pbpsite.cli import main
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets import library, renaming
from pbpsite.rules.rulesets.format import files
from tests.rules.own.test_games import GAMES
from tests.rules.table import GM, Table, entrant

BRAWL = files.to_data(GAMES["brawl"].ruleset)
SYSTEMS = GAMES | {key: library.starter(key) for key in library.starter_keys()}


def brawl(**parts):
    return library.from_data(copy.deepcopy(BRAWL) | parts)


def doing(*steps, **action):
    return {"actions": [{"label": "Try", "steps": list(steps), **action}]}


def derived(**formulas):
    return {"derived": [{"label": label, "formula": text} for label, text in formulas.items()]}


@pytest.mark.parametrize("key", sorted(SYSTEMS))
def test_a_written_file_reads_back_with_the_same_hash(key):
    system = SYSTEMS[key]
    again = library.from_text("# A comment.\r\n" + files.to_text(system.ruleset).replace("\n", "\r\n"))
    assert (again.ruleset, again.digest) == (system.ruleset, system.digest)


@pytest.mark.parametrize("key", library.starter_keys())
def test_every_sample_and_example_of_a_starter_is_legal(key):
    system = library.starter(key)
    assert list(system.catalog.examples()) == system.ruleset.examples
    assert list(system.demo().descriptions) == [sample.name for sample in system.ruleset.samples]


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        (derived(Power="2 * Brwn"), "derived.1.formula: At character 5: .*“Brwn”. The nearest is Brawn"),
        (derived(A="B + 1", B="C", C="A"), "loop: A → B → C → A"),
        (
            derived(A="HP") | {"pools": [{"label": "HP", "most": "A", "takes_damage": True}]},
            "loop: A → HP → A",
        ),
        (derived(A="(Brawn * 400)d6"), "more than 1,000 dice"),
        (derived(A="999999999 * 999999999"), "too big"),
        (derived(A0="Brawn", **{f"A{n + 1}": f"A{n} + A{n}" for n in range(12)}), "too much working"),
        (derived(A="target.Brawn"), "“target” has no meaning here"),
        (derived(brawn="1"), "derived.1.label: .*confused with “Brawn”"),
        ({"limits": [{"rule": "1d6", "message": "No."}]}, "No dice"),
        (doing({"do": "damage", "amount": "target.Brawn"}), "“target” has no meaning here"),
        (doing({"do": "damage", "amount": "X"}, {"do": "roll", "name": "X", "amount": 1}), "no earlier step"),
        (doing({"do": "say", "when": "2d6 >= 7", "words": "Yes."}), "compare their total"),
        (doing({"do": "say", "words": "Ow, {Brwn}."}), "words: At character 6"),
        (doing({"do": "change", "pool": "hq", "amount": 1}), "steps.1.pool: .*nearest is HP"),
        (doing({"do": "damage"}), "steps.1.amount: .*needs this"),
        (doing(label="Forfeit"), "site's own words"),
        ({"shared": [{"label": "Again", "steps": [{"do": "run", "shared": "again"}]}]}, "Again → Again"),
        ({"tables": [{"label": "T", "cells": "1-3 | 1\n3+ | 2"}]}, "cells: .*overlaps"),
        ({"tables": [{"label": "T", "by": "choice", "cells": "Fier | 2"}]}, "option called “Fier”"),
        ({"checks": [{"label": "C", "roll": "if(1d6 = 1, 5, 0)"}]}, "checks.1.roll"),
        ({"colour": "red"}, "no “colour” here"),
        ({"format": "pbp-rules/2"}, "pbp-rules/1"),
    ],
)
def test_a_fault_is_given_with_its_place_and_cause(parts, fault):
    with pytest.raises(Invalid) as caught:
        brawl(**parts)
    caught.value.args = tuple(map(str, caught.value.problems))
    assert caught.match(fault)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * 200_001, "200,000"),
        ("a = " + "[" * 5000, "deeply"),
        ("a." * 50_000 + "a = 1", "deeply"),
        ("= 1", "line 1"),
    ],
    ids=["long", "nested", "dotted", "not TOML"],
)
def test_text_past_the_limits_is_refused(text, cause):
    with pytest.raises(Invalid, match=cause):
        library.from_text(text)


@pytest.mark.parametrize("block", ["```toml\n%s```\n", "[code]%s[/code]"])
def test_a_file_can_be_pasted_in_a_forums_code_block(block):
    assert library.from_text(block % library.starter_text("moves")).digest == SYSTEMS["moves"].digest


def test_a_rule_set_that_runs_away_stops_and_waits_for_a_gm():
    twice = [{"label": f"S{n}", "steps": [{"do": "run", "shared": f"s{n + 1}"}] * 2} for n in range(25)]
    system = brawl(
        shared=[*twice, "S25"], **doing({"do": "roll", "name": "X", "amount": "1d6"}, *twice[0]["steps"])
    )
    table = Table(system, entrant(system, "Gus", "A"), entrant(system, "Peg", "B")).do("Gus", "try", 4)
    assert table.state.needs_gm
    assert table.do(GM, "carry_on").waiting == ["Peg"]


def test_the_odds_of_a_very_long_attack_take_few_plays():
    twice = [{"label": f"S{n}", "steps": [{"do": "run", "shared": f"s{n + 1}"}] * 2} for n in range(12)]
    steps = [{"do": "damage", "amount": "1d1000"}, {"do": "run", "shared": "s0"}]
    system = brawl(shared=[*twice, "S12"], **doing(*steps, targets="enemy"))
    table = Table(system, entrant(system, "Gus", "A"), entrant(system, "Peg", "B"))
    assert not table.odds("Gus", "try", targets=["Peg"]).exact


def test_the_example_in_the_reference_is_a_whole_game():
    page = (Path(__file__).parents[3] / "docs" / "rule-sets.md").read_text("utf-8")
    assert library.from_text(page.split("```toml")[1].split("```")[0]).digest == GAMES["brawl"].digest


@pytest.mark.parametrize(
    ("key", "path", "label", "wanted"),
    [
        ("skirmish", ("sheet", 2, "label"), "Hit & run", 'Bonus(target.\\"Hit & run\\")'),
        ("skirmish", ("sheet", 0, "label"), "Tier", "allows {46 + 2 * Tier}"),
        ("skirmish", ("sheet", 6, "columns", 0, "label"), "Harm", "twice(weapon.Harm)"),
        ("skirmish", ("actions", 0, "steps", 0, "name"), "To hit", "To hit.natural = 20"),
        ("creatures", ("sheet", 5, "row"), "trick", "{trick} misses"),
        ("creatures", ("sheet", 1, "options", 0, "label"), "Flame", '"Flame"'),
        ("tens", ("sheet", 3, "options", 1, "label"), "Ox", "School = Ox"),
    ],
)
def test_renaming_rewrites_formulas_and_keeps_keys(key, path, label, wanted):
    before = SYSTEMS[key]
    after = library.from_data(files.to_data(renaming.rename(before.program, path, label)))
    assert wanted in json.dumps(files.to_data(after.ruleset))
    assert after.Sheet.__struct_fields__ == before.Sheet.__struct_fields__


def test_an_action_reads_back_as_sentences():
    (section,) = [each for each in brawl().guide(None).sections if each.title == "Punch"]
    assert section.parts == [
        "Aimed at an enemy.",
        "Roll 1d6 + Brawn, and call it Swing.",
        "If Swing < 4, stop there: “The user misses the target.”",
        "Deal Swing damage to the target.",
    ]


def test_a_printed_starter_passes_the_check_and_plays_in_a_scenario(tmp_path, capsys):
    assert main(["rules", "open"]) == 0
    (tmp_path / "ours.toml").write_text(capsys.readouterr().out, "utf-8")
    assert main(["rules", "--check", str(tmp_path / "ours.toml")]) == 0
    (tmp_path / "fight.toml").write_text(
        'rules = "ours.toml"\nexpect = { Al.hp = 20 }\n'
        'fighters = [{ name = "Al", side = "A" }, { name = "Bo", side = "B" }]'
    )
    assert main(["scenario", str(tmp_path / "fight.toml")]) == 0


def test_the_check_names_every_fault_by_the_owners_labels(tmp_path, capsys):
    text = (
        library.starter_text("skirmish")
        .replace("target.Guard", "target.Gaurd")
        .replace('"braced"', '"brace"')
    )
    (tmp_path / "ours.toml").write_text(text, "utf-8")
    assert main(["rules", "--check", str(tmp_path / "ours.toml")]) == 2
    _, first, second = capsys.readouterr().err.splitlines()
    assert first.startswith("Action “Strike”, Step 3, when: At character 17")
    assert second.startswith("Action “Brace”, Step 1, condition")


@pytest.mark.parametrize("key", library.starter_keys())
def test_quoting_every_number_leaves_the_hash_as_it_was(key):
    data = json.loads(json.dumps(files.data_in(library.starter_text(key))), parse_int=str, parse_float=str)
    assert library.from_data(data).digest == library.starter(key).digest


def test_a_file_with_thousands_of_faults_is_refused_at_the_fiftieth():
    steps = [{"do": "damage", "amount": f"Mihgt{n}"} for n in range(40)]
    actions = [{"label": f"Blow {n}", "steps": steps} for n in range(50)]
    with pytest.raises(Invalid) as caught:
        library.from_data({"format": "pbp-rules/1", "name": "Slips", "actions": actions})
    assert [each.message for each in caught.value.problems[50:]] == ["Put these right to see any more."]


@pytest.mark.parametrize("rules", ['system = "percentile"', 'rules = "own.toml"'])
def test_a_simulation_under_a_rule_set_is_played_to_its_end(rules, tmp_path, capsys):
    (tmp_path / "own.toml").write_text(library.starter_text("percentile"))
    sheet = "sheet = { fight = 95, dodge = 5, speed = 15, build = 20, armour = 5 }"
    weak = "sheet = { fight = 5, dodge = 5, speed = 1, build = 1 }"
    fighters = f'[{{ name = "Al", side = "A", {sheet} }}, {{ name = "Bo", side = "B", {weak} }}]'
    (file := tmp_path / "duel.toml").write_text(f"{rules}\nfighters = {fighters}")
    assert main(["simulate", str(file), "--battles", "10", "--seed", "1"]) == 0
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("10 battles", "Side A wins 100", "Bo falls in 100"))
