"""The first run's questions."""

from typing import Any

from django import forms
from django.http import QueryDict

from pbpsite.dice.formulas.parser import spelled
from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.inputs.fields import Choice, Field, Number, Several, Text, Values
from pbpsite.rules.problems import Problem
from pbpsite.rules.rulesets.format.battles import ORDERS
from pbpsite.rules.rulesets.format.characters import LARGEST
from pbpsite.rules.rulesets.format.fields import LONGEST_LABEL, FormulaText
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rules.rulesets.guide import GuideWriter
from pbpsite.rulesets.builder.draft import reading
from pbpsite.rulesets.builder.draft.formulas import FormulaHelp
from pbpsite.rulesets.builder.first_run import game
from pbpsite.rulesets.builder.first_run.proposals import HEALTH, propose
from pbpsite.rulesets.builder.forms.formula_boxes import FormulaBoxes
from pbpsite.web.forms.fields import TidyField

LONGEST_SHEET = 20_000
STATS, ZERO, FIRST, ATTACK, OUTSIDE = (
    "What stats do characters have?",
    "How is a fighter beaten?",
    "Who goes first?",
    "How does an attack work?",
    "What do players roll outside fights?",
)
QUESTIONS: dict[str, Field] = {
    "lowest": Number(
        "Lowest that a stat can be", -LARGEST, LARGEST, optional=True, blank_word="as above", section=STATS
    ),
    "highest": Number("Highest", -LARGEST, LARGEST, optional=True, blank_word="as above", section=STATS),
    "pool": Text("What runs out as a fighter is hurt?", LONGEST_LABEL, section=ZERO),
    "most": FormulaText("How much of it do they have?", section=ZERO, help="A number, or a sum of stats."),
    "out": Text("At 0 they are", 30, section=ZERO, help="Such as knocked out, defeated or dead."),
    "kind": Choice("Turns go", ORDERS, section=FIRST),
    "by": FormulaText(
        "The highest of what goes first?",
        dice=True,
        optional=True,
        section=FIRST,
        help="Dice, a stat, or both.",
    ),
    "attack": Choice("To hit", game.ATTACKS, section=ATTACK),
    "roll": FormulaText(
        "The attacker rolls", dice=True, optional=True, section=ATTACK, help="Dice, and any stat to add."
    ),
    "against": FormulaText(
        "Against",
        dice=True,
        optional=True,
        section=ATTACK,
        help="The defender’s number, or their roll if both roll. To roll under, the attacker’s own skill.",
    ),
    "damage": FormulaText(
        "Damage on a hit",
        dice=True,
        optional=True,
        section=ATTACK,
        help="Such as 1d6 + Might. It can also use Attack roll, and Defence roll if both roll.",
    ),
    "armour": FormulaText(
        "Less the defender’s",
        dice=True,
        optional=True,
        section=ATTACK,
        help="Such as Armour. Or leave it blank.",
    ),
    "die": FormulaText(
        "Dice to add a stat to",
        dice=True,
        optional=True,
        section=OUTSIDE,
        help="Each number on the sheet gets a roll button. Blank for none.",
    ),
}
USUAL = {"pool": "HP", "most": "20", "out": "knocked out", "kind": "once", "by": "1d20", "attack": "over"}
USUAL |= {"roll": "1d20", "against": "10", "damage": "1d6", "die": "1d20"}


class StatsForm(forms.Form):
    stats = TidyField(
        label="List their names, or paste one of your forum’s sheets",
        max_length=LONGEST_SHEET,
        required=False,
        widget=forms.Textarea({"rows": 8, "placeholder": "Strength, Agility, Wits"}),
        help_text="BBCode, Markdown and tables are fine. You can add, rename and remove fields later.",
    )


class QuestionsForm(FormulaBoxes):
    """Once it is valid, `ruleset` is the game."""

    ruleset: RuleSet

    def __init__(self, name: str, stats: str, data: QueryDict | None) -> None:
        self.name, self.proposal = name, propose(stats)
        labels = {each.key: each.label for each in self.proposal.fields}
        program = reading.checked(game.characters(name, self.proposal, list(labels)))
        details = {each.key: GuideWriter(program).holds(each) for each in self.proposal.fields}
        ticks = Several("Untick any that you do not want", labels, details=details, section=STATS)
        usual: dict[str, Any] = {**USUAL, "fields": list(labels)} if labels else dict(USUAL)
        for pool, key in self.proposal.pools.items():
            if name_key(pool) in HEALTH and key in labels:
                usual |= {"pool": pool, "most": spelled(labels[key])}
        super().__init__(({"fields": ticks} if labels else {}) | QUESTIONS, data, usual, check=self._faults)
        self.help = FormulaHelp(program, ("order",))

    def help_for(self, name: str) -> FormulaHelp:
        """Damage is a step of the attack, and can name its rolls."""
        if name != "damage":
            return self.help
        answers = (
            dict.fromkeys(QUESTIONS)
            | USUAL
            | {key: each for key, each in self.values.items() if each and key != name}
        )
        ruleset = game.Game(self.name, self.proposal, answers).ruleset
        if not ruleset.actions:
            return self.help
        return FormulaHelp(
            reading.checked(ruleset), ("actions", 0, "steps", len(ruleset.actions[0].steps) - 1)
        )

    def _faults(self, answers: Values) -> list[Problem]:
        needed = {"sums": (), "always": ("damage",)}.get(answers["attack"], ("roll", "against", "damage"))
        if blank := [key for key in needed if not answers[key]]:
            return [Problem((key,), "This kind of attack needs an answer here.") for key in blank]
        made = game.Game(self.name, self.proposal, answers)
        self.ruleset, faults = made.ruleset, dict[str, Problem]()
        for fault in reading.checked(made.ruleset).problems:
            asked = (key for path, key in made.asked.items() if fault.path[: len(path)] == path)
            key = next(asked, "fields")
            faults.setdefault(key, Problem((key,), fault.message))
        return list(faults.values())
