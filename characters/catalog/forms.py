"""Building a catalog entry, and bringing many in."""

from functools import cached_property, lru_cache

from django import forms
from django.http import QueryDict

from characters.forms.uploads import UploadForm
from characters.models import CatalogEntry, EntryVersion
from characters.presenters.changes import Difference, fact_changes
from characters.presenters.facts import facts_of
from pbpsite.communities.models import Member
from pbpsite.rules.abilities import Ability
from pbpsite.rules.catalog.form import ability_fields, form_values, read_ability
from pbpsite.rules.catalog.wording import describe, doubts
from pbpsite.rules.inputs.fields import Fields, Flag, Values
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.system import AnySystem
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.forms.declared.submission import with_its_row
from pbpsite.web.forms.edits import same

UNSEEN = (
    "The entry has changed since you opened it, and is now {}. "
    "Your form holds those changes and yours: check it, then save again to approve it."
)


class EntryForm(DeclaredEditForm):
    def __init__(
        self,
        member: Member,
        data: QueryDict | None,
        original: CatalogEntry | EntryVersion | None,
        edited: CatalogEntry | None = None,
    ) -> None:
        """It opens with `original`, and saving it changes `edited` or else makes a new entry."""
        self.system = system = member.community.system
        self._status = edited.status if edited else ""
        self._approves = member.is_gm and edited is not None and not edited.is_approved
        super().__init__(
            entry_fields(system) if member.is_gm else ability_fields(system),
            data,
            entry_values(system, original) if original else {},
            saved=entry_values(system, edited) if edited else {},
            check=self._check_whole,
        )

    @cached_property
    def saved_values(self) -> Values:
        return super().saved_values | {"status": self._status}

    def objections(self) -> list[Problem]:
        """Nobody approves what they have not seen, or undoes a decision unawares."""
        unseen = self._approves and not same(self.opened_values, self.saved_values)
        return super().objections() + ([Problem((), UNSEEN.format(self._status))] if unseen else [])

    @property
    def ability(self) -> Ability:
        return self._read()

    @property
    def is_secret(self) -> bool:
        return bool(self.typed.get("secret"))

    @cached_property
    def plain_words(self) -> list[str]:
        """What the entry does or, while it is unfinished, what it lacks. It need not have a name yet."""
        try:
            ability = self._read(name="Entry")
        except Invalid as invalid:
            return [with_its_row(self.declared, problem) for problem in invalid.problems]
        return [*describe(self.system, ability), *doubts(self.system, ability)]

    def _read(self, **instead: str) -> Ability:
        typed = {key: self.typed[key] for key in ability_fields(self.system)}
        return read_ability(self.system, typed | instead)

    def _check_whole(self, values: Values) -> None:
        self._read()


class CatalogImportForm(UploadForm):
    file = forms.FileField(label="An exported catalog", widget=forms.FileInput({"accept": ".json"}))
    overwrite = forms.BooleanField(
        label="Replace entries, prices and loot tables that differ", required=False
    )


class NpcImportForm(UploadForm):
    file = forms.FileField(
        label="A CSV file",
        help_text="In your spreadsheet, save it as “CSV UTF-8”.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt"}),
    )


SECRET = Flag(
    "Keep it secret",
    help="Only GMs find it in the catalog. It shows on the sheet of anyone who is given it.",
    advanced=True,
)


@lru_cache(maxsize=64)
def entry_fields(system: AnySystem) -> Fields:
    """The ability's own, with the secret mark before their first section."""
    fields = ability_fields(system)
    return (
        {key: field for key, field in fields.items() if not field.section} | {"secret": SECRET} | dict(fields)
    )


def entry_values(system: AnySystem, entry: CatalogEntry | EntryVersion) -> Values:
    return form_values(system, entry.ability) | {"secret": entry.secret}


def entry_changes(system: AnySystem, before: Values, after: Values) -> list[Difference]:
    fields = entry_fields(system)
    return fact_changes(facts_of(fields, before), facts_of(fields, after))


def version_changes(
    system: AnySystem, before: CatalogEntry | EntryVersion, after: EntryVersion
) -> list[Difference]:
    return entry_changes(system, entry_values(system, before), entry_values(system, after))
