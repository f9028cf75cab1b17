"""The Django field and widget that draw one declared field."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal

from pbpsite.rules.inputs.fields import Choice, Field, Flag, Number, Options, Several, Text
from pbpsite.web.forms.declared.typed import in_words, listed, typed
from pbpsite.web.forms.fields import LongSelect

MOST_PILLS = 6
LONGEST_MENU_IN_A_ROW = 50
UNCHOSEN = {"": "Choose…"}


@dataclass(frozen=True)
class OptionGroup:
    label: str
    keys: Collection[str]
    css_class: str = ""


@dataclass(frozen=True, eq=False)
class GroupedChoice(Choice):
    """If it has groups, it is drawn as a menu with a heading for each."""

    groups: Sequence[OptionGroup] = ()
    former: Options = dataclasses.field(default_factory=dict)  # the names of what is no longer on offer

    def narrowed_to(self, picked: str) -> "GroupedChoice":
        """For a row that has its option already. A long menu in each of many rows would fill megabytes."""
        if len(self.options) <= LONGEST_MENU_IN_A_ROW or not picked:
            return self
        options = {picked: self.options[picked]} if picked in self.options else {}
        groups = [dataclasses.replace(group, keys=options.keys() & group.keys) for group in self.groups]
        return dataclasses.replace(self, options=options, groups=groups)


@dataclass(frozen=True)
class Detailed:
    """An option's label, with more about it."""

    label: str
    detail: str


class FormPart:
    """Something that a template in `pbp/` draws. It sees the part as `part`."""

    def __init__(self, template: str, **context: Any) -> None:
        self.template = f"pbp/declared/{template}.html"
        vars(self).update(context)


class Control(forms.BoundField):
    """A declared field at its place in a form. The Django field only draws: the declared one checks."""

    template = "pbp/field.html"

    def __init__(
        self, form: forms.BaseForm, declared: Field, name: str, html_id: str, typed: Any, problems: list[str]
    ) -> None:
        self.declared, self.id, self.typed, self.problems = declared, html_id, typed, problems
        field = forms.Field(label=declared.label, help_text="\n".join(hints_for(declared)), required=False)
        super().__init__(form, field, name)
        self.html_name = name  # which has the form's prefix already

    @property
    def auto_id(self) -> str:
        return self.id

    @property
    def errors(self) -> Any:
        return self.problems

    def value(self) -> Any:
        return self.typed

    def drawn_by(self, widget: forms.Widget) -> "Control":
        self.field.widget = widget
        return self


def with_widget(control: Control, may_settle: bool) -> Control | FormPart:
    """`may_settle` is false where even the only option must be left for the user to take."""
    match field := control.declared:
        case Flag():
            return control.drawn_by(forms.CheckboxInput())
        case Choice():
            return _choice(control, field, may_settle)
        case Number():
            return _number_box(control, field)
        case Text(multiline=True):
            return control.drawn_by(forms.Textarea({"rows": 4}))
    return control.drawn_by(forms.TextInput())


def hints_for(field: Field) -> list[str]:
    """Its help, and why each missing option cannot be chosen."""
    barred = dict.fromkeys(field.barred.values()) if isinstance(field, Choice) else ()
    return [hint for hint in (field.help, *barred) if hint]


def is_menu(field: Field) -> bool:
    if isinstance(field, GroupedChoice) and field.groups:
        return True
    return isinstance(field, Choice) and _picks_one(field) and len(field.options) > MOST_PILLS


def has_buttons(field: Choice) -> bool:
    """Whether each option is drawn as a button, where its details show."""
    in_slots = isinstance(field, Several) and field.ordered and not _picks_one(field)
    return len(field.options) > 1 and not (in_slots or is_menu(field))


def locked(control: Control) -> FormPart:
    """A field that only staff may change, as the others see it."""
    return FormPart("settled", control=control, text=in_words(control.declared, control.typed), locked=True)


def menu(control: Control, field: Choice) -> Control:
    options = _options(control, field)
    if _may_skip(field):
        options = {"": field.blank_label, **options}
    elif not options.keys() & _picked(control):
        options = UNCHOSEN | options
    groups: list[Any] = [
        (group, [(key, options.pop(key)) for key in group.keys])
        for group in (field.groups if isinstance(field, GroupedChoice) else ())
    ]
    return control.drawn_by(LongSelect(choices=[*options.items(), *groups]))


def _number_box(control: Control, field: Number) -> Control:
    """A text box: a number box would throw away what it cannot read, where we can say what is wrong."""
    # A phone's number pad has no minus sign and no letters.
    needs_keyboard = field.least < 0 or (field.optional and field.default is not None)
    when_blank = field.blank_word if field.optional else ""
    if field.default == 0 and control.typed == "0":
        control.typed = ""  # or typing 5 gives 05 or 50
    attributes = {
        "class": "number",
        "inputmode": "text" if needs_keyboard else "decimal" if field.fractional else "numeric",
        "autocomplete": "off",
        "placeholder": when_blank if field.default is None else typed(field, field.default),
    }
    return control.drawn_by(forms.TextInput(attributes))


def _choice(control: Control, field: Choice, may_settle: bool) -> Control | FormPart:
    options, may_skip = _options(control, field), _may_skip(field)
    if not options:
        return FormPart("settled", control=control, text="nothing to choose from")
    if len(options) == 1 and may_settle and not may_skip:
        [(control.typed, label)] = options.items()
        return FormPart("settled", control=control.drawn_by(forms.HiddenInput()), text=label)
    if isinstance(field, Several) and not _picks_one(field):
        if field.ordered and len(options) > 1:
            return _slots(control, options, field.most or len(options))
        return control.drawn_by(forms.CheckboxSelectMultiple(choices=_pills(field, options)))
    if is_menu(field):
        return menu(control, field)
    if may_skip:
        options, control.typed = {"": field.blank_label, **options}, _picked(control) or [""]
    return control.drawn_by(forms.RadioSelect(choices=_pills(field, options)))


def _picks_one(field: Choice) -> bool:
    return not isinstance(field, Several) or field.most == 1


def _may_skip(field: Choice) -> bool:
    return field.least == 0 if isinstance(field, Several) else field.optional and field.default is None


def _picked(control: Control) -> list[str]:
    return [key for key in listed(control.typed) if key]


def _options(control: Control, field: Choice) -> dict[str, str]:
    options = {str(key): label for key, label in field.options.items()}
    # What is no longer on offer stays in sight, or saving would change it without a word.
    gone = (key for key in _picked(control)[:MOST_PILLS] if key not in options and key not in field.barred)
    names = {
        key: field.former.get(key, "An entry") if isinstance(field, GroupedChoice) else key for key in gone
    }
    return options | {key: f"{name} (not available)" for key, name in names.items()}


def _pills(field: Choice, options: Mapping[str, str]) -> list[tuple[str, Any]]:
    return [
        (key, Detailed(label, field.details[key]) if field.details.get(key) else label)
        for key, label in options.items()
    ]


def _slots(control: Control, options: dict[str, str], most: int) -> FormPart:
    """One menu for each place in the order. The stylesheet shows only the next empty one."""
    picked, widget, slots = _picked(control), LongSelect(choices=list((UNCHOSEN | options).items())), []
    for place in range(min(most, len(options))):
        slot = Control(
            control.form,
            Field(str(ordinal(place + 1))),
            control.name,
            "",
            picked[place : place + 1],
            control.problems,
        )
        slots.append(slot.drawn_by(widget))
    return FormPart("slots", control=control, slots=slots)
