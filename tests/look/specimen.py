"""One of every kind of declared field."""

from fractions import Fraction

from pbpsite.rules.inputs.fields import Choice, Flag, Group, Number, Rows, Several, Text, options

RUNE = Group("Rune", {"power": Number("Power", 1, 9)})
WEAPON = Group(
    "Weapon",
    {
        "name": Text("Name"),
        "blessing": Number("Blessing", default=0, staff=True),
        "runes": Rows("Runes", RUNE),
    },
)
FIELDS = {
    "name": Text("Name"),
    "element": Choice(
        "Element", options(["Air", "Dark", "Earth", "Fire", "Ice", "Light", "Water"]), default="Air"
    ),
    "story": Text("Story", 500, multiline=True, optional=True, help="Who they are, in a few lines."),
    "strength": Number("Strength", 0, 20, default=1, section="Stats"),
    "speed": Number("Speed", 0, 20, default=1, fractional=True, section="Stats"),
    "cap": Number("Cap", default=5, optional=True, section="Stats"),
    "stance": Choice("Stance", {"tank": "Tank", "dodge": "Dodge"}, optional=True),
    "targets": Several("Targets", {"a": "Ash", "b": "Birch", "c": "Cedar"}, ordered=True),
    "traits": Several("Traits", options(["Brave", "Sly"])),
    "lethal": Flag("Lethal", default=True, advanced=True, help="A knockout kills."),
    "tickets": Number("Death tickets", default=0, staff=True),
    "familiar": Group("Familiar", {"name": Text("Name"), "hp": Number("HP", default=5)}, optional=True),
    "weapons": Rows("Weapons", WEAPON),
    "titles": Rows("Titles", Text("Title")),
}
FILLED = {
    "name": "Ash",
    "element": "Fire",
    "story": "One.\nTwo.",
    "strength": 4,
    "speed": Fraction(5, 2),
    "cap": None,
    "stance": "dodge",
    "targets": ["c", "a"],
    "traits": ["Sly"],
    "lethal": False,
    "tickets": 1,
    "familiar": {"name": "Owl", "hp": 5},
    "weapons": [
        {"name": "Axe", "blessing": 0, "runes": []},
        {"name": "Bow", "blessing": 3, "runes": [{"power": 2}]},
    ],
    "titles": ["the Bold"],
}
