"""The form that previews an import, and then makes it."""

from typing import IO, Any

from bs4 import UnicodeDammit
from django import forms
from django.http import QueryDict

from characters.models import profiles
from characters.moving_in.reading import DIVIDER, BatchReader, ImportedSheet, LabelUse, UnknownLabel
from pbpsite.communities.models import Member
from pbpsite.rules.numbers import count
from pbpsite.rules.problems import Invalid
from pbpsite.web.text import clipped, plain_newlines

LONGEST = 300_000  # characters in each box
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods, and .xls, begin
USES = {
    LabelUse.FIELD: "A new profile field",
    LabelUse.OTHER: "Keep in Other details",
    LabelUse.NONE: "Leave out",
}


class SourceForm(forms.Form):
    """A file's text moves into the box for rows, where it can be put right and sent again."""

    file = forms.FileField(
        label="A spreadsheet, saved as CSV",
        help_text="One character a row, under a header with Name and, if you like, Player.",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt"}),
    )
    rows = forms.CharField(
        label="Or its cells, copied and pasted",
        required=False,
        strip=False,
        max_length=LONGEST,
        widget=forms.Textarea({"rows": 5, "wrap": "off"}),
    )
    sheets = forms.CharField(
        label="Or sheets from your forum, one after another",
        help_text=f"Each starts at its Name line, or put {DIVIDER} on a line between them. "
        "A sheet with the same name as a row adds to it.",
        required=False,
        max_length=LONGEST,
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(self, gm: Member, data: QueryDict | None, files: Any) -> None:
        super().__init__(data and data.copy(), files or None)
        self.gm, self.offers, self.encoding = gm, dict[str, UnknownLabel](), "utf-8"

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if file := cleaned.get("file"):
            cleaned["rows"] = self.data["rows"] = self._text_of(file)  # type: ignore[index]
        if self.errors:
            return cleaned
        if not (cleaned["rows"].strip() or cleaned["sheets"]):
            raise forms.ValidationError("Choose a file, or paste some rows or sheets.")
        self.reader = BatchReader(self.gm, plain_newlines(cleaned["rows"]), cleaned["sheets"])
        try:
            self.offers = self.reader.offers()
        except Invalid as invalid:
            raise forms.ValidationError([str(problem) for problem in invalid.problems]) from invalid
        return cleaned

    def _text_of(self, file: IO[bytes]) -> str:
        data = file.read(4 * LONGEST + 1)
        if data.startswith(WORKBOOKS):
            raise forms.ValidationError(
                {"file": "Save the workbook as CSV, or copy its cells into the box below."}
            )
        decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
        text, self.encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
        if "\0" in text or not text:
            raise forms.ValidationError({"file": "That is not a CSV file."})
        if len(text) > LONGEST or file.read(1):
            raise forms.ValidationError(
                {"file": f"A file can hold {LONGEST:,} characters. Import it in parts."}
            )
        return text


class AnywayForm(forms.Form):
    anyway = forms.BooleanField(
        label="Import them anyway. What cannot be used is kept in Other details, "
        "and a sheet that breaks the rules must be put right before it fights.",
        required=False,
    )


class ChoicesForm(forms.Form):
    """What becomes of each label that no field has."""

    def __init__(self, source: SourceForm) -> None:
        self.source, defined = source, profiles.defined(source.gm.community)
        room = profiles.MOST_FIELDS - len(defined) if source.gm.is_owner else 0
        uses = {use.value: label for use, label in USES.items() if room or use != LabelUse.FIELD}
        sent, fields = {}, {}
        for key, offer in source.offers.items():
            use = source.data.get(f"use-{key}", offer.likely_use)
            use = use if use in uses and (room > 0 or use != LabelUse.FIELD) else LabelUse.OTHER
            sent[f"use-{key}"], room = use, room - (use == LabelUse.FIELD)
            about = f"{count(len(offer.texts), 'time')}, such as “{clipped(offer.texts[0], 50)}”."
            about += f" If it means {offer.resembles}, correct it above." if offer.resembles else ""
            fields[f"use-{key}"] = forms.ChoiceField(
                label=offer.label, choices=list(uses.items()), help_text=about
            )
        super().__init__(sent)
        self.fields.update(fields)
        self.uses = {key: LabelUse(sent[f"use-{key}"]) for key in source.offers}
        self.new_fields = [offer for key, offer in source.offers.items() if self.uses[key] == LabelUse.FIELD]

    def newcomers(self) -> list[ImportedSheet]:
        return self.source.reader.newcomers(self.new_fields, self.uses)
