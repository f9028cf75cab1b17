"""Draws each formula of a declared form with its reading underneath."""

from collections.abc import Iterator

from django import forms

from pbpsite.rules.rulesets.format.fields import FormulaText, Key, Sentence
from pbpsite.rulesets.builder.draft.formulas import FormulaHelp
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.declared.controls import Control, FormPart
from pbpsite.web.forms.declared.layout import Parts

AS_TYPED = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}


class FormulaBoxes(DeclaredForm):
    help: FormulaHelp

    def declared_parts(self) -> Parts:
        parts = super().declared_parts()
        for control in _controls(parts):
            if isinstance(control.declared, FormulaText | Sentence):
                self._as_formula_box(control)
            elif isinstance(control.declared, Key) and control.name != "key":
                control.drawn_by(forms.HiddenInput())
            elif control.name == "cells":
                control.drawn_by(forms.Textarea({"rows": 8, "wrap": "off", **AS_TYPED}))
        return parts

    def help_for(self, name: str) -> FormulaHelp:
        return self.help

    def box(self, name: str) -> Control | None:
        boxes = (each for each in _controls(self.declared_parts()) if hasattr(each, "reading"))
        return next((each for each in boxes if each.name == name), None)

    def _as_formula_box(self, control: Control) -> None:
        words = isinstance(control.declared, Sentence)
        attributes = {"data-formula": "words"} if words else {"data-formula": "sums", **AS_TYPED}
        control.drawn_by(forms.TextInput(attributes)).template = "builder/formula.html"
        vars(control)["reading"] = self.help_for(control.name).reading(control.declared, control.typed)


def _controls(parts: Parts) -> Iterator[Control]:
    for part in parts:
        yield from _controls(vars(part).get("parts", [])) if isinstance(part, FormPart) else [part]
