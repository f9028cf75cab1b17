"""Finding the results that a post states, however it lays them out: `1d20+5: 17 = 22`, `d20 → 22`."""

import re
import unicodedata
from dataclasses import dataclass

NUMBER = r"\d+(?:[./]\d+)?"
DICE = r"\d*+d(?:\d+|%|f(?![a-jl-qs-z]))"
# What a story does sums with. An equals sign after one of these is not the roll's.
OTHER_FIGURES = r"(?:dc|ac|tn|hp|mp|sp|xp|health|target|difficulty)\b"
TARGET = r"(?:vs\.?|versus|against)\s?(?:[a-z]+\s?[=:]?\s?)?-?\d+"
_GIVES = r"(?:(?<![<>!r])(?<!ro)=|→|\b(?:total|result|equals)\b|(?<=\d\ )(?:is|gives|makes)\b)"
_MODIFIER = r"(?<=[\d!f%])(?:k[hl]?|d[hl]?|ro?|mi|o)(?![a-z])"
_SUM = rf"""
    (?: [-+×/(] \ ? (?:floor\(|ceil\(|round\(|min\(|max\()* {DICE}
      | \d++ (?!d[\df%]) | [-+×/(),:!<>\#%|\[\]\ ] | \.(?=\d) | (?<=[<>!ro])= | {_MODIFIER}
      | (?<=[:,=→+])\n | \n++(?={_GIVES}|dice\b)
    )"""
_WORD = rf"(?!{OTHER_FIGURES}|{_GIVES}|{DICE})(?:[^\W\d]++|§)"
# Nothing here can fail once the dice have matched, or give back what it took, so a thread takes linear time.
_RESULT = re.compile(
    rf"""
    (?<![\w.]) (?P<plain> {DICE} (?:{_SUM}|{TARGET}|\n(?=\d++(?!d)))*+ )
    (?: (?:{_WORD} (?:{_SUM}|{TARGET})*+){{0,4}}+ (?P<given> {_GIVES} (?:{_SUM}|{_GIVES}|\b(?:of|is)\b)*+ ) )?
    """,
    re.VERBOSE,
)
_TOTAL = re.compile(rf"{_GIVES}(?:[\s:=(\[|]|of|is){{0,12}}+(-?) ?(\d+(?:[.,/]\d+)?)")
_REMARK = re.compile(r"[<>!:]|, ")  # Ends a result once its total is given, as in `= 22 >= 15`.
_LAST_NUMBER = re.compile(rf"(?:(?<![-+×/=#])[ :(\[|]|:[\d, ]+ - )(-?{NUMBER})[-\s(),:!\]|]*\Z")
_MORE = re.compile(r"\d ?[-+×] ?\d+\Z")
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\W\d][^\[\]]*\]")
_DIE = re.compile(r"d[\d%f]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_ARROWS = re.compile("[⇒⟶⟹➔➜➝➞➡⮕►▶»]\ufe0f?")
_TYPESET = {"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"'}
_TYPED = {"*": "×", "(at)": "@", "-->": "→", "->": "→", "==>": "→", "=>": "→"}


@dataclass(slots=True)
class StatedResult:
    """Some dice, and what the post says that they came to."""

    start: int
    end: int
    text: str
    totals: list[str]  # Each figure that follows a sign such as "=". The last is the one claimed.
    signed: bool  # False for `1d20+5: 22`, where the figure may be only a face, or part of the story.
    taken: bool = False  # Whether it has been matched with a link.

    @property
    def goes_on(self) -> bool:
        """Whether something is added to the total, as in `= 22 + 3`."""
        return self.signed and bool(_MORE.search(self.text))


def evened(text: str) -> str:
    """With one spelling for each letter and sign."""
    if not text.isascii():
        text = _ARROWS.sub("→", _INVISIBLE.sub("", _respelled(unicodedata.normalize("NFKC", text), _TYPESET)))
    return _respelled(text.casefold(), _TYPED)


def _respelled(text: str, spellings: dict[str, str]) -> str:
    for spelling, usual in spellings.items():
        text = text.replace(spelling, usual)
    return text


def without_notes(text: str) -> str:
    """Dice can carry words of their own, as in `1d8[fire] {Miss; 7: Hit}`."""
    return _NOTES.sub("", text) if "[" in text or "{" in text else text


def results_in(text: str) -> list[StatedResult]:
    """`text` is evened, and without notes."""
    if not (first := _DIE.search(text)):  # Far quicker over a story than the whole pattern is.
        return []
    found = []
    for at in _RESULT.finditer(text, text.rfind(" ", 0, first.start()) + 1):
        if given := at["given"] and list(_TOTAL.finditer(text, *at.span("given"))):
            remark = _REMARK.search(text, given[-1].end(), at.end())
            said = text[at.start() : remark.start() if remark else at.end()]
            signed, totals = True, [total[1] + total[2] for total in given]
        elif last := _LAST_NUMBER.search(re.sub(TARGET, "", at["plain"])[-40:]):
            said, signed, totals = at["plain"], False, [last[1]]
        else:
            continue
        said = said.rstrip("-+×/(,:!<>#|[ \n")
        found.append(StatedResult(at.start(), at.start() + len(said), said, totals, signed))
    return found
