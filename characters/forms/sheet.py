"""Writing a sheet, and choosing its portrait."""

from collections.abc import Iterator

from django import forms
from django.http import QueryDict

from characters.editor import Editor
from pbpsite.appearance.forms import PictureField
from pbpsite.appearance.uploads import PORTRAIT
from pbpsite.rules.inputs.fields import Values, fold
from pbpsite.rules.problems import Problem
from pbpsite.web.forms.declared import DeclaredEditForm
from pbpsite.web.forms.declared.submission import with_its_row


class SheetForm(DeclaredEditForm):
    """Valid once each field is. The rules are insisted on only when the sheet is submitted."""

    def __init__(self, editor: Editor, data: QueryDict | None, initial: Values) -> None:
        super().__init__(editor.fields, data, initial, check=self._clashes, staff=editor.npc or editor.as_gm)
        self.editor = editor

    @property
    def outstanding(self) -> list[str]:
        problems = self.problems + self.editor.rule_problems(self.values)
        return [with_its_row(self.declared, problem) for problem in problems]

    def _clashes(self, values: Values) -> Iterator[Problem]:
        name = values["name"]
        if name != self.editor.saved.name and fold(name) in self.editor.taken_names():
            whose = "The bestiary already has an NPC" if self.editor.npc else "You already have a character"
            whose = "Its player already has a character" if self.editor.as_gm else whose
            yield Problem(("name",), f"{whose} called {name}.")


class PortraitForm(forms.Form):
    picture = PictureField(
        PORTRAIT,
        help_text="A JPEG, PNG, WebP or GIF of up to 10 MB. It is cut to a square, "
        "and what a camera noted in it, such as where it was taken, is left out.",
    )
