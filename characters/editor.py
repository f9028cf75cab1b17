"""The fields that one member may fill in on one sheet, and what their values come to."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from characters import kit, kit_fields, legality, levels
from characters.content import NAME_LENGTH, Content, Kit
from characters.kit import Holding
from characters.models import Character, ReviewStatus, profiles
from characters.presenters import outline
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Field, Group, Number, Options, Rows, Text, Values, fold
from pbpsite.rules.inputs.sheets import Figure
from pbpsite.rules.problems import Problem

NAME = Text("Name", NAME_LENGTH, aliases=("Character name", "Full name", "NPC name"))
STARTING_LEVEL = "starting:level"  # no rule set's key has a colon
DESCRIPTION = Text(
    "Description",
    10_000,
    multiline=True,
    optional=True,
    help="Looks, manner, history: as much or as little as you like. BBCode and Markdown work.",
    aliases=("Bio", "Biography", "About"),
)


class Editor:
    """`as_gm` is for a player's sheet in a GM's hands: every field is open, and the one in use is edited."""

    def __init__(
        self,
        member: Member,
        *,
        npc: bool,
        character: Character | None = None,
        as_gm: bool = False,
        profile: Sequence[profiles.ProfileField] | None = None,
    ) -> None:
        self.member, self.npc, self.character, self.as_gm = member, npc, character, as_gm
        self.system = member.community.system
        self.saved = Content("")
        if character:
            version = character.current if as_gm else character.latest
            self.saved = kit.without_secrets(character, version.content, member)
        settings = stored.typed(member.community.settings, self.system.Settings)
        declared = self.system.sheets.as_played(fields_of(self.system.Sheet), settings)
        self.locked = {key: declared[key] for key in legality.staff_keys(self.system) if not (npc or as_gm)}
        self.sheet_fields = {key: field for key, field in declared.items() if key not in self.locked}
        # The rules may have gained a field with the same label since.
        ruled = {fold(field.label) for field in declared.values()}
        own = profiles.defined(member.community) if profile is None else profile
        self.profile = (
            [] if npc else [each for each in [*own, profiles.OTHER] if fold(each.label) not in ruled]
        )

    @cached_property
    def _starting_level(self) -> dict[str, Field]:
        """Asked for on a first sheet, if approval alone does not lead to the top of the ladder."""
        steps, granted = levels.steps(self.system), levels.granted(self.system)
        ladder = self.system.sheets.ladder
        if not (ladder and ladder.field in self.locked) or (self.character and self.character.approved_id):
            return {}
        advice = f"Only for a character who already has a {ladder.word} on your forum. A GM must approve it."
        field = Number(f"Starting {ladder.word}", granted or 0, steps[-1].level, optional=True, help=advice)
        return {STARTING_LEVEL: field} if field.most > field.least else {}

    def asked_level(self, key: str, raw: Any) -> Values:
        """What an imported value of a locked field asks for, if anything."""
        ladder, field = self.system.sheets.ladder, self._starting_level.get(STARTING_LEVEL)
        if not (ladder and field and key == ladder.field):
            return {}
        level = self.locked[key].clean(raw)
        return {STARTING_LEVEL: level if level > (levels.granted(self.system) or 0) else None}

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
        gone = self.member.community.catalog.filter(pk__in=self.saved.kit, status=ReviewStatus.WITHDRAWN)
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
        profile = {each.name: each.declared for each in self.profile}
        sheet = {**self._starting_level, **self.sheet_fields}
        return {"name": NAME, **sheet, "kit": held, "description": DESCRIPTION, **profile}

    @cached_property
    def suggested(self) -> Values:
        """What a new form opens with where a blank is refused. An import that says nothing takes the same."""
        return {key: field.suggested for key, field in self.sheet_fields.items() if field.suggested}

    def initial(self, content: Content) -> Values:
        rows = [{"entry": pk, "quantity": content.kit[pk]} for pk in self.entries if pk in content.kit]
        profile = {each.name: content.profile.get(each.key, "") for each in self.profile}
        words = {"name": content.name, "description": content.description, **profile}
        return {**content.sheet, **words, "kit": rows, STARTING_LEVEL: content.starting_level}

    def content(self, values: Values) -> Content:
        """A field that is missing, because it is locked or was filled in wrongly, stays as it was saved."""
        sheet = self.saved.sheet | {key: values[key] for key in self.sheet_fields if key in values}
        held = Counter(self._withdrawn)
        for row in values.get("kit", ()):
            held[row["entry"]] += row["quantity"]
        asked = values.get(STARTING_LEVEL) if self._starting_level else self.saved.starting_level
        asked = asked if asked and asked > (levels.granted(self.system) or 0) else None
        if not self.as_gm:
            sheet = levels.as_asked(self.system, sheet, asked, self.saved.starting_level)
        plain = stored.plain(stored.typed(sheet, self.system.Sheet))
        typed = {each.key: values[each.name] for each in self.profile if each.name in values}
        profile = {key: text for key, text in (self.saved.profile | typed).items() if text}
        name, description = values.get("name", ""), values.get("description", "")
        return Content(name, description, plain, dict(held), profile, asked)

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
        holder = self.character.member if self.character else self.member
        others = Character.objects.needing_distinct_names(holder, npc=self.npc)
        if self.character:
            others = others.exclude(pk=self.character.pk)
        return set(others.values_list("folded_name", flat=True))

    def _as_approved(self, values: Values) -> dict[str, Any]:
        return levels.once_approved(self.system, self.content(values).sheet, npc=self.npc)
