"""The builder's table of contents, and the kinds that a new field or step can be."""

from typing import NamedTuple


class BuilderSection(NamedTuple):
    title: str
    noun: str
    about: str


BASICS = "basics"  # the values at the top of a rule set, which are in no list
GROUPS = {
    "Characters": {
        "sheet": BuilderSection(
            "Sheet", "field", "What a player fills in: stats, a class, a list of weapons."
        ),
        "pools": BuilderSection(
            "Pools", "pool", "Numbers that go up and down in a fight, such as HP or mana."
        ),
        "derived": BuilderSection(
            "Derived values", "derived value", "Worked out from the sheet, such as Defence."
        ),
        "limits": BuilderSection("Limits", "limit", "Caps and point budgets that every sheet must keep to."),
        "tables": BuilderSection("Tables", "table", "Values to look up, pasted from a spreadsheet."),
        "levels": BuilderSection("Levels", "levels", "Their names, and how a character reaches each."),
    },
    "Fights": {
        "order": BuilderSection("Turns", "turns", "Who goes first, and how much they may do."),
        "actions": BuilderSection("Actions", "action", "What a fighter can do on their turn, step by step."),
        "conditions": BuilderSection(
            "Conditions", "condition", "States such as Poisoned, which can deal damage each turn."
        ),
        "questions": BuilderSection(
            "Questions", "question", "A choice during an action, such as block or dodge."
        ),
        "shared": BuilderSection(
            "Shared steps", "list of steps", "Steps that several actions or answers follow."
        ),
    },
    "The rest": {
        BASICS: BuilderSection(
            "Name and basics", "basics", "What the rules are called, and who does the sums."
        ),
        "checks": BuilderSection("Checks", "check", "Roll buttons on every sheet, for use outside fights."),
        "words": BuilderSection("Your own words", "passage", "Paragraphs that open your rules page."),
        "samples": BuilderSection(
            "Sample fighters", "sample fighter", "They try out your formulas and fights."
        ),
        "examples": BuilderSection(
            "Example items", "example", "Items and abilities that a GM can add to the catalog."
        ),
    },
}
# Lists inside a part whose rows each have a page. Any other list is filled in on its part's own form.
INNER = {
    "steps": BuilderSection("Steps", "step", "They happen in order, from the top."),
    "answers": BuilderSection("Answers", "answer", "The first is played for someone who is late."),
    "columns": BuilderSection("Columns", "column", "Every row has a name, and then these."),
}
SECTIONS = {key: section for group in GROUPS.values() for key, section in group.items()} | INNER

KIND_HINTS = {
    "number": "Strength, Level",
    "text": "Looks, history",
    "choice": "Class, element",
    "flag": "A tick box",
    "dice": "1d8 + 1",
    "list": "Weapons, moves",
    "stat": "The one a weapon uses",
    "roll": "For later steps",
    "damage": "Fixed or rolled",
    "heal": "Or revive",
    "change": "Spend or gain",
    "add": "Poison, stun",
    "end": "A cure",
    "say": "A line in the post",
    "ask": "Block or dodge?",
    "run": "Written once",
    "stop": "On a miss, say",
    "end_turn": "No more actions",
}
