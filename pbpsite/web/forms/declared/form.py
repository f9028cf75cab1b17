"""A Django form made from declared fields, which alone decide what is valid."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from pbpsite.rules.inputs.fields import Fields, Values, clean_each
from pbpsite.rules.problems import Invalid, Problem, Refusal
from pbpsite.web.forms.declared.layout import FormLayout, Parts
from pbpsite.web.forms.declared.submission import PREVIEW, Submission
from pbpsite.web.forms.declared.typed import typed_values

Check = Callable[[Values], Iterable[Problem] | None]


class DeclaredForm(forms.Form):
    """Use it as it is, or subclass it to put ordinary Django fields beside the declared ones.

    `check` is given the values once each is fine in itself, and returns or raises what else is wrong.
    Unless `staff` is set, staff-only fields keep their `initial` values whatever is sent.
    """

    trailing: tuple[str, ...] = ()  # ordinary fields drawn after the declared ones
    portraits: Mapping[str, str] = {}  # an option with one of these keys is drawn with its portrait

    def __init__(
        self,
        fields: Fields,
        data: Mapping[str, Any] | None = None,
        initial: Mapping[str, Any] | None = None,
        *,
        check: Check | None = None,
        staff: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(data, initial=dict(initial or {}), **options)
        self.declared = fields
        self.staff = staff
        self._check = check
        self._submission = None if data is None else Submission(data, staff)
        self._placed: list[Problem] = []
        self.reshaping = self._submission is not None and self._submission.reshaping
        self.previewing = data is not None and PREVIEW in data

    @cached_property
    def typed(self) -> Values:
        """What the declared fields hold, right or wrong."""
        return self.read(typed_values(self.declared, self.initial))

    def read(self, stored: Values) -> Values:
        if self._submission is None:
            return stored
        return self._submission.read_all(self.declared, self.prefix or "", stored)

    @property
    def values(self) -> Values:
        """The declared values that are fine in themselves: all of them, if the form is valid."""
        return self._outcome[0]

    @property
    def problems(self) -> list[Problem]:
        """What is wrong with the declared values as they stand, sent or not."""
        return self._outcome[1]

    @cached_property
    def _outcome(self) -> tuple[Values, list[Problem]]:
        values, problems = clean_each(self.declared, self.typed)
        problems += self.objections()
        if self._check and not problems:
            try:
                problems = list(self._check(values) or ())
            except Refusal as refusal:
                problems = _problems_in(refusal)
        return values, problems

    def objections(self) -> list[Problem]:
        """What a subclass finds wrong, even while other fields are wrong too."""
        return []

    @property
    def has_field_errors(self) -> bool:
        return bool(self.errors.keys() - {NON_FIELD_ERRORS})

    def is_valid(self) -> bool:
        """Adding a row or asking for a preview is never a request to save."""
        return not (self.reshaping or self.previewing) and super().is_valid()

    def full_clean(self) -> None:
        super().full_clean()
        if self.reshaping:
            self.errors.clear()  # the form is not finished, so nothing in it is wrong yet
        elif self.is_bound:
            self.add_problems(self.problems)

    def add_problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            key = str(problem.path[0]) if problem.path else None
            if key in self.declared:
                name = "-".join(map(str, problem.path))
                self.errors.setdefault(name, self.error_class()).append(problem.message)
                self._placed.append(problem)
            else:
                self.add_error(key if key in self.fields else None, problem.message)

    def refuse(self, refusal: Refusal) -> None:
        """Shows why the rules or a service turned down a form that was valid in itself."""
        self.add_problems(_problems_in(refusal))

    def declared_parts(self) -> Parts:
        """What crispy's `uni_form.html` draws after the ordinary fields."""
        values = self.typed
        problems = self._placed if self.is_bound and self.errors else []
        focus = self._submission.focus if self._submission else None
        return FormLayout(self, problems, self.staff, focus).arrange(self.declared, values)


def _problems_in(refusal: Refusal) -> list[Problem]:
    return refusal.problems if isinstance(refusal, Invalid) else [Problem((), str(refusal))]
