"""Forms that take a file or a paste."""

from django import forms

from characters.editor import Editor
from characters.exchange import pasted
from characters.exchange.labels import ParsedSheet
from characters.exchange.sheet_file import read_sheet
from pbpsite.rules.problems import Invalid, Refusal

ERRORS_SHOWN = 50


class UploadForm(forms.Form):
    file = forms.FileField()

    def refuse(self, refusal: Refusal, field: str = "file") -> None:
        reasons = refusal.problems if isinstance(refusal, Invalid) else [refusal]
        for reason in reasons[:ERRORS_SHOWN]:
            self.add_error(field, str(reason))
        if (more := len(reasons) - ERRORS_SHOWN) > 0:
            self.add_error(field, f"There are {more:,} more problems.")


class SheetImportForm(UploadForm):
    pasted = forms.CharField(
        label="Paste a sheet from your forum",
        help_text="One “Label: value” a line, in any order. BBCode and Markdown are fine.",
        required=False,
        max_length=pasted.LONGEST,
        widget=forms.Textarea({"rows": 6}),
    )
    file = forms.FileField(
        label="Or choose an exported sheet", required=False, widget=forms.FileInput({"accept": ".json"})
    )
    field_order = ["pasted", "file"]

    def reading(self, editor: Editor) -> ParsedSheet | None:
        if not self.is_valid():
            return None
        text, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        try:
            if bool(text) == bool(file):
                raise Invalid.because("Either paste a sheet or choose a file.")
            return read_sheet(editor, file.read()) if file else pasted.read_pasted(editor, text)
        except Invalid as invalid:
            self.refuse(invalid, "file" if file else "pasted")
            return None
