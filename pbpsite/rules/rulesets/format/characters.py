"""The parts of a rule set that describe a character."""

from typing import Annotated, Any

from msgspec import Struct

from pbpsite.rules.inputs.declared import group_of
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Rows, Text
from pbpsite.rules.rulesets.format.fields import LONGEST_LABEL, FormulaText, Key, PartKey, Sample, Sentence

LARGEST = 99_999
MOST_ROWS = 50

_KINDS = {"number": "A number", "text": "Text", "choice": "A choice", "flag": "Yes or no", "dice": "Dice"}
_HOLDERS = {"everyone": "Everyone", "players": "Player characters only", "npcs": "NPCs only"}
TABLE_KINDS = {"number": "A range of numbers", "choice": "A choice", "two_choices": "Two choices"}
IN_THE_PURSE = "With no pool, it is the community's counter for experience, which rewards fill."
REACHED_BY = {"application": "Applying to a GM", "experience": "Experience", "gm": "A GM's award"}


class Declared(Struct, kw_only=True, omit_defaults=True):
    pass


class Part(Declared, kw_only=True):
    """Sheets, battles and other parts hold its key, so its label is free to change."""

    label: Annotated[str, Text("Name", LONGEST_LABEL)]
    key: Annotated[
        str, Key("Key", LONGEST_LABEL, advanced=True, help="Made from the name if left blank.")
    ] = ""


class Input(Part, kw_only=True):
    kind: str = "number"
    help: Annotated[str, Text("Help", 300, advanced=True)] = ""
    least: Annotated[int, Number("Lowest", -LARGEST, LARGEST, help="For a number.")] = 0
    most: Annotated[int, Number("Highest", -LARGEST, LARGEST, help="For a number.")] = 99
    default: Annotated[str, Text("If left blank", advanced=True)] = ""
    options: Annotated[
        list[Part], Rows("Options", group_of(Part, "Option"), most=100, help="For a choice.")
    ] = []


class Column(Input, kw_only=True):
    kind: Annotated[str, Choice("Kind", _KINDS | {"stat": "The name of a stat"})] = "number"
    stats: Annotated[
        list[str],
        Rows(
            "Stats",
            PartKey("Stat", among=("sheet", "derived"), kind="number"),
            most=50,
            help="For the name of a stat. With none, any number on the sheet.",
        ),
    ] = []


class SheetField(Input, kw_only=True):
    kind: Annotated[str, Choice("Kind", _KINDS | {"list": "A list"})] = "number"
    section: Annotated[str, Text("Section", LONGEST_LABEL)] = ""
    who: Annotated[str, Choice("Who has it", _HOLDERS | {"gm": "Everyone, but only a GM sets it"})] = (
        "everyone"
    )
    row: Annotated[
        str, Text("One row is called", LONGEST_LABEL, help="For a list: weapon, as in weapon.Dice.")
    ] = ""
    rows: Annotated[int, Number("Most rows", 1, MOST_ROWS, help="For a list.")] = 10
    columns: Annotated[
        list[Column], Rows("Columns", group_of(Column, "Column"), most=12, help="Every row also has a name.")
    ] = []


class Limit(Declared, kw_only=True):
    rule: Annotated[str, FormulaText("Must be true", help="Such as Might + Wits <= 10 + Level.")]
    message: Annotated[str, Sentence("Message if it is not", help="A formula in braces shows its value.")]
    field: Annotated[str, PartKey("Shown beside", among=("sheet",))] = ""
    who: Annotated[str, Choice("Applies to", _HOLDERS)] = "everyone"


class Table(Part, kw_only=True):
    by: Annotated[str, Choice("Looked up by", TABLE_KINDS)] = "number"
    cells: Annotated[
        str,
        Text(
            "Cells",
            10_000,
            multiline=True,
            help="Paste from a spreadsheet, or put | between cells. A range is 3, 3-5 or 6+.",
        ),
    ]
    otherwise: Annotated[str, FormulaText("Anything else", dice=True)] = "0"


class Derived(Part, kw_only=True):
    formula: Annotated[str, FormulaText("Formula", dice=True)]
    takes: Annotated[
        str,
        Text("Takes a number called", LONGEST_LABEL, advanced=True, help="Then it is used as Bonus(Might)."),
    ] = ""


class PoolRule(Part, kw_only=True):
    most: Annotated[str, FormulaText("Maximum", help="Blank for none.")] = ""
    start: Annotated[str, FormulaText("Starts at", help="Blank for the maximum, or 0 without one.")] = ""
    gain: Annotated[str, FormulaText("Gain as each turn starts", dice=True)] = ""
    takes_damage: Annotated[bool, Flag("Takes damage", help="Such pools take it in the order listed.")] = (
        False
    )
    puts_out: Annotated[bool, Flag("At 0 the fighter is out")] = False
    lasts: Annotated[bool, Flag("Lasts between battles")] = False
    resets: Annotated[bool, Flag("Starts afresh as each turn starts", advanced=True)] = False
    unseen: Annotated[bool, Flag("Left out of cards and posts", advanced=True)] = False


class Level(Declared, kw_only=True):
    label: Annotated[str, Text("Name", LONGEST_LABEL)]
    reached_by: Annotated[str, Choice("Reached by", REACHED_BY)] = "application"
    experience: Annotated[int, Number("Experience needed", 0, LARGEST)] = 0


class Levels(Declared, kw_only=True):
    field: Annotated[str, PartKey("The sheet's number", among=("sheet",), kind="number")]
    pool: Annotated[str, PartKey("Experience is kept in", among=("pools",), help=IN_THE_PURSE)] = ""
    ranks: Annotated[
        list[Level],
        Rows("Levels", group_of(Level, "Level"), most=100, help="From the number's lowest value up."),
    ] = []


class Outcome(Declared, kw_only=True):
    label: Annotated[str, Text("Outcome", LONGEST_LABEL)]
    least: Annotated[
        str, FormulaText("From a total of", help="Blank for the first, which is the lowest.")
    ] = ""
    text: Annotated[str, Text("What it means", 300)] = ""


class Check(Part, kw_only=True):
    roll: Annotated[str, FormulaText("Roll", dice=True)]
    outcomes: Annotated[list[Outcome], Rows("Outcomes", group_of(Outcome, "Outcome"), most=8)] = []


class SampleFighter(Declared, kw_only=True):
    name: Annotated[str, Text("Name")]
    about: Annotated[str, Text("About", 300)] = ""
    npc: Annotated[bool, Flag("An NPC")] = False
    sheet: Annotated[dict[str, Any], Sample("Sheet")] = {}
