"""Whatever the checker accepts keeps the contract. PBP_GENERATED_RULES sets how many rule sets are made."""

import os
from random import Random

import pytest

from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format.battles import LASTS, ORDERS, STEP_FIELDS, TARGETS
from tests.rules.test_contract import keep_the_contract

STEADY = [
    "Brawn",
    "Edge",
    "HP",
    "Mana.max",
    "Dazed",
    "Round",
    "Steps(Brawn)",
    "sum(Gear.Weight)",
    "0",
    "2",
    "1.5",
]
DICE = ["1d6", "2d4!", "(Brawn)d6>=4", "4dF", "3d6kh(Brawn)", "twice(1d4)", "X", "X.natural", "target.HP"]
SHAPES = ["{} + {}", "{} - {}", "({}) * ({})", "({}) / (Brawn - 1)", "max({}, {})", "if(({}) > 2, {}, 1)"]
EXAMPLES = [
    {"name": "Salve", "targets": "ally", "healing": [{"amount": "1d4", "revives": True}]},
    {
        "name": "Hex",
        "over_time": [{"amount": "target.Edge", "name": "Dazed"}],
        "lost_actions": [{"turns": 1}],
    },
    {"name": "Feint", "attack": "a", "damage": [{"amount": "2"}], "boosts": [{"multiplier": "1.5"}]},
    {"name": "Riddle", "text": "Who knows?"},
]


def formula(chance, terms=STEADY, depth=2):
    if not depth or chance.random() < 0.4:
        return chance.choice(terms)
    return chance.choice(SHAPES).format(formula(chance, terms, depth - 1), formula(chance, terms, depth - 1))


def step(chance, kinds):
    do, terms = chance.choice(kinds), STEADY + DICE
    values = {
        "name": "X",
        "amount": formula(chance, terms),
        "on": chance.choice(["target", "self", "user"]),
        "pool": chance.choice(["hp", "mana"]),
        "condition": chance.choice(["dazed", "keen"]),
        "words": "{self} sees {target} at {Edge}",
        "revives": True,
        "question": "q",
        "shared": "s",
        "when": formula(chance, terms),
        "each": True,
    }
    needed, allowed = STEP_FIELDS[do]
    return {"do": do} | {
        key: values[key]
        for key in (*needed, *allowed, "when", "each")
        if key in needed or chance.random() < 0.3
    }


def rule_set(chance):
    def steps(*but):
        kinds = [kind for kind in STEP_FIELDS if kind not in but]
        return [{"do": "roll", "name": "X", "amount": "1d6"}, *(step(chance, kinds) for _ in range(4))]

    def condition(label):
        lasts = chance.choice(list(LASTS))
        return {
            "label": label,
            "lasts": lasts,
            "turns": formula(chance) if lasts == "turns" else "",
            "stacks": chance.random() < 0.5,
            "loses_turn": lasts == "turns" and chance.random() < 0.5,
            "stat_changes": [{"stat": chance.choice(["brawn", "edge"]), "by": formula(chance)}],
            "edge": chance.choice(["start", "end"]),
            "steps": [
                {"do": "change", "pool": "hp", "amount": "1d4 - 3"},
                {"do": "add", "condition": "keen"},
            ][: chance.randint(0, 2)],
        }

    def action(label):
        return {
            "label": label,
            "targets": chance.choice(list(TARGETS)[1:]),
            "most_targets": chance.randint(1, 3),
            "even_out": chance.random() < 0.3,
            "picks": chance.choice(["", "gear"]),
            "uses": chance.choice(["", formula(chance)]),
            "cooldown": chance.randint(0, 1),
            "costs": [{"pool": chance.choice(["hp", "mana"]), "amount": formula(chance)}],
            "steps": steps(),
        }

    kind = chance.choice(list(ORDERS))
    gear = [{"name": "Rope", "weight": 2}]
    return {
        "format": "pbp-rules/1",
        "name": "Generated",
        "open_table": kind != "secret" and chance.random() < 0.3,
        "sheet": [
            {"label": "Brawn", "most": 5},
            {
                "label": "Gear",
                "kind": "list",
                "row": "piece",
                "columns": [{"label": "Weight", "most": 3}],
                "rows": 3,
            },
        ],
        "tables": [{"label": "Steps", "cells": "1-2 | 1\n3+ | 2.5"}],
        "derived": [{"label": "Edge", "formula": formula(chance, ["Brawn", "Dazed", "Mana", "3"])}],
        "pools": [
            {
                "label": "Mana",
                "most": "Brawn",
                "gain": chance.choice(["", "1d2"]),
                "takes_damage": chance.random() < 0.5,
            },
            {"label": "HP", "most": "20 + Edge", "takes_damage": True, "puts_out": True},
        ],
        "order": {
            "kind": kind,
            "by": "" if kind in ("joining", "free") else chance.choice(["Edge", "1d6 + Brawn"]),
            "actions": "1" if kind == "secret" else chance.choice(["1", "max(1, Brawn)"]),
            "idle_npcs": chance.random() < 0.2,
        },
        "actions": [
            {
                "label": "A",
                "targets": "enemy",
                "steps": [
                    *steps(),
                    {"do": "damage", "amount": "1d6"},
                    {"do": "run", "shared": "s"},
                    {"do": "ask", "question": "q"},
                ],
            },
            action("B"),
            action("C"),
        ],
        "questions": [
            {
                "label": "Q",
                "answers": [
                    {"label": "Yes", "steps": steps("ask")},
                    {"label": "No", "costs": ["mana"], "steps": steps()},
                ],
            }
        ],
        "shared": [{"label": "S", "steps": steps("run", "ask")}],
        "conditions": [condition("Dazed"), condition("Keen")],
        "samples": [
            {"name": name, "npc": name == "Cy", "sheet": {"brawn": chance.randint(0, 5), "gear": gear}}
            for name in ("Al", "Bo", "Cy")
        ],
        "examples": EXAMPLES,
    }


def accepted(chance):
    while True:
        try:
            return library.from_data(rule_set(chance))
        except Invalid as invalid:
            if not all("too big" in problem.message for problem in invalid.problems):
                raise


@pytest.mark.parametrize("seed", range(int(os.environ.get("PBP_GENERATED_RULES", "10"))))
def test_a_generated_rule_set_keeps_the_contract(seed):
    keep_the_contract(accepted(Random(seed)), seed)
