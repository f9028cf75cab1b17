"""Declared inputs. Sheets, settings, actions and catalog entries all describe their fields with these.

Forms, importers, the API and the legality check share `clean`, so each limit is written once.
Values may come as typed text or as JSON, and go out as plain nested values.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any

from pbpsite.rules.numbers import Exact, count
from pbpsite.rules.problems import Invalid, Problem

Options = Mapping[str, str]
Values = dict[str, Any]

_NUMBER = re.compile(r"[+-]?(\d{1,12}(\.\d{0,6})?|\.\d{1,6}|\d{1,12}/[1-9]\d{0,11})", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, .]\d{3}){1,3}", re.ASCII)
_DASHES = str.maketrans("−–—‐", "----")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_YES, _NO = {"true", "yes", "on", "y", "1"}, {"false", "no", "off", "n", "0"}


def fold(text: object) -> str:
    """The form in which names are compared: letter case and spacing make no difference."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).replace("_", " ").casefold().split())


def options(names: Sequence[str] | Mapping[str, Any]) -> dict[str, str]:
    """Options that are their own labels."""
    return {name: name for name in names}


@dataclass(frozen=True, eq=False)
class Field:
    label: str
    _: KW_ONLY
    help: str = ""
    default: Any = None
    suggested: Any = None  # what a new form holds, where a value left out should mean something else
    optional: bool = False  # blank gives None
    section: str = ""  # a heading that neighbouring fields share
    advanced: bool = False  # folded away until wanted
    staff: bool = False  # on a sheet: only a GM changes it
    per_battle: bool = False  # in settings: chosen for each battle, not by the community
    aliases: tuple[str, ...] = ()  # other labels that it has in pasted sheets

    def clean(self, raw: Any) -> Any:
        if raw is None or (isinstance(raw, str) and not raw.strip()):
            raw = self.default
        return self.blank() if raw is None else self.read(raw)

    def blank(self) -> Any:
        if not self.optional:
            raise Invalid.because(f"{self.label} is needed.")

    def read(self, raw: Any) -> Any:
        raise NotImplementedError


Fields = Mapping[str, Field]


@dataclass(frozen=True, eq=False)
class Number(Field):
    least: int = 0
    most: int = 9999
    _: KW_ONLY
    fractional: bool = False
    blank_word: str = "none"  # when optional, another way to leave it blank

    def read(self, raw: Any) -> Exact | None:
        if self.optional and isinstance(raw, str) and fold(raw) == fold(self.blank_word):
            return None
        number = raw if type(raw) is int else self._parse(raw)
        if not self.least <= number <= self.most:
            raise Invalid.because(f"{self.label} must be from {self.least} to {self.most}.")
        return Fraction(number) if self.fractional else int(number)

    def _parse(self, raw: Any) -> Fraction:
        text = unicodedata.normalize("NFKC", str(raw)).strip().translate(_DASHES)
        # Where fractions are allowed, 1,200 could be 1.2. Where they are not, 1.000 could be a thousand.
        if not self.fractional and _THOUSANDS.fullmatch(text):
            text = "" if "." in text else text.replace(",", "").replace(" ", "")
        if not _NUMBER.fullmatch(text):
            example = "2 or 2.5" if self.fractional else "2"
            raise Invalid.because(f"{self.label} must be a number in plain digits, such as {example}.")
        number = Fraction(text)
        if number.denominator != 1 and not self.fractional:
            raise Invalid.because(f"{self.label} must be a whole number.")
        return number


@dataclass(frozen=True, eq=False)
class Text(Field):
    longest: int = 60
    _: KW_ONLY
    multiline: bool = False

    def blank(self) -> str:
        super().blank()
        return ""

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str | int):
            raise Invalid.because(f"{self.label} must be text.")
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", str(raw)))
        text = text.strip() if self.multiline else " ".join(text.split())
        if len(text) > self.longest:
            raise Invalid.because(f"{self.label} can have at most {self.longest} characters.")
        return text or self.blank()


@dataclass(frozen=True, eq=False)
class Flag(Field):
    def blank(self) -> bool:
        return False

    def read(self, raw: Any) -> bool:
        if (word := fold(raw)) not in _YES | _NO:
            raise Invalid.because(f"{self.label} must be yes or no.")
        return word in _YES


@dataclass(frozen=True, eq=False)
class Choice(Field):
    options: Options = field(default_factory=dict)
    _: KW_ONLY
    barred: Options = field(default_factory=dict)  # what cannot be chosen now, each with the reason
    details: Options = field(default_factory=dict)  # more about an option, shown where there is room
    blank_label: str = "None"  # when optional, what choosing nothing means

    def read(self, raw: Any) -> Any:
        if isinstance(raw, str) and raw in self.options:
            return raw
        wanted = fold(raw)
        for key, label in self.options.items():
            if fold(label) == wanted:
                return key
        for key in self.options:
            if fold(key) == wanted:
                return key
        for key, reason in self.barred.items():
            if fold(key) == wanted:
                raise Invalid.because(reason)
        known = ", ".join(self.options.values()) or "nothing"
        raise Invalid.because(f"{self.label} cannot be “{str(raw)[:60]}”. Choose from: {known}.")


@dataclass(frozen=True, eq=False)
class Several(Choice):
    """Some of the options, each at most once."""

    _: KW_ONLY
    least: int = 0
    most: int | None = None
    ordered: bool = False  # the order of picking matters

    def blank(self) -> list[str]:
        return self.read([])

    def read(self, raw: Any) -> list[str]:
        picked = [Choice.read(self, item) for item in _listed(raw) if item != ""]
        if len(set(picked)) < len(picked):
            raise Invalid.because(f"{self.label}: the same one cannot be chosen twice.")
        if len(picked) < self.least:
            raise Invalid.because(f"{self.label}: choose at least {self.least}.")
        if self.most is not None and len(picked) > self.most:
            raise Invalid.because(f"{self.label}: choose at most {self.most}.")
        return picked


@dataclass(frozen=True, eq=False)
class Group(Field):
    """Fields that belong together. An optional group that is left untouched gives None."""

    fields: Fields = field(default_factory=dict)
    _: KW_ONLY
    wording: Callable[[Values], str] | None = None  # its values in a summary, if a plain list reads badly

    def blank(self) -> Values | None:
        return None if self.optional else clean(self.fields, {})

    def read(self, raw: Any) -> Values | None:
        return None if self.optional and _untouched(self.fields, raw) else clean(self.fields, raw)


@dataclass(frozen=True, eq=False)
class Rows(Field):
    """A list. Each row is one `item`: a Group, or a single field. Empty rows are dropped."""

    item: Field = field(default_factory=lambda: Group("Row"))
    _: KW_ONLY
    most: int = 20
    steps: bool = False  # each row is a Group of choices, added by picking an option of the first

    def blank(self) -> list[Any]:
        return []

    def read(self, raw: Any) -> list[Any]:
        rows = [(index, row) for index, row in enumerate(_listed(raw)) if not _is_blank(row)]
        if len(rows) > self.most:
            raise Invalid.because(f"{self.label}: at most {count(self.most, self.item.label.lower())}.")
        values, problems = [], []
        for index, row in rows:
            try:
                values.append(self.item.clean(self._spelled_out(row)))
            except Invalid as invalid:
                problems += invalid.under(index)
        if problems:
            raise Invalid(problems)
        return [value for value in values if value is not None]

    def _spelled_out(self, row: Any) -> Any:
        """A bare value stands for a row with only its first field filled in."""
        if isinstance(self.item, Group) and not isinstance(row, Mapping):
            return {next(iter(self.item.fields)): row}
        return row


def clean(fields: Fields, raw: Any) -> Values:
    """Every value, or `Invalid` with every problem."""
    values, problems = clean_each(fields, raw)
    if problems:
        raise Invalid(problems)
    return values


def clean_each(fields: Fields, raw: Any) -> tuple[Values, list[Problem]]:
    """The values that are fine, and what is wrong with the others."""
    if not isinstance(raw, Mapping):
        return {}, [Problem((), f"Expected named values: {', '.join(fields)}.")]
    values: Values = {}
    problems = [
        Problem((key,), f"There is no “{str(key)[:60]}” here. Known: {', '.join(fields) or 'nothing'}.")
        for key in raw
        if key not in fields
    ]
    for key, declared in fields.items():
        # A number that was blanked stays blank when it is cleaned again, whatever its default.
        blanked = isinstance(declared, Number) and declared.optional and raw.get(key, "") is None
        try:
            values[key] = None if blanked else declared.clean(raw.get(key))
        except Invalid as invalid:
            problems += invalid.under(key)
    return values, problems


def _listed(raw: Any) -> Sequence[Any]:
    return raw if isinstance(raw, list | tuple) else [raw]


def _is_blank(raw: Any) -> bool:
    if isinstance(raw, Mapping):
        return all(map(_is_blank, raw.values()))
    if isinstance(raw, list):
        return all(map(_is_blank, raw))
    return raw is None or raw is False or (isinstance(raw, str) and not raw.strip())


def _untouched(fields: Fields, raw: Any) -> bool:
    return isinstance(raw, Mapping) and all(
        _is_blank(value) or (key in fields and _is_default(fields[key], value)) for key, value in raw.items()
    )


def _is_default(declared: Field, raw: Any) -> bool:
    if isinstance(declared, Group):
        return _untouched(declared.fields, raw)
    opening = declared.suggested or declared.default
    return opening is not None and str(raw) == str(opening)
