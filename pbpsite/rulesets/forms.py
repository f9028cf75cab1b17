"""Bringing in a rule-set file, and an owner's own words for a built-in rulebook."""

from typing import Any

from django import forms
from django.http import QueryDict

from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.web.forms.declared import DeclaredEditForm

FAULTS_SHOWN = 100
MOST_BYTES = 4 * files.MOST_CHARACTERS  # UTF-8 at its longest


class ImportForm(forms.Form):
    """Gives a `system`, or every fault of the file with its place."""

    pasted = forms.CharField(
        label="Paste a rule set",
        required=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off"}),
        help_text=f"The text of a rule-set file, up to {files.MOST_CHARACTERS:,} characters.",
    )
    file = forms.FileField(
        label="Or choose its file", required=False, widget=forms.FileInput({"accept": ".toml,.txt"})
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        pasted, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        if bool(pasted) == bool(file):
            raise forms.ValidationError("Either paste a rule set or choose a file.")
        data: Any = None
        try:
            data = files.data_in(pasted or _text_of(file.read(MOST_BYTES + 1)))
            return {"system": library.from_data(data)}
        except Invalid as invalid:
            faults = faults_in_words(invalid, data)
        raise forms.ValidationError({"file" if file else "pasted": faults})


def faults_in_words(invalid: Invalid, data: Any) -> list[str]:
    faults = [files.in_words(problem, data) for problem in invalid.problems[:FAULTS_SHOWN]]
    more = len(invalid.problems) - FAULTS_SHOWN
    return [*faults, f"There are {more:,} more faults."] if more > 0 else faults


def _text_of(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise Invalid.because(files.TOO_LONG)
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        raise Invalid.because("The file is not UTF-8 text. Save it as that, and try again.") from error


class KeepForm(forms.Form):
    keep = forms.BooleanField(
        label="Keep our own fields, pools, conditions, checks and paragraphs as well",
        required=False,
    )


class OwnWordsForm(DeclaredEditForm):
    def __init__(self, data: QueryDict | None, passages: list[dict[str, str]]) -> None:
        super().__init__({"words": fields_of(RuleSet)["words"]}, data, {"words": passages})
