"""The words around a roll: other rollers' wrappers, and a label that must hide no arithmetic."""

import re

from pbpsite.dice.grammar.scanner import Scanner

ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"
_COMMAND = re.compile(r"^\s*[/!](?:roll|r)(?=[\s\d(]|d[\d%])|\[/?(?:roll|dice)\]", re.IGNORECASE)
_INLINE = re.compile(r"(?P<before>[-*/×]\s*)?(?P<inline>\[\[(?!.*\[\[).*\]\])(?P<after>\s*[*/×÷])?")
_SPELT = "(?:one|two|three|four|five|six|seven|eight|nine|ten)"
_COUNT = f"(?:[0-9]+|{_SPELT})"
_ARITHMETIC = re.compile(
    r"(?<![^\W_])[0-9]*d(?:[0-9]+(?![^\W\dkdrom])|%|f\b)"
    rf"|(?:[-+*/^]|\b(?:plus|minus|times|divided by)\b)[ (]*(?!{ORDINAL})\.?[0-9]+"
    r"|\bx *[0-9]+\b|\b[0-9]+ *x\b|(?<![0-9])% *[0-9]+|[<>]=? *[0-9]+"
    r"|\b(?:k[hl]?|d[hl]|mi|ro)[0-9]+\b|\b(?:keep|drop) (?:the )?(?:highest|lowest)\b"
    rf"|\b(?:plus|minus|times) {_SPELT}$|\bre-?roll(?:ing)? (?:any |all )?(?:[0-9]+'?s|ones)\b"
    rf"|\b(?:keep(?:ing)?|drop(?:ping)?|take|taking|discard) (?:the )?(?:{_COUNT} )?"
    rf"(?:highest|lowest|higher|lower|best|worst)(?: {_COUNT}\b| di(?:c?e)\b|\W*$)"
)


def unwrapped(typed: str) -> str:
    """With spaces in place of wrappers, so that an error still points at the right character."""
    if "[" not in typed and not typed.lstrip().startswith(("/", "!")):
        return typed
    text = _COMMAND.sub(lambda wrapper: " " * len(wrapper[0]), typed)
    if not (match := _INLINE.search(text)):
        return text
    start, end = match.span("inline")
    opening, closing = (" (", ") ") if match["before"] or match["after"] else ("  ", "  ")
    return text[:start] + opening + text[start + 2 : end - 2] + closing + text[end:]


def label_between(scanner: Scanner, start: int, end: int) -> str:
    if found := _ARITHMETIC.search(scanner.text[start:end]):
        hint = "Move it into the roll, as in 1d20+3 attack, or reword the label."
        raise scanner.error(
            f"“{found[0].strip()}” would be part of the label, and not be counted. {hint}",
            start + found.start(),
        )
    if scanner.text[start:end].strip().isdigit():
        raise scanner.error("A bare number is no label. Put an operator before it, or add a word.", start)
    return scanner.words(start, end)
