"""The character's form: three ranks, and what the gift can do."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct, field

from pbpsite.rules.inputs.declared import fields_of, group_of
from pbpsite.rules.inputs.fields import Number, Rows, Several, Text
from pbpsite.rules.inputs.sheets import Figure, SheetRules, repeats
from pbpsite.rules.problems import Problem
from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheets import charts, hints
from pbpsite.rules.systems.beata.sheets.moves import ALLY_IF_IT_FITS, GIFT_NAMES, MOVES, names

OWN_FORM = "Own form"
FORM_MOVES = {key: name for key, name in GIFT_NAMES.items() if key != "transform"}
FORUM_FORM = ("gift_text", "weapon", "gift", "martial", "endurance", "immunities")


def _rank(key: str, scale: str, *aliases: str) -> Number:
    return Number(
        charts.RANKS[key],
        charts.LOWEST,
        charts.HIGHEST,
        blank_word=f"{charts.LOWEST} to {charts.HIGHEST}",
        help=scale,
        section="Ranks",
        aliases=aliases,
    )


class Form(Struct):
    name: Annotated[str, Text("Name", 40)]
    moves: Annotated[list[str], Several("Moves that need this form", FORM_MOVES)] = []


class Sheet(Struct):
    gift_text: Annotated[
        str, Text("Gift", 500, help="What the power is, in a few words.", section="Gift and weapon")
    ] = ""
    weapon: Annotated[str, Text("Weapon", 200, section="Gift and weapon", aliases=("Weapons",))] = ""
    gift: Annotated[
        int | None,
        _rank(
            "gift",
            "1 passive, 2 indirect harm, 3 harmful, 4 lethal, 5 a highly trained adult.",
            "Gift Level",
        ),
    ] = None
    martial: Annotated[
        int | None, _rank("martial", "1 helpless, 3 average, 5 a master. Sets your SP.", "Prowess")
    ] = None
    endurance: Annotated[
        int | None, _rank("endurance", "1 frail, 3 average, 5 only through a gift. Sets your HP.")
    ] = None
    immunities: Annotated[
        str,
        Text(
            "Immunities",
            500,
            help="Gifts that yours counters. You claim one in the battle, and it can be challenged.",
            section="What the gift can do",
            aliases=("Immunity",),
        ),
    ] = ""
    moves: Annotated[
        list[str],
        Several(
            "Gift moves",
            GIFT_NAMES,
            help="Untick those that do not suit the gift. Ace, Power, Multi and Standard Attacks need "
            "Gift Power 3. Moves that drain, hinder or summon need 2.",
            section="What the gift can do",
        ),
    ] = field(default_factory=lambda: list(GIFT_NAMES))
    self_only: Annotated[
        list[str],
        Several(
            "Cannot be used for an ally",
            names(*ALLY_IF_IT_FITS),
            help="Tick any that the gift can do only for its owner.",
            section="What the gift can do",
        ),
    ] = []
    forms: Annotated[
        list[Form],
        Rows(
            "Forms",
            group_of(Form, "Form"),
            most=12,
            help="For shapeshifters. A move ticked here works only after a Transformation into that form.",
            section="What the gift can do",
        ),
    ] = []

    @property
    def ranks(self) -> dict[str, int]:
        """Those that have been filled in."""
        return {key: level for key in charts.RANKS if (level := getattr(self, key))}

    @property
    def allowed(self) -> list[str]:
        """The gift's moves, in any form."""
        return [key for key in GIFT_NAMES if key in self.moves or self.forms_for(key)]

    def forms_for(self, move: str) -> list[str]:
        return [form.name for form in self.forms if move in form.moves]


class BeataSheets(SheetRules[Sheet, Settings]):
    def problems(self, sheet: Sheet, *, npc: bool) -> Iterator[Problem]:
        for key, label in charts.RANKS.items():
            if key not in sheet.ranks:
                yield Problem((key,), f"{label} must be from {charts.LOWEST} to {charts.HIGHEST}.")
        if sheet.forms and "transform" not in sheet.moves:
            yield Problem(("moves",), "A character with forms needs Transformation among the gift moves.")
        for index, name in repeats((form.name for form in sheet.forms), [OWN_FORM]):
            yield Problem(("forms", index, "name"), f"There is already a form called {name}.")

    def tagline(self, sheet: Sheet) -> str:
        return ", ".join(f"{key.capitalize()} {level}" for key, level in sheet.ranks.items())

    def figures(self, sheet: Sheet, settings: Settings) -> Sequence[Figure]:
        return [*_pool_figures(sheet), *_chart_figures(sheet, settings)]

    def describe_row(self, key: str, row: Form) -> str:
        return f"Unlocks {', '.join(names(*row.moves).values())}" if row.moves else ""

    def rolls(self, sheet: Sheet, settings: Settings) -> dict[str, str]:
        return {
            f"Dodge ({charts.DODGES_ON} or more)": "1d10",
            f"Shake off Dazzle ({charts.SHAKES_OFF_ON} or more)": "1d10",
            f"Hit through Evasion ({charts.FINDS_EVADER_ON} or more)": "1d10",
        }

    def forum_form(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        return [(fields_of(Sheet)[key].label, str(getattr(sheet, key) or "")) for key in FORUM_FORM]


def _pool_figures(sheet: Sheet) -> Iterator[Figure]:
    for pool, rank, row in charts.POOL_ROWS:
        if level := sheet.ranks.get(rank):
            yield Figure(pool.upper(), str(row[level - 1]), f"{charts.RANKS[rank]} {level}", "Health")


def _chart_figures(sheet: Sheet, settings: Settings) -> Iterator[Figure]:
    for key in charts.ROWS:
        move = MOVES[key]
        level = sheet.ranks.get(move.rank, 0)
        if level >= move.level and (move.rank == "martial" or key in sheet.allowed):
            section = f"{move.rank.capitalize()} moves"
            yield Figure(move.name, str(settings.amount(key, level)), hints.unit(move), section)
