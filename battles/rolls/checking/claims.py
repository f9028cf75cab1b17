"""Comparing what a post says of a roll with what was rolled."""

import re
import unicodedata
from dataclasses import dataclass

from battles.rolls.presenters.outcome import Outcome
from battles.rolls.presenters.snippets import sums
from pbpsite.posts import read_back, render
from pbpsite.rules.presenters.turn_post import Step, told

_TOKEN = re.compile(r"\d+(?:[./]\d+)?|[^\W\d_]+|[^\w\s]")
_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "×": "", "*": ""}
)
# An equals sign after a space, since one inside the notation is a target, as in 5d10>=7.
_TOTAL = re.compile(r"(?<= )= ?(- ?)?(\d+(?:[./]\d+)?)")
_TIGHT_TOTAL = re.compile(r"(?<=[\d )])= ?(- ?)?(\d+(?:[./]\d+)?)")
_LINK_WORDS = re.compile(r"[-\s\[]*view(?:\s+roll)?[\s:(<]*\Z")
_DICE = re.compile(r"\dd[\df%]")


@dataclass(frozen=True)
class Claim:
    """Whether the post gave a result to compare, and how it differs from the roll."""

    made: bool
    altered: str = ""
    doubt: str = ""


def compare_free(outcome: Outcome, before: str) -> Claim:
    """`before` is the post's bare text up to the link."""
    before = _even(before)
    # Our link words tie the link to the text before them, even when a forum has wrapped the line.
    ours = _LINK_WORDS.search(before, max(0, len(before) - 80))
    said = " ".join((before[: ours.start()] if ours else before.rpartition("\n")[2]).split())
    claims = list(_TOTAL.finditer(said)) or list(_TIGHT_TOTAL.finditer(said))
    if not claims or not (ours or _DICE.search(said)):
        return Claim(made=False)
    stated = [("-" if claim[1] else "") + claim[2] for claim in claims]
    totals = stated[-len(outcome.totals) :]
    if totals != outcome.totals:
        if not ours and set(outcome.totals) <= set(stated):  # Prose may go on to sums of its own.
            return Claim(True, doubt="The roll's total is on that line, but other sums follow it.")
        return Claim(
            True, f"The post says {', '.join(totals)}, but the roll was {', '.join(outcome.totals)}."
        )
    working = _spaced(said if ours else said[: claims[-1].end()])
    true_working = _spaced(read_back(render([sums(outcome)], "plain")))
    if not working.endswith(true_working):
        return Claim(True, doubt="The total is right, but the dice or faces in the post are not this roll's.")
    if not outcome.hidden and _spaced(_as_posted(outcome.title)) not in working:
        return Claim(True, doubt="The post gives this roll another name or purpose.")
    return Claim(made=True)


def compare_battle(outcome: Outcome, around: str) -> Claim:
    """`around` is the post's bare text on both sides of the link, which follows the last line with dice."""
    post = _spaced(around)
    lines = [read_back(render([line], "plain")) for line in told(Step(outcome.lines))]
    missing = [line for line in lines if _spaced(line) not in post]
    shape = _shape(post)
    if changed := next((line for line in missing if _shape(_spaced(line)) in shape), None):
        return Claim(True, f"The post's numbers differ from the roll's: {changed}")
    if not missing:
        return Claim(made=True)
    if len(missing) == len(lines) and not any(_spaced(_as_posted(it.text)) in post for it in outcome.lines):
        return Claim(made=False)
    return Claim(True, doubt=f"The post leaves out or rewords this: {missing[0]}")


def _as_posted(text: str) -> str:
    return read_back(render([[text]], "plain"))


def _even(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().translate(_SPELLINGS)


def _spaced(text: str) -> str:
    """Each word, number and sign between single spaces, so that layout makes no difference."""
    return f" {' '.join(_TOKEN.findall(_even(text)))} "


def _shape(spaced: str) -> str:
    return re.sub(r"\d[\d./]*", "#", spaced)
