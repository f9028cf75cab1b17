"""Building a catalog entry, and bringing many in."""

from functools import cached_property

from django import forms
from django.http import QueryDict

from characters.forms import UploadForm
from characters.models import Entry
from pbpsite.communities.declared import DeclaredForm
from pbpsite.communities.declared.places import with_its_row
from pbpsite.communities.models import Member
from pbpsite.rules import systems
from pbpsite.rules.catalog.entries import Ability
from pbpsite.rules.catalog.form import ability_fields, form_values, read_ability
from pbpsite.rules.catalog.wording import describe
from pbpsite.rules.fields import Values
from pbpsite.rules.problems import Invalid


class EntryForm(DeclaredForm):
    secret = forms.BooleanField(
        label="Keep it secret",
        help_text="Only GMs find it in the catalog. It shows on the sheet of anyone who is given it.",
        required=False,
    )
    trailing = ("secret",)

    def __init__(self, member: Member, data: QueryDict | None, original: Entry | None = None) -> None:
        self.system = systems.system(member.community.system)
        initial = form_values(self.system, original.ability) | {"secret": original.secret} if original else {}
        super().__init__(ability_fields(self.system), data, initial, check=self._check_whole)
        if not member.is_gm:
            del self.fields["secret"]

    @property
    def ability(self) -> Ability:
        return read_ability(self.system, self.typed)

    @property
    def is_secret(self) -> bool:
        return bool(self.cleaned_data.get("secret"))

    @cached_property
    def plain_words(self) -> list[str]:
        """What the entry does or, while it is unfinished, what it lacks. It need not have a name yet."""
        try:
            return describe(self.system, read_ability(self.system, self.typed | {"name": "Entry"}))
        except Invalid as invalid:
            return [with_its_row(self.declared, problem) for problem in invalid.problems]

    def _check_whole(self, values: Values) -> None:
        read_ability(self.system, self.typed)


class CatalogImportForm(UploadForm):
    file = forms.FileField(label="An exported catalog", widget=forms.FileInput({"accept": ".json"}))
    overwrite = forms.BooleanField(label="Replace entries that have the same name", required=False)


class NpcImportForm(UploadForm):
    file = forms.FileField(label="A CSV file", widget=forms.FileInput({"accept": ".csv,.tsv,.txt"}))
