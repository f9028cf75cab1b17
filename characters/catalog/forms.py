"""Building a catalog entry, and bringing many in."""

from functools import cached_property

from django import forms
from django.http import QueryDict

from characters.catalog.fields import entry_changes, entry_fields, entry_values
from characters.forms.uploads import UploadForm
from characters.models import CatalogEntry, EntryVersion
from characters.presenters.changes import Change
from pbpsite.communities.models import Member
from pbpsite.rules import systems
from pbpsite.rules.abilities import Ability
from pbpsite.rules.catalog.form import ability_fields, form_values, read_ability
from pbpsite.rules.catalog.wording import describe, doubts
from pbpsite.rules.inputs.fields import Values
from pbpsite.rules.problems import Invalid
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.declared.places import with_its_row


class EntryForm(DeclaredForm):
    def __init__(
        self, member: Member, data: QueryDict | None, original: CatalogEntry | EntryVersion | None
    ) -> None:
        self.system = system = systems.system(member.community.system)
        fields = entry_fields(system) if member.is_gm else ability_fields(system)
        super().__init__(
            fields, data, entry_values(system, original) if original else {}, check=self._check_whole
        )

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

    def changes_to(self, entry: CatalogEntry) -> list[Change]:
        """What saving this form would do to it."""
        held = form_values(self.system, self.ability) | {"secret": self.is_secret}
        return entry_changes(self.system, entry_values(self.system, entry), held)

    def _read(self, **instead: str) -> Ability:
        typed = {key: self.typed[key] for key in ability_fields(self.system)}
        return read_ability(self.system, typed | instead)

    def _check_whole(self, values: Values) -> None:
        self._read()


class CatalogImportForm(UploadForm):
    file = forms.FileField(label="An exported catalog", widget=forms.FileInput({"accept": ".json"}))
    overwrite = forms.BooleanField(label="Replace entries that have the same name", required=False)


class NpcImportForm(UploadForm):
    file = forms.FileField(
        label="A CSV file",
        help_text="In your spreadsheet, save it as “CSV UTF-8”.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt"}),
    )
