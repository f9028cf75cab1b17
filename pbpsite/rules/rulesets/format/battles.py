"""The parts of a rule set that describe a battle."""

from typing import Annotated

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Rows, Text
from pbpsite.rules.rulesets.format.characters import Declared, Part
from pbpsite.rules.rulesets.format.fields import LONGEST_LABEL, FormulaText, PartKey, Sentence

ORDERS = {
    "joining": "In the order of joining",
    "once": "By a stat or a roll, once",
    "each_round": "By a stat or a roll, each round",
    "sides": "Side by side",
    "free": "No turns: anyone may act",
    "secret": "Everyone chooses in secret",
}
STEPS = {
    "roll": "Roll or name a value",
    "damage": "Deal damage",
    "heal": "Heal",
    "change": "Change a pool",
    "add": "Add a condition",
    "end": "End a condition",
    "say": "Say what happens",
    "ask": "Ask for an answer",
    "run": "Follow shared steps",
    "stop": "Stop here",
    "end_turn": "End the turn",
}
# What each kind of step must have, and what else it may. Any step may have `when` and `each`.
STEP_FIELDS = {
    "roll": (("name", "amount"), ("on",)),
    "damage": (("amount",), ("on", "pool", "words")),
    "heal": (("amount",), ("on", "pool", "words", "revives")),
    "change": (("pool", "amount"), ("on",)),
    "add": (("condition",), ("on",)),
    "end": ((), ("on", "condition")),
    "say": (("words",), ()),
    "ask": (("question",), ("on",)),
    "run": (("shared",), ()),
    "stop": ((), ("words",)),
    "end_turn": ((), ()),
}
ON = {
    "usual": "The target; for a roll, oneself",
    "target": "The target",
    "self": "Whoever is acting or answering",
    "user": "The action's user",
}
TARGETS = {
    "none": "Nobody",
    "enemy": "An enemy",
    "ally": "The user or an ally",
    "other_ally": "An ally, and not the user",
    "other_player": "Another player's character, on any side",
    "anyone": "Anyone",
}
LASTS = {
    "removed": "Until it is removed",
    "turns": "For a number of the bearer's turns",
    "bearer_turn": "Until the bearer's next turn starts",
    "user_turn": "Until the next turn of whoever gave it starts",
    "round": "Until the round ends",
    "roll": "Until the bearer's next roll that it bears on",
}
EDGES = {"start": "As the bearer's turn starts", "end": "As the bearer's turn ends"}


class Order(Declared, kw_only=True):
    kind: Annotated[str, Choice("Who goes when", ORDERS)] = "joining"
    by: Annotated[
        str, FormulaText("Highest goes first", dice=True, help="A tie goes to whoever joined first.")
    ] = ""
    actions: Annotated[str, FormulaText("Actions in a turn")] = "1"
    idle_npcs: Annotated[bool, Flag("NPCs never act")] = False


class Step(Declared, kw_only=True):
    do: Annotated[str, Choice("Do", STEPS)]
    when: Annotated[str, FormulaText("Only if", dice=True, help="Such as Attack >= target.Guard.")] = ""
    each: Annotated[
        bool, Flag("For each target", help="Neighbouring steps go through a target together.")
    ] = False
    on: Annotated[str, Choice("On", ON)] = "usual"
    name: Annotated[str, Text("Call it", LONGEST_LABEL)] = ""
    amount: Annotated[str, FormulaText("Amount", dice=True)] = ""
    pool: Annotated[str, PartKey("Pool", among=("pools",))] = ""
    condition: Annotated[
        str, PartKey("Condition", among=("conditions",), help="Ending none ends every harmful one.")
    ] = ""
    question: Annotated[str, PartKey("Question", among=("questions",))] = ""
    shared: Annotated[str, PartKey("Shared steps", among=("shared",))] = ""
    words: Annotated[str, Sentence("Words", help="Such as: {user} hits {target}.")] = ""
    revives: Annotated[bool, Flag("Revives")] = False


Steps = Annotated[list[Step], Rows("Steps", group_of(Step, "Step"), most=40)]


class Cost(Declared, kw_only=True):
    pool: Annotated[str, PartKey("Pool", among=("pools",))]
    amount: Annotated[str, FormulaText("Amount")] = "1"


class Answer(Part, kw_only=True):
    hint: Annotated[str, Text("What it does", 300)] = ""
    requires: Annotated[str, FormulaText("Only if")] = ""
    otherwise: Annotated[str, Text("Reason if it cannot be used", 200)] = ""
    costs: Annotated[list[Cost], Rows("Costs", group_of(Cost, "Cost"), most=4)] = []
    steps: Steps = []


class Action(Answer, kw_only=True):
    targets: Annotated[str, Choice("Aimed at", TARGETS)] = "none"
    most_targets: Annotated[int, Number("Most targets", 1, 99)] = 1
    even_out: Annotated[bool, Flag("Even at someone who is out")] = False
    picks: Annotated[str, PartKey("Uses a row of", among=("sheet",), kind="list")] = ""
    takes: Annotated[int, Number("Actions that it takes", 0, 20, advanced=True)] = 1
    uses: Annotated[str, FormulaText("Uses in a battle", advanced=True, help="Counted for each row.")] = ""
    cooldown: Annotated[int, Number("Turns for which it is then blocked", 0, 99, advanced=True)] = 0
    priority: Annotated[
        str, FormulaText("Priority", advanced=True, help="Among secret choices, the highest goes first.")
    ] = ""
    default: Annotated[bool, Flag("Played for someone who is late", advanced=True)] = False


class Question(Part, kw_only=True):
    answers: Annotated[
        list[Answer],
        Rows(
            "Answers",
            group_of(Answer, "Answer"),
            most=10,
            help="The first is played for someone who is late.",
        ),
    ] = []


class Shared(Part, kw_only=True):
    steps: Steps = []


class StatChange(Declared, kw_only=True):
    stat: Annotated[str, PartKey("Stat", among=("sheet", "derived"), kind="number")]
    by: Annotated[str, FormulaText("Change", dice=True)]


class Condition(Part, kw_only=True):
    text: Annotated[str, Text("What it does", 120)] = ""
    harmful: Annotated[bool, Flag("Harmful", help="A cure removes it.")] = False
    lasts: Annotated[str, Choice("Lasts", LASTS)] = "removed"
    turns: Annotated[str, FormulaText("Turns", dice=True)] = ""
    stacks: Annotated[bool, Flag("Stacks", help="Otherwise a new one replaces the old.")] = False
    loses_turn: Annotated[bool, Flag("The bearer loses their turn")] = False
    stat_changes: Annotated[list[StatChange], Rows("Stat changes", group_of(StatChange, "Stat change"))] = []
    steps: Steps = []
    edge: Annotated[str, Choice("The steps happen", EDGES)] = "start"
