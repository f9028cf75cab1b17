"""A number with its working, which knows whose numbers it read. That is how hidden stats stay hidden."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from pbpsite.rules.numbers import Exact, plus, show


class Someone(Protocol):
    name: str
    owner: str


class Working(Struct, frozen=True):
    """Each method returns a longer one: `Working().plus(2, "Brawn").of(gus).on(5)` is "5 + 2 Brawn = 7"."""

    value: Exact = 0
    text: str = ""
    about: tuple[str, ...] = ()

    def of(self, *fighters: Someone) -> "Working":
        """It uses these fighters' numbers."""
        return Working(self.value, self.text, self.about + _names(fighters))

    def plus(self, amount: Exact, label: str = "") -> "Working":
        """One more term. A zero is left out."""
        return Working(self.value + amount, self.text + plus(amount, label), self.about) if amount else self

    def __add__(self, terms: "Working") -> "Working":
        return Working(self.value + terms.value, self.text + terms.text, self.about + terms.about)

    def on(self, start: Exact) -> "Working":
        """These terms added to a die's face or another starting number."""
        total = start + self.value
        text = f"{show(start)}{self.text} = {show(total)}" if self.text else show(start)
        return Working(total, text, self.about)

    def saying(self, text: str, value: Exact | None = None) -> "Working":
        """In other words, and perhaps with another value."""
        return Working(self.value if value is None else value, text, self.about)

    def then(self, text: str, value: Exact | None = None) -> "Working":
        return self.saying(self.text + text, value)

    def equals(self, value: Exact | None = None) -> "Working":
        return self.then(f" = {show(self.value if value is None else value)}", value)

    def times(self, factor: Exact, why: str) -> "Working":
        """Such as "8, halved = 4"."""
        return self if factor == 1 else self.then(f", {why}").equals(self.value * factor)

    def step(self, text: str, value: Exact | None = None) -> "Working":
        """A further step, which a page shows on a line of its own."""
        return self.then(f"; {text}" if self.text else text, value)


NO_WORKING = Working()


def noted(text: str, *whose: Someone) -> Working:
    """Working that leads to no number, such as "HP 12 → 7"."""
    return Working(0, text, _names(whose))


def terms_of(terms: Iterable[tuple[Exact, str]], *whose: Someone) -> Working:
    """Labelled amounts, as " + 2 Strength - 1 Mud"."""
    total = noted("", *whose)
    for amount, label in terms:
        total = total.plus(amount, label)
    return total


def steps(*parts: Working) -> Working:
    """One after another, with the value of the last."""
    text = "; ".join([part.text for part in parts if part.text])
    return Working(parts[-1].value, text, tuple([name for part in parts if part.text for name in part.about]))


def _names(fighters: Iterable[Someone]) -> tuple[str, ...]:
    names: tuple[str, ...] = ()
    for fighter in fighters:
        # A summon's numbers are its owner's too, and a battle may forget a summon that has gone.
        names += (fighter.name, fighter.owner) if fighter.owner else (fighter.name,)
    return names
