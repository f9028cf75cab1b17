"""Says what to write instead, for text that the grammar stopped at."""

import re

from pbpsite.dice.grammar.scanner import NotationError, Scanner

_AFTER_A_TERM = [
    (r"h", "Write kh to keep the highest dice, or dh to drop them."),
    (r"l", "Write kl to keep the lowest dice, or dl to drop them."),
    (r"e", "Write ! to explode dice, as in 3d6! or 3d6!>=5."),
    (r"x", "Write * to multiply (2d6*2), ! to explode (2d6!) or # to repeat (3#2d6)."),
    (r"t", "Write >= to count the dice that reach a target, as in 5d10>=7."),
    (r"o", "Write o10 to explode on 10 or more, or ro1 to reroll once."),
    (r"d(?![a-z])", "Dice are a whole number, d and the number of sides, as in 2d6."),
    (r" *\)", "This bracket closes one that was never opened."),
    (r" *\(", "Put an operator before the bracket, as in 2*(1d6+1)."),
    (r" *[<>=]", "Write >=, <= or = and one whole number, as in 1d20+5>=15 or 5d10>=7."),
    (r" *[%^]", "There is no such operator. Use + - * / and floor(), ceil() or round()."),
    (r" *\{", "Write outcomes from the lowest up, as in 2d6 {Miss; 7: Hit; 10: Strong hit}."),
    (r" *!", "A ! goes straight after the dice, as in 2d6!+3."),
    (r" *#", "Repeats go first, as in 6#4d6k3."),
    (r" *[-+*/]", "Put adv, dis or vs after the whole sum, as in 1d20+3 adv."),
    (
        r" +[0-9]",
        "Put an operator before this number, or ; between two rolls. A bare number is no label.",
    ),
    (r"\.", "Only a plain number can have a decimal point, as in 1d6*1.5."),
    (r"[^\W\d]", "This is not a modifier. If it is a label, put a space before it."),
]


def unexpected(scanner: Scanner, otherwise: str = "This is not part of dice notation.") -> NotationError:
    rest = scanner.text[scanner.at :]
    hint = next((hint for pattern, hint in _AFTER_A_TERM if re.match(pattern, rest)), otherwise)
    return scanner.error(hint, scanner.next_word_at())


def missing_term(scanner: Scanner) -> NotationError:
    at = scanner.next_word_at()
    before, rest = scanner.text[:at].strip(), scanner.text[at:]
    if not before:
        hint = "Start with the dice, as in 1d20+5." if rest else "Type some dice, such as 1d20+5."
    elif rest and before[-1] in ";,":
        hint = f"Another roll must follow the {before[-1]}. A label needs only a space before it."
    else:
        hint = f"A number or dice must follow the {before[-1]}."
        if rest[:1].isalpha():
            hint += " No number here has that name. For a label, put a space or : before it."
    return scanner.error(hint, at)
