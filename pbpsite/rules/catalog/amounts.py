"""An amount in a block: a formula that can name the stats of its user and its target."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.formulas.parser import spelled
from pbpsite.dice.formulas.running import Run
from pbpsite.dice.formulas.tree import Bounds, Name, scope_of
from pbpsite.dice.grammar.sums import name_key
from pbpsite.dice.notation import NotationError
from pbpsite.dice.numbers import half_up
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.battle.totals import run_in
from pbpsite.rules.inputs.fields import Options, Text
from pbpsite.rules.problems import Invalid
from pbpsite.rules.working import Working

MOST = 99_999
USUAL_STAT = Bounds(0, 99)  # for the limits on saving; a larger one is bounded as the amount is rolled


@dataclass(frozen=True, eq=False)
class AmountField(Text):
    names: Options = field(default_factory=dict)

    def read(self, raw: Any) -> str:
        text = super().read(raw)
        try:
            _formula(text, tuple(self.names.items())).check_limits()
        except NotationError as error:
            stats = f" It can name {', '.join(self.names.values())}." if self.names else ""
            why = f"{self.label} must be a number, dice or a sum, such as 2d6+3.{stats} {error.message}"
            raise Invalid.because(why) from error
        return text


def roll(play: Play[Any], user: Fighter, text: str, target: Fighter | None = None) -> Working:
    """Never below 0, and rounded half up in systems that keep whole numbers."""
    formula = _formula(text, tuple(play.system.catalog.sheet_numbers.items()))
    worked = formula.work(run_in(play, (play, user, target or user)))
    value = max(0, min(MOST, worked.value))
    rounded = Fraction(value if play.system.fractional else half_up(value))
    if not worked.working:
        return Working(rounded)
    text = worked.working + (f", counted as {rounded}" if rounded != worked.value else "")
    return Working(rounded, text).of(
        user, *(play.state[name] for name in sorted(worked.owners - {user.name}))
    )


def names_target(text: str, names: Options) -> bool:
    return any(use.name.members for use in _formula(text, tuple(names.items())).uses)


def is_nothing(text: str, names: Options) -> bool:
    """Whether it can never be above 0."""
    return _formula(text, tuple(names.items())).reach().most <= 0


def in_words(text: str, names: Options) -> str:
    """`2*magic+1d6` as `2 × Magic + 1d6`."""
    return str(_formula(text, tuple(names.items()))) if text else ""


def respelled(text: str, before: Options, after: Options) -> str:
    """The same amount under rules that have renamed its stats. A name that still serves is left alone."""
    try:
        uses = _formula(text, tuple(before.items())).uses if text else ()
    except NotationError:
        return text
    meant = scope_of(*(Name(label, key=key) for key, label in after.items()))
    for name, start, end in sorted(uses, key=lambda use: -use.start):
        now = meant.get(name_key(text[start:end].strip('"')))
        if name.key in after and not (now and now.key == name.key):
            text = text[:start] + spelled(after[name.key]) + text[end:]
    return text


@lru_cache(maxsize=1024)
def _formula(text: str, names: tuple[tuple[str, str], ...]) -> Formula:
    def stats(*, of_target: bool) -> list[Name]:
        return [Name(label, partial(_stat, key, of_target), USUAL_STAT, key=key) for key, label in names]

    target = Name("target", members=scope_of(*stats(of_target=True)))
    return Formula(text, scope_of(*stats(of_target=False), target), strict=False)


def _stat(key: str, of_target: bool, run: Run) -> int:
    play, user, target = run.subject
    fighter = target if of_target else user
    run.owners.add(fighter.name)
    return int(
        play.stat(fighter, key) if key in fighter.base else play.system.catalog.number(fighter.sheet, key)
    )
