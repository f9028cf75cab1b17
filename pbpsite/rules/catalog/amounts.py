"""An amount in a block: a number, dice, the user's stats, or a sum of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pbpsite.dice.notation import NotationError, parse_amount
from pbpsite.dice.numbers import half_up
from pbpsite.dice.rolling import evaluate_amount
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.inputs.fields import Options, Text, fold
from pbpsite.rules.numbers import show
from pbpsite.rules.problems import Invalid
from pbpsite.rules.working import Working

MOST = Fraction(99_999)


@dataclass(frozen=True, eq=False)
class AmountField(Text):
    names: Options = field(default_factory=dict)

    def read(self, raw: Any) -> str:
        text = super().read(raw)
        try:
            # A stat can be 0, so one in a divisor must be refused here and not in a battle.
            parse_amount(_filled_in(text, self.names, lambda _key: "1d6"))
        except NotationError as error:
            stats = f" It can name {', '.join(self.names.values())}." if self.names else ""
            why = f"{self.label} must be a number, dice or a sum, such as 2d6+3.{stats} {error.message}"
            raise Invalid.because(why) from error
        return text


def roll(play: Play[Any], user: Fighter, text: str) -> Working:
    """Never below 0, and rounded half up in systems that keep whole numbers."""
    first = len(play.drawn)
    names = play.system.catalog.sheet_numbers
    numbers = _filled_in(text, names, lambda key: str(_value(play, user, key)))
    value = max(Fraction(0), min(MOST, evaluate_amount(parse_amount(numbers), play.roll)))
    value = Fraction(value if play.system.fractional else half_up(value))
    if text == show(value):
        return Working(value)
    faces = ", ".join(str(face) for _, face in play.drawn[first:])
    owner = f"{user.name}'s " if numbers != text else ""
    rolled = f" (rolled {faces})" if faces not in ("", show(value)) else ""
    return Working(value, f"{owner}{text} = {show(value)}{rolled}").of(user)


def _value(play: Play[Any], user: Fighter, key: str) -> int:
    return play.stat(user, key) if key in user.base else play.system.catalog.number(user.sheet, key)


def in_words(text: str, names: Options) -> str:
    """`2*magic+1d6` as `2 × Magic + 1d6`."""
    spaced = re.sub(r"(?<=[\w)]) ?([-+*/]) ?", r" \1 ", fold(text)).replace("*", "×")
    return _with_stats(spaced, names, names.__getitem__)


def _filled_in(text: str, names: Options, value: Callable[[str], str]) -> str:
    return _with_stats(text, names, lambda key: f"({value(key)})")


def _with_stats(text: str, names: Options, replacement: Callable[[str], str]) -> str:
    keys = {fold(word): key for key, label in names.items() for word in (key, label)}
    if not keys:
        return text
    words = "|".join(re.escape(word) for word in sorted(keys, key=len, reverse=True))
    return re.sub(rf"\b(?:{words})\b", lambda word: replacement(keys[word[0]]), fold(text))
