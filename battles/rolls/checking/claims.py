"""Comparing what a post says of a roll with what was rolled."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from battles.rolls.checking.results import (
    DICE,
    NUMBER,
    OTHER_FIGURES,
    TARGET,
    StatedResult,
    evened,
    results_in,
    without_notes,
)
from battles.rolls.presenters.outcome import VisibleRoll
from battles.rolls.presenters.snippets import MOST_FACES, sums
from pbpsite.dice.notation import NotationError, parse
from pbpsite.posts import Bold, printable

LABEL = "§"  # Stands for the roll's own label, which may hold figures of its own.
_TERM = re.compile(rf"(?<![a-z\d]){DICE}(?:[a-z!<>]+=?\d*)*")
_FIGURE = re.compile(rf"-? ?{NUMBER}")
_WORD = re.compile(r"\d+(?:[./]\d+)?|[^\W\d_]+")
_WORD_OR_SIGN = re.compile(rf"{_WORD.pattern}|[-+×/÷<>≤≥≠±]")
_OPERATION = re.compile(r"([-+×/])[ (]*(\d*d[\df%]+|\d+)")
_BAND = re.compile(r"(?:\{|;)\s*(?:-?\d+:)?\s*([^{};]+)(?=[^{]*\})")
_BARE_TOTAL = re.compile(
    rf"""(?: (?:^|{LABEL}) [-\s:)]* (?:=|→|(?<=:)|(?<=:\ ))
           | (?<![\w.]) (?P<first>\d++) [-+×/(),\d\ ]{{0,80}}+ [=→]
           | ^(?=\s*-?\d+\s*\Z)
           | \b(?:total|result)\b (?:\ is|\ of)? [\ :=→]*
           | \b(?P<verb>rolled|rolls|got)\ (?:an?\ )?
         ) \s? (?P<total>-?{NUMBER}) (?![\d./]*(?:d[\df%]|\ ?[-+×]\ ?\d))""",
    re.VERBOSE,
)
_OTHER_FIGURE = re.compile(rf"\b{OTHER_FIGURES}[ :]*\Z")


@dataclass(frozen=True)
class Comparison:
    """Whether the post gave a result to compare, and how it differs from the roll."""

    made: bool
    altered: str = ""
    doubt: str = ""


MATCHES, NO_CLAIM = Comparison(made=True), Comparison(made=False)


class FreeRoll:
    """A free roll in the form in which a post is read."""

    def __init__(self, outcome: VisibleRoll) -> None:
        self.outcome = outcome
        self.label = evened(printable(outcome.label))
        text = outcome.result
        if len(outcome.dice) > MOST_FACES:
            text = "".join(span.text if isinstance(span, Bold) else str(span) for span in sums(outcome))
        self.text = without_notes(evened(text))

    @cached_property
    def results(self) -> list[StatedResult]:
        return [result for result in results_in(self.text) if result.signed]

    def is_told_by(self, result: StatedResult) -> bool:
        """Whether that is, letter for letter, one of this roll's results."""
        return result.text == self.text or any(_tight(result.text) == _tight(it.text) for it in self.results)

    def has_dice_of(self, result: StatedResult) -> bool:
        return bool(_sides(result.text) & _sides(self.text))

    def compare(self, results: list[StatedResult]) -> Comparison:
        """With what one mention of the roll states, in order."""
        totals, stated = self.outcome.totals, [result.totals[-1] for result in results]
        if len(results) == 1 and results[0].text == self.text:
            return MATCHES
        if len(results) == 1 and stated != totals:
            figures = _figures(results[0].text)
            if not results[0].signed and figures == _figures(self.text)[:-1]:
                return NO_CLAIM  # The faces, with the total somewhere else.
            if len(totals) > 1 and figures[-len(totals) :] == totals:
                return MATCHES  # As in 6#4d6: 9, 12, 14
        if stated != totals or any(result.goes_on for result in results):
            if len(stated) < len(totals) and all(map(self.is_told_by, results)):
                return Comparison(
                    True, doubt=f"The post gives only {len(stated)} of its {len(totals)} results."
                )
            if len(stated) == len(totals) and all(
                t in r.totals for t, r in zip(totals, results, strict=True)
            ):
                return Comparison(True, doubt="The roll's total is there, but other sums follow it.")
            return self._altered(stated)
        if not all(
            _same_working(it.text, true.text) for it, true in zip(results, self.results, strict=False)
        ):
            return Comparison(
                True, doubt="The total is right, but the dice or faces in the post are not this roll's."
            )
        return MATCHES

    def compare_bare(self, line: str) -> Comparison:
        """With a total that stands without its dice, as in `Total: 22`."""
        faces = {str(face) for _, face in self.outcome.dice}
        for at in _BARE_TOTAL.finditer(line):
            if at["total"] in self.outcome.totals:
                return MATCHES
            another_sum = at["first"] and at["first"] not in faces
            only_a_face = at["verb"] and at["total"] in faces
            if not (
                another_sum or only_a_face or _OTHER_FIGURE.search(line, max(0, at.start() - 20), at.start())
            ):
                return self._altered([at["total"]])
        return NO_CLAIM

    def compare_heading(self, heading: str, around: str) -> Comparison:
        """`heading` stands before a result that was copied from the site, so it should be the site's too."""
        if self.outcome.hidden or not (_WORD.search(heading) or LABEL in heading):
            return NO_CLAIM
        if evened(self.outcome.title) in around:
            return NO_CLAIM
        around = words(around)
        names = filter(None, [self.outcome.character, self.outcome.roller])
        if f": {LABEL}" in heading and not any(words(evened(name)) in around for name in names):
            return Comparison(True, doubt="The post gives this roll to someone else.")
        if words(self.label).strip() and words(self.label) not in around:
            return Comparison(True, doubt="The post gives this roll another purpose.")
        return NO_CLAIM

    def compare_outcome(self, place: int, following: str) -> Comparison:
        """With the word, such as "success", that follows the result at that place among the roll's."""
        if not self.outcome.result.endswith(")") and "); " not in self.outcome.result:
            return NO_CLAIM
        true = evened(self.outcome.replayed().results[place].outcome)
        names = _BAND.findall(evened(self.outcome.expression)) or ["success", "failure"]
        opening = words(following)
        said = max((name for name in names if opening.startswith(words(name))), key=len, default="")
        if true and said and words(said) != words(re.sub(TARGET, "", true)) and words(said) != words(true):
            return Comparison(True, f"The post says {said}, but the roll was {true}.")
        target, true_target = re.search(TARGET, following[:40].partition("\n")[0]), re.search(TARGET, true)
        if target and true_target and _figures(target[0]) != _figures(true_target[0]):
            return Comparison(True, f"The post says {target[0]}, but the roll was {true}.")
        return NO_CLAIM

    def _altered(self, stated: list[str]) -> Comparison:
        said = ", ".join(stated)[:200]
        return Comparison(True, f"The post says {said}, but the roll was {', '.join(self.outcome.totals)}.")


def compare_battle(outcome: VisibleRoll, before: str, after: str, rest: str) -> Comparison:
    """With the evened text on each side of the link. Words, figures and signs count; layout does not.

    `rest` is what follows that in the same post, where a style may have gathered the working.
    """
    ahead, behind = words(before), words(after)
    post = ahead + behind[1:]
    told = [(line.text, words(evened(line.text))) for line in outcome.lines]
    workings = [(line.working, words(evened(line.working))) for line in outcome.lines if line.working]
    workings += [
        (faces := ", ".join(f"d{sides}: {face}" for sides, face in line.dice), words(faces))
        for line in outcome.lines
        if line.dice and not line.working
    ]
    missing = [(text, its) for text, its in told + workings if its not in post]
    if rest and missing and set(missing) <= set(workings):
        post, after = post + words(rest)[1:], f"{after}\n{rest}"
        missing = [(text, its) for text, its in missing if its not in post]
    shape = shape_of(post) if missing else ""
    changed = next((text for text, its in missing if shape_of(its) in shape), None)
    if len(missing) == len(told + workings) and not changed:
        return NO_CLAIM
    if changed := changed or _changed_beside_link(outcome, ahead, behind):
        return Comparison(True, f"The post's numbers differ from the roll's: {changed}")
    if not missing or missing == workings:  # A forum's own layout may leave out all the working.
        return compare_signs([text for text, _ in told + workings], f"{before}\n{after}")
    return Comparison(True, doubt=f"The post leaves out or rewords this: {missing[0][0]}")


def _changed_beside_link(outcome: VisibleRoll, ahead: str, behind: str) -> str:
    """Two moves can share a line. Where the link follows the last dice, the nearest is this move's."""
    lines = [words(evened(f"{line.text} {line.working}")) for line in outcome.lines]
    last = max((place for place, line in enumerate(outcome.lines) if line.dice), default=0)
    for first, text, step in ((last, ahead.removesuffix("view roll "), -1), (last + 1, behind, 1)):
        stated = text.split()[::step]
        for place in range(first, -1 if step < 0 else len(lines), step):
            true = lines[place].split()[::step]
            said, stated = stated[: len(true)], stated[len(true) :]
            if said != true:
                if shape_of(" ".join(said)) == shape_of(" ".join(true)):
                    return outcome.lines[place].text
                if step < 0 and place == last:
                    return ""  # Another layout.
                break
    return ""


def compare_signs(lines: list[str], post: str) -> Comparison:
    """Where the evened post has a true line's words and figures, it must have its signs too."""
    plain, signed = words(post), _with_signs(post)
    for line, times in Counter(lines).items():
        true = evened(line)
        if signed.count(_with_signs(true)) < min(times, plain.count(words(true))):
            return Comparison(True, doubt=f"A sign is not as the site wrote it: {line}")
    return MATCHES


def _with_signs(text: str) -> str:
    return f" {' '.join(_WORD_OR_SIGN.findall(text))} "


def words(text: str) -> str:
    """Each word and figure between single spaces, so that layout makes no difference."""
    return f" {' '.join(_WORD.findall(text))} "


def shape_of(spaced: str) -> str:
    return re.sub(r"\d[\d./]*", "#", spaced)


def _tight(text: str) -> str:
    return "".join(text.replace("×", "").split())  # Markdown takes an asterisk for a mark.


def _sides(text: str) -> set[str]:
    return set(re.findall(r"d(\d+|f)", text.replace("d%", "d100")))


def _figures(text: str) -> list[str]:
    return [figure.replace(" ", "") for figure in _FIGURE.findall(_TERM.sub(" ", " ".join(text.split())))]


def _terms(text: str) -> list[str]:
    terms = _TERM.findall(text)
    advantage = re.search(r"\b(adv|dis)", text)
    with suppress(NotationError):
        return [
            parse(f"{term} {advantage[1]}" if advantage else term).understood.casefold()
            for term in terms[:20]
        ]
    return terms[:20]


def _same_working(stated: str, true: str) -> bool:
    """A post may leave out figures, or put them in another order. It may not bring in new ones."""
    if _tight(stated) == _tight(true):
        return True
    if "vs" not in true:
        stated = re.sub(TARGET, "", stated)
    (*said, last), figures = _figures(stated) or [""], _figures(true)
    if last.lstrip("-") != figures[-1].lstrip("-"):  # The total's sign was compared, and may be a dash here.
        return False
    same = (
        sorted(said) == sorted(figures[:-1]) if len(said) == len(figures) - 1 else set(said) <= set(figures)
    )
    return same and set(_terms(stated)) == set(_terms(true)) and _same_signs(stated, true)


def _same_signs(stated: str, true: str) -> bool:
    """A post may add up the faces, or lose an asterisk. It may not put one sign in another's place."""
    said, rolled = (set(_OPERATION.findall(text)) for text in (stated, true))
    return {term for _, term in rolled - said}.isdisjoint(term for _, term in said - rolled)
