"""The forms of a character's life."""

from collections.abc import Iterator
from zlib import crc32

from django import forms
from django.http import QueryDict

from characters import kit, legality
from characters.editor import Editor
from characters.exchange import pasted
from characters.exchange.labels import Reading
from characters.exchange.sheet_file import read_sheet
from characters.levels import Step
from characters.models import Application, Character, Status
from characters.models.review import COMMENT_LENGTH
from pbpsite.communities.declared import DeclaredForm
from pbpsite.communities.declared.places import with_its_row
from pbpsite.communities.forms.communities import MOST_QUESTIONS
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Field, Text, Values, fold
from pbpsite.rules.problems import Invalid, Problem, Refusal

ANSWER = "answer_"
ANSWER_LENGTH = 5000
STORY_LENGTH = 100_000
TRIALS_OFFERED = 20
ERRORS_SHOWN = 50


class SheetForm(DeclaredForm):
    """Valid once each field is. The rules are insisted on only when the sheet is submitted."""

    def __init__(self, editor: Editor, data: QueryDict | None, initial: Values) -> None:
        super().__init__(editor.fields, data, initial, check=self._clashes, staff=editor.npc)
        self.editor = editor

    @property
    def outstanding(self) -> list[str]:
        problems = self.problems + self.editor.rule_problems(self.values)
        return [with_its_row(self.declared, problem) for problem in problems]

    def _clashes(self, values: Values) -> Iterator[Problem]:
        name = values["name"]
        if name != self.editor.saved.name and fold(name) in self.editor.taken_names():
            whose = "The bestiary already has an NPC" if self.editor.npc else "You already have a character"
            yield Problem(("name",), f"{whose} called {name}.")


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

    def reading(self, editor: Editor) -> Reading | None:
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


class ApplicationForm(DeclaredForm):
    def __init__(
        self, character: Character, step: Step, data: QueryDict | None, last: Application | None
    ) -> None:
        # Keyed by their wording, so that an answer never lands under a question that has since changed.
        self.questions = {_key(question): question for question in character.community.level_questions}
        fields: dict[str, Field] = {
            key: Text(question, ANSWER_LENGTH, multiline=True) for key, question in self.questions.items()
        }
        self.trials = {}
        if step.is_trial:
            fought = character.outings.against_npc_of(step.level - 1)[:TRIALS_OFFERED]
            self.trials = {str(outing.pk): outing for outing in fought}
            least = character.community.min_story_words
            fields["trial"] = Choice("The trial", {key: outing.title for key, outing in self.trials.items()})
            fields["story"] = Text(
                "The story", STORY_LENGTH, multiline=True, help=f"At least {least:,} words." if least else ""
            )
        elif not fields:
            fields["story"] = Text(
                "Anything the GMs should know", ANSWER_LENGTH, multiline=True, optional=True
            )
        earlier = {_key(question): answer for question, answer in last.answers} if last else {}
        super().__init__(
            fields, data, earlier | {"story": last.story if last else ""}, check=self._same_level
        )
        self.level = str(step.level)

    @property
    def stray_answers(self) -> list[str]:
        """To questions that were reworded or dropped while the form was open."""
        keys = [key for key in self.data if key.startswith(ANSWER) and key not in self.questions]
        return [self.data[key][:ANSWER_LENGTH] for key in keys[:MOST_QUESTIONS] if self.data[key]]

    def _same_level(self, values: Values) -> None:
        if self.data.get("level", self.level) != self.level:
            raise Refusal(
                f"That form was for another level. Check it before you apply for level {self.level}."
            )

    @property
    def answers(self) -> list[list[str]]:
        return [[question, self.values[key]] for key, question in self.questions.items()]


class DecisionForm(DeclaredForm):
    """A GM's answer to a sheet, an application or a proposal."""

    def __init__(self, data: QueryDict | None) -> None:
        comment = Text(
            "Comment", COMMENT_LENGTH, multiline=True, optional=True, help="Needed if you return it."
        )
        super().__init__({"comment": comment}, data, check=self._explained)
        self.status = Status.APPROVED if data and "approve" in data else Status.RETURNED

    def _explained(self, values: Values) -> None:
        if self.status == Status.RETURNED and not values["comment"]:
            raise Invalid.because("Say what should change, so that it can be put right.", "comment")


def staff_form(character: Character, data: QueryDict | None) -> DeclaredForm:
    declared = fields_of(character.system.Sheet)
    fields = {key: declared[key] for key in legality.staff_keys(character.system)}
    reason = Text("Reason", 200, optional=True, help="Shown in the sheet's history.")
    return DeclaredForm(fields | {"reason": reason}, data, character.current.sheet, staff=True)


def gift_form(character: Character, data: QueryDict | None) -> DeclaredForm:
    menu = kit.menu(character.system, character.community.catalog.approved())
    return DeclaredForm({"entry": menu, "quantity": kit.QUANTITY}, data)


def _key(question: str) -> str:
    return f"{ANSWER}{crc32(question.encode())}"
