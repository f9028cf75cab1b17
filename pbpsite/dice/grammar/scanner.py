"""Walks through typed notation, evening out how it was typed but remembering where each character was."""

import re
import unicodedata

from pbpsite.dice.expressions import DicePool

MAX_LENGTH = 500
MAX_NUMBER = 1_000_000_000

_SPELLINGS = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63", "-"),
    **dict.fromkeys("\u00d7\u2715\u2217", "*"),
    **dict.fromkeys("\u00f7\u2215", "/"),
    **dict.fromkeys("\u201c\u201d", '"'),
    "\u2019": "'",
    "\u2260": "<>",
    "\u2265": ">=",
    "\u2264": "<=",
    "\u203a": ">",  # These two are how our own posts print a comparison.
    "\u2039": "<",
    **{chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)},  # Full-width forms.
}


class NotationError(ValueError):
    """Text that cannot be rolled. `position` is the index of the character at fault."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return self.message


class Scanner:
    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_LENGTH:
            raise NotationError(f"That is too long: the limit is {MAX_LENGTH} characters.", MAX_LENGTH)
        self.typed = typed
        self.plain = typed.isascii() and typed.isprintable()
        self.text = typed.lower() if self.plain else "".join(map(_even_out, typed))
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def next_word_at(self) -> int:
        return len(self.text) - len(self.text[self.at :].lstrip())

    def whole(self, match: re.Match[str], group: str) -> int:
        number = int(match[group])
        if abs(number) > MAX_NUMBER:
            raise self.error(f"That number is too big: the limit is {MAX_NUMBER:,}.", match.start(group))
        return number

    def words(self, start: int, end: int) -> str:
        """Part of the text as it was typed."""
        start, end = self.typed_position(start), self.typed_position(end)
        for position, char in enumerate(self.typed[start:end], start):
            if unicodedata.category(char) in ("Cc", "Cs") and not char.isspace():
                raise NotationError("These words have a character that cannot be shown.", position)
        return " ".join(self.typed[start:end].split())

    def counts(self, pool: DicePool) -> bool:
        """Whether the comparison that follows these dice counts them."""
        return True

    def error(self, message: str, at: int) -> NotationError:
        return NotationError(message, self.typed_position(at))

    def typed_position(self, at: int) -> int:
        if self.plain:
            return min(at, len(self.typed))
        for position, char in enumerate(self.typed):
            at -= len(_even_out(char))
            if at < 0:
                return position
        return len(self.typed)


def _even_out(char: str) -> str:
    if char.isspace():
        return " "
    if char.isascii():
        return char.lower()
    return "" if unicodedata.category(char) == "Cf" else _SPELLINGS.get(char, char.casefold())
