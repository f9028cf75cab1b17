"""The fields that one member may fill in on one sheet, and what their values come to."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from characters import kit, kit_fields, legality, levels
from characters.content import NAME_LENGTH, Content, Kit
from characters.kit import Holding
from characters.models import Character, Status
from characters.presenters import outline
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Group, Options, Rows, Text, Values
from pbpsite.rules.inputs.sheets import Figure
from pbpsite.rules.problems import Problem

NAME = Text("Name", NAME_LENGTH, aliases=("Character name", "Full name", "NPC name"))
DESCRIPTION = Text(
    "Description",
    10_000,
    multiline=True,
    optional=True,
    help="Looks, manner, history: as much or as little as you like.",
    aliases=("Bio", "Biography", "About"),
)


class Editor:
    def __init__(self, member: Member, *, npc: bool, character: Character | None = None) -> None:
        self.member, self.npc, self.character = member, npc, character
        self.system = member.community.system
        self.saved = (
            kit.without_secrets(character, character.latest.content, member) if character else Content("")
        )
        declared = fields_of(self.system.Sheet)
        self.locked = {} if npc else {key: declared[key] for key in legality.staff_keys(self.system)}
        self.sheet_fields = {key: field for key, field in declared.items() if key not in self.locked}

    @cached_property
    def _menu(self) -> kit_fields.EntryChoice:
        """A player keeps a secret entry that a GM gave them, but cannot pick one."""
        catalog = self.member.community.catalog
        given = self.character.approved.kit if self.character and self.character.approved else {}
        offered = catalog.listed_for(self.member) | catalog.approved().filter(pk__in=given)
        return kit_fields.menu(self.system, offered, catalog.withdrawn_for(self.member))

    @cached_property
    def _withdrawn(self) -> Kit:
        """Not on the form, but kept: an entry that is restored is back on every sheet."""
        gone = self.member.community.catalog.filter(pk__in=self.saved.kit, status=Status.WITHDRAWN)
        return {pk: self.saved.kit[pk] for pk in gone.values_list("pk", flat=True)}

    @property
    def entries(self) -> Options:
        """The names of the catalog entries on offer, by id."""
        return self._menu.options

    @cached_property
    def fields(self) -> dict[str, Field]:
        left_out = set() if self.entries else {"kit"}
        declared = fields_of(self.system.Sheet)
        for key in self.system.sheets.not_for(npc=self.npc):
            if self.saved.sheet.get(key) in (None, "", declared[key].default):  # otherwise it needs clearing
                left_out.add(key)
        return {key: field for key, field in self.importable.items() if key not in left_out}

    @cached_property
    def importable(self) -> dict[str, Field]:
        """With the kit even while the catalog is empty, so that an import can say what is missing."""
        row = kit_fields.row_fields(self._menu)
        held = Rows(
            kit.LABEL,
            Group("Catalog entry", row, optional=True),
            most=kit.MOST_ENTRIES,
            aliases=(
                "Catalog",
                "Inventory",
                "Items",
                *(f"{kind}s" for kind in self.system.catalog.kinds.values()),
            ),
        )
        return {"name": NAME, **self.sheet_fields, "kit": held, "description": DESCRIPTION}

    def initial(self, content: Content) -> Values:
        rows = [{"entry": pk, "quantity": content.kit[pk]} for pk in self.entries if pk in content.kit]
        return {**content.sheet, "name": content.name, "description": content.description, "kit": rows}

    def content(self, values: Values) -> Content:
        """A field that is missing, because it is locked or was filled in wrongly, stays as it was saved."""
        sheet = self.saved.sheet | {key: values[key] for key in self.sheet_fields if key in values}
        held = Counter(self._withdrawn)
        for row in values.get("kit", ()):
            held[row["entry"]] += row["quantity"]
        plain = stored.plain(stored.typed(sheet, self.system.Sheet))
        return Content(values.get("name", ""), values.get("description", ""), plain, dict(held))

    def holdings(self, values: Values) -> list[Holding]:
        return kit.holdings(self.member.community, self.content(values).kit)

    def figures(self, values: Values) -> Sequence[Figure]:
        return outline.figures(self.member.community, self._as_approved(values), npc=self.npc)

    def rule_problems(self, values: Values) -> list[Problem]:
        """Found even while other fields are wrong, so that everything can be put right in one go."""
        found = legality.problems(self.system, self._as_approved(values), self.holdings(values), npc=self.npc)
        wrong = self.fields.keys() - values.keys()
        return [problem for problem in found if not wrong.intersection(problem.path[:1])]

    def taken_names(self) -> set[str]:
        others = Character.objects.needing_distinct_names(self.member, npc=self.npc)
        if self.character:
            others = others.exclude(pk=self.character.pk)
        return set(others.values_list("folded_name", flat=True))

    def _as_approved(self, values: Values) -> dict[str, Any]:
        return levels.once_approved(self.system, self.content(values).sheet, npc=self.npc)
