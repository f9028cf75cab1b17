"""The HTML of single fields. A room shows dozens of forms, so these skip the template engine."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.safestring import SafeString

from pbpsite.rules.inputs.fields import Choice, Field, Flag, Number, Several, Text
from pbpsite.web.forms.declared.markup import NOTHING, fill, fill_each
from pbpsite.web.forms.declared.typed import in_words, listed, typed

MOST_PILLS = 6


@dataclass(frozen=True)
class OptionGroup:
    label: str
    keys: Collection[str]
    css_class: str = ""


@dataclass(frozen=True, eq=False)
class GroupedChoice(Choice):
    """If it has groups, it is drawn as a menu with a heading for each."""

    groups: Sequence[OptionGroup] = ()


@dataclass(slots=True)
class Control:
    """One declared field at its place in one form."""

    field: Field
    name: str
    id: str
    value: Any
    errors: list[str]
    hints: list[str]

    @property
    def described(self) -> SafeString:
        if not (self.errors or self.hints):
            return NOTHING
        return fill(' aria-describedby="{}_notes"', self.id)

    @property
    def invalid(self) -> SafeString:
        return SafeString(' aria-invalid="true"' if self.errors else "")

    @property
    def attributes(self) -> SafeString:
        return fill('name="{}" id="{}"{}{}', self.name, self.id, self.described, self.invalid)

    @property
    def notes(self) -> SafeString:
        if not (self.errors or self.hints):
            return NOTHING
        errors = fill('<ul class="errors">{}</ul>', fill_each("<li>{}</li>", zip(self.errors)))
        hints = fill_each('<p class="help">{}</p>', zip(self.hints))
        return fill('<div id="{}_notes">{}{}</div>', self.id, errors if self.errors else "", hints)


def draw(control: Control, may_settle: bool) -> SafeString:
    """`may_settle` is false where even the only option must be left for the user to take."""
    match field := control.field:
        case Flag():
            return _tick_box(control)
        case Choice():
            return _choice(control, field, may_settle)
        case Number():
            return _labelled(control, _number_box(control, field))
        case Text(multiline=True):
            # A browser drops a line break that directly follows the opening tag.
            box = fill('<textarea {} rows="4">\n{}</textarea>', control.attributes, control.value)
            return _labelled(control, box)
    return _labelled(control, fill('<input type="text" {} value="{}">', control.attributes, control.value))


def hints_for(field: Field) -> list[str]:
    """Its help, and why each missing option cannot be chosen."""
    barred = dict.fromkeys(field.barred.values()) if isinstance(field, Choice) else ()
    return [hint for hint in (field.help, *barred) if hint]


def is_menu(field: Field) -> bool:
    if isinstance(field, GroupedChoice) and field.groups:
        return True
    return isinstance(field, Choice) and _picks_one(field) and len(field.options) > MOST_PILLS


def detailed(field: Choice, key: str) -> SafeString:
    return fill("<b>{}</b> <small>{}</small>", field.options[key], field.details.get(key, ""))


def locked(control: Control) -> SafeString:
    """A field that only staff may change, as the others see it."""
    return _settled(control, fill("{} <small>(set by a GM)</small>", in_words(control.field, control.value)))


def bare_menu(control: Control, field: Choice, label: str) -> SafeString:
    """For a line of menus, where only a screen reader needs the labels."""
    named = fill('<label class="visually-hidden" for="{}">{}</label>', control.id, label)
    return named + _select(control, field)


def _labelled(control: Control, widget: SafeString) -> SafeString:
    return fill(
        '<div class="field"><label for="{}">{}</label>{}{}</div>',
        control.id,
        control.field.label,
        widget,
        control.notes,
    )


def _grouped(control: Control, layout: str, widgets: SafeString) -> SafeString:
    return fill(
        '<fieldset class="field" id="{}"{}><legend>{}</legend>{}<div class="{}">{}</div></fieldset>',
        control.id,
        control.described,
        control.field.label,
        control.notes,  # above the options, which can fill a phone's screen
        layout,
        widgets,
    )


def _settled(control: Control, shown: SafeString) -> SafeString:
    return fill(
        '<div class="field"><p class="settled"><b>{}:</b> {}</p>{}</div>',
        control.field.label,
        shown,
        control.notes,
    )


def _tick_box(control: Control) -> SafeString:
    return fill(
        '<div class="field"><label class="check"><input type="checkbox" {}{}> {}</label>{}</div>',
        control.attributes,
        " checked" if control.value else "",
        control.field.label,
        control.notes,
    )


def _number_box(control: Control, field: Number) -> SafeString:
    """A text box: a number box would throw away what it cannot read, where we can say what is wrong."""
    # A phone's number pad has no minus sign and no letters.
    needs_keyboard = field.least < 0 or (field.optional and field.default is not None)
    keys = "text" if needs_keyboard else "decimal" if field.fractional else "numeric"
    when_blank = field.blank_word if field.optional else ""
    return fill(
        '<input type="text" class="number" inputmode="{}" autocomplete="off" {} value="{}" placeholder="{}">',
        keys,
        control.attributes,
        "" if field.default == 0 and control.value == "0" else control.value,  # or typing 5 gives 05 or 50
        when_blank if field.default is None else typed(field, field.default),
    )


def _picks_one(field: Choice) -> bool:
    return not isinstance(field, Several) or field.most == 1


def _choice(control: Control, field: Choice, may_settle: bool) -> SafeString:
    picked, options, may_skip = _picked(control), _options(control, field), _may_skip(field)
    if not options:
        return _settled(control, SafeString("nothing to choose from"))
    if len(options) == 1 and may_settle and not may_skip:
        [(key, label)] = options.items()
        return _settled(
            control, fill('{}<input type="hidden" name="{}" value="{}">', label, control.name, key)
        )
    if isinstance(field, Several) and not _picks_one(field):
        if field.ordered and len(options) > 1:
            return _grouped(control, "slots", _slots(control, options, picked, field.most or len(options)))
        return _grouped(control, "options", _pills(control, field, options, picked))
    if is_menu(field):
        return _labelled(control, _select(control, field))
    if may_skip:
        options, picked = {"": field.blank_label, **options}, picked or [""]
    return _grouped(control, "options", _pills(control, field, options, picked))


def _picked(control: Control) -> list[str]:
    return [key for key in listed(control.value) if key]


def _options(control: Control, field: Choice) -> dict[str, str]:
    options = {str(key): label for key, label in field.options.items()}
    # What is no longer on offer stays in sight, or saving would change it without a word.
    gone = (key for key in _picked(control)[:MOST_PILLS] if key not in {*options, *field.barred})
    return options | {key: f"{key} (not available)" for key in gone}


def _may_skip(field: Choice) -> bool:
    return field.least == 0 if isinstance(field, Several) else field.optional and field.default is None


def _select(control: Control, field: Choice) -> SafeString:
    picked, options = _picked(control), _options(control, field)
    if _may_skip(field):
        options = {"": field.blank_label, **options}
    elif not options.keys() & picked:
        options = {"": "Choose…", **options}
    groups = NOTHING
    for group in field.groups if isinstance(field, GroupedChoice) else ():
        members = _menu({key: options.pop(key) for key in group.keys}, picked)
        groups += fill('<optgroup label="{}" class="{}">{}</optgroup>', group.label, group.css_class, members)
    return fill("<select {}>{}{}</select>", control.attributes, _menu(options, picked), groups)


def _pills(control: Control, field: Choice, options: Mapping[str, str], picked: list[str]) -> SafeString:
    kind = "radio" if _picks_one(field) else "checkbox"
    labels = {key: detailed(field, key) if key in field.details else label for key, label in options.items()}
    return fill_each(
        '<label class="option"><input type="{}" name="{}" value="{}"{}{}> <span>{}</span></label>',
        (
            (kind, control.name, key, " checked" if key in picked else "", control.invalid, label)
            for key, label in labels.items()
        ),
    )


def _menu(options: Mapping[str, str], picked: list[str]) -> SafeString:
    return fill_each(
        '<option value="{}"{}>{}</option>',
        ((key, " selected" if key in picked else "", label) for key, label in options.items()),
    )


def _slots(control: Control, options: Mapping[str, str], picked: list[str], most: int) -> SafeString:
    """One menu for each place in the order. The stylesheet shows only the next empty one."""
    choices = {"": "Choose…", **options}
    return fill_each(
        '<label><span>{}</span> <select name="{}"{}>{}</select></label>',
        (
            (ordinal(place + 1), control.name, control.invalid, _menu(choices, picked[place : place + 1]))
            for place in range(min(most, len(options)))
        ),
    )
