"""Applying for a level."""

from zlib import crc32

from django.http import QueryDict

from characters.levels import LevelStep
from characters.models import Application, Character
from characters.services.applications import shortest_story
from pbpsite.communities.forms import MOST_QUESTIONS
from pbpsite.rules.inputs.fields import Choice, Field, Text, Values
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.declared import DeclaredForm

ANSWER = "answer_"
ANSWER_LENGTH = 5000
STORY_LENGTH = 100_000
TRIALS_OFFERED = 20


class ApplicationForm(DeclaredForm):
    def __init__(
        self, character: Character, step: LevelStep, data: QueryDict | None, last: Application | None
    ) -> None:
        # Keyed by their wording, so that an answer never lands under a question that has since changed.
        self.questions = {_key(question): question for question in character.community.level_questions}
        fields: dict[str, Field] = {
            key: Text(question, ANSWER_LENGTH, multiline=True) for key, question in self.questions.items()
        }
        self.trials = {}
        if step.is_trial:
            fought = character.participations.trials_for(step.level)[:TRIALS_OFFERED]
            self.trials = {str(participation.pk): participation for participation in fought}
            least = shortest_story(character)
            fields["trial"] = Choice(
                "The trial", {key: participation.title for key, participation in self.trials.items()}
            )
            fields["story"] = Text(
                "The story", STORY_LENGTH, multiline=True, help=f"At least {least:,} words."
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


def _key(question: str) -> str:
    return f"{ANSWER}{crc32(question.encode())}"
