"""Deciding which of a post's results belongs to which link. A result may come before its link, or after."""

import re

from msgspec import Struct

from battles.rolls.checking.claims import LABEL, Comparison, FreeRoll, compare_battle, words
from battles.rolls.checking.results import StatedResult, evened, results_in, without_notes
from battles.rolls.presenters.outcome import VisibleRoll
from battles.rolls.presenters.snippets import MOST_IN_A_LINK

NEAR = 300  # Characters between a link and a result on another line.
LONGEST_POST = 20_000  # Characters on each side of a link that can be about its roll.
FURTHEST = 8  # Links between a battle's lines and their own link, in a post that lists its links together.
# A forum may wrap the line between a result and the words of its link.
_ONLY_A_TOTAL = re.compile(r"[-:) ]*(?:=|→|total|result)[^a-z]*")
_LETTERS = re.compile(r"[^\W\d]{2}")
_LINK_WORDS = re.compile(r"\s*(?:\([^()]*\))?[-\s]*view\s+roll[\s:(<]*")


class Gap(Struct):
    """The text between two links."""

    whole: str
    text: str  # With the labels of the rolls on each side marked, and without notes.
    results: list[StatedResult]


class Mention(Struct):
    """One or more links to a roll, with no other roll's between them. Link n follows gap n."""

    outcome: VisibleRoll | None
    links: range
    roll: FreeRoll | None = None
    claims: list[Comparison] = []
    paired: bool = False


def pair(between: list[str], mentions: list[Mention]) -> list[str]:
    """Fills in each mention's claims, and returns the results that belong to no link."""
    for mention in mentions:
        if mention.outcome and mention.outcome.expression:
            mention.roll = FreeRoll(mention.outcome)
    post = _Post(between, mentions)
    for mention in mentions:
        if mention.outcome and mention.outcome.lines:
            post.read_battle(mention, mention.outcome)
    others = [mention for mention in mentions if not (mention.outcome and mention.outcome.lines)]
    for step in (post.read_own_line, post.read_other_lines, post.read_the_rest):
        for mention in others:
            step(mention)
    left = [result for gap in post.gaps for result in gap.results if result.signed and not result.taken]
    # A quotation may repeat a true result and lose its link.
    true = {result.text for each in mentions if left and each.roll for result in each.roll.results}
    return [result.text for result in left if result.text not in true]


class _Post:
    def __init__(self, between: list[str], mentions: list[Mention]) -> None:
        self.rolls = [mention.roll for mention in mentions for _ in mention.links]
        self.gaps = [self._gap(place, text) for place, text in enumerate(between)]

    def _gap(self, place: int, text: str) -> Gap:
        text = whole = evened(text)
        labels = {roll.label for roll in self.rolls[max(0, place - 1) : place + 1] if roll and roll.label}
        for label in sorted(labels, key=len, reverse=True):
            text = _marked(text, label)
        text = without_notes(text)
        return Gap(whole, text, results_in(text))

    def read_battle(self, mention: Mention, outcome: VisibleRoll) -> None:
        first, last = mention.links.start, mention.links.stop
        # The rolls that share one address stand side by side, and each has the whole post around it.
        while first > max(0, mention.links.start - MOST_IN_A_LINK) and not self.gaps[first].whole:
            first -= 1
        while (
            last < min(len(self.gaps) - 1, mention.links.stop + MOST_IN_A_LINK) and not self.gaps[last].whole
        ):
            last += 1
        for reach in (0, FURTHEST):
            before = "\n".join(gap.whole[-LONGEST_POST:] for gap in self.gaps[max(0, first - reach) : last])
            after = "\n".join(gap.whole[:LONGEST_POST] for gap in self.gaps[last : last + reach + 1])
            claim = compare_battle(
                outcome, before[-LONGEST_POST:], after[:LONGEST_POST], self._rest_of_post(last + reach)
            )
            if claim.made:
                break
        mention.claims.append(claim)
        lines = [f"{line.text} {line.working}" for line in outcome.lines]
        true = words(without_notes(evened(" ".join(lines))))
        for gap in self.gaps[max(0, first - reach) : last + reach + 1]:
            for result in gap.results[:NEAR]:
                result.taken = result.taken or bool(claim.altered) or words(result.text) in true

    def _rest_of_post(self, place: int) -> str:
        """What follows that gap, up to the link to the battle that ends a post."""
        texts, size = [], 0
        for gap in self.gaps[place : place + MOST_IN_A_LINK]:
            text, end, _ = gap.whole[:LONGEST_POST].partition("view battle")
            texts.append(text)
            if (size := size + len(text)) > LONGEST_POST or end:
                return "\n".join(texts[1:]) if end else ""
        return ""

    def read_own_line(self, mention: Mention) -> None:
        for link in mention.links:
            gap = self.gaps[link]
            if (found := self._before(link, mention)) and _on_last_line(gap, found[-1]):
                self._take(mention, gap, found)
        for link in mention.links:
            gap = self.gaps[link + 1]
            if not mention.paired and (found := self._after(link, mention)) and _on_first_line(gap, found[0]):
                self._take(mention, gap, found)

    def read_other_lines(self, mention: Mention) -> None:
        """Further from its link, a result must have the roll's kind of dice to be taken for it."""
        for link in mention.links:
            if mention.paired or not (roll := mention.roll):
                return
            ahead, earlier, later = self.gaps[link], self._before(link, mention), self._after(link, mention)
            if earlier and len(ahead.text) - earlier[-1].end < NEAR and roll.has_dice_of(earlier[-1]):
                self._take(mention, ahead, earlier)
            elif later and later[0].start < NEAR and roll.has_dice_of(later[0]):
                self._take(mention, self.gaps[link + 1], later)

    def read_the_rest(self, mention: Mention) -> None:
        """A second result beside the link, and totals that stand without their dice."""
        if not (roll := mention.roll):
            return
        stated = any(claim.made for claim in mention.claims)
        for link in mention.links:
            gap, later = self.gaps[link + 1], self._after(link, mention)
            if later and later[0].signed and _on_first_line(gap, later[0]) and roll.has_dice_of(later[0]):
                self._take(mention, gap, later)
            lines = self._lines_after(link)
            if not stated:
                lines += self._lines_before(link)
            elif len(roll.outcome.totals) == 1:
                lines = [line for line in lines if _ONLY_A_TOTAL.fullmatch(line)]
            else:
                continue
            mention.claims += [roll.compare_bare(line[:NEAR]) for line in lines if line]

    def _lines_after(self, link: int) -> list[str]:
        """The rest of the link's line, and the next, unless that runs into another link or a result."""
        gap = self.gaps[link + 1]
        lines = _lines(gap.text[: gap.results[0].start if gap.results else None][:NEAR])
        return lines[:2] if len(lines) > 2 or (gap is self.gaps[-1] and not gap.results) else lines[:1]

    def _lines_before(self, link: int) -> list[str]:
        """The start of the link's line, and the one before, unless that follows another link or a result."""
        gap = self.gaps[link]
        lines = _lines(gap.text[gap.results[-1].end if gap.results else 0 :][-NEAR:])
        return lines[-2:] if len(lines) > 2 or (link == 0 and not gap.results) else lines[-1:]

    def _before(self, link: int, mention: Mention) -> list[StatedResult]:
        return _free(self.gaps[link].results[::-1], mention)[::-1]

    def _after(self, link: int, mention: Mention) -> list[StatedResult]:
        found = _free(self.gaps[link + 1].results, mention)
        following = self.rolls[link + 1] if link + 1 < len(self.rolls) else None
        if found and following and following is not mention.roll and following.is_told_by(found[0]):
            return found if mention.roll and mention.roll.is_told_by(found[0]) and not mention.paired else []
        return found

    def _take(self, mention: Mention, gap: Gap, found: list[StatedResult]) -> None:
        mention.paired = True
        for result in found:
            result.taken = True
        if not (roll := mention.roll):
            return
        mention.claims.append(roll.compare(found))
        if len(found) == len(roll.outcome.totals):
            for place, result in enumerate(found):
                mention.claims.append(roll.compare_outcome(place, gap.text[result.end : result.end + NEAR]))
        heading = gap.text[max(0, found[0].start - NEAR) : found[0].start].rpartition("\n")[2]
        # Someone who tells it in their own words need not repeat the label.
        ours = (
            _LINK_WORDS.fullmatch(gap.text, found[-1].end) or f"{evened(roll.outcome.who)}: " in heading[:-2]
        )
        if ours and roll.is_told_by(found[0]):
            mention.claims.append(roll.compare_heading(heading, self._own_text(mention, gap, found)))

    def _own_text(self, mention: Mention, gap: Gap, found: list[StatedResult]) -> str:
        """The gap that holds a roll's results, and the lines that its links are on."""
        first, last = self.gaps[mention.links.start], self.gaps[mention.links.stop]
        nearby = gap.whole[max(0, found[0].start - LONGEST_POST) : found[-1].end + LONGEST_POST]
        return " ".join(
            [nearby, first.whole[-NEAR:].rpartition("\n")[2], last.whole[:NEAR].partition("\n")[0]]
        )


def _free(results: list[StatedResult], mention: Mention) -> list[StatedResult]:
    """From the nearest outwards, as many as the roll has totals."""
    found: list[StatedResult] = []
    for result in results:
        if result.taken or len(found) == (len(mention.outcome.totals) or 1 if mention.outcome else 1):
            break
        if result.signed or (mention.roll and mention.roll.has_dice_of(result)):
            found.append(result)
    return found


def _marked(text: str, label: str) -> str:
    """Even where a forum has wrapped the label over two lines."""
    if not _LETTERS.search(label):  # A label such as "2" must not swallow a face.
        return text
    flat, pieces, end = text.replace("\n", " "), [], 0
    start = flat.find(label)
    while start >= 0:
        stop = start + len(label)
        if not (flat[start - 1 : start].isalnum() or flat[stop : stop + 1].isalnum()):
            pieces += [text[end:start], LABEL]
            end = stop
        start = flat.find(label, stop)
    return "".join(pieces) + text[end:]


def _lines(text: str) -> list[str]:
    """The first and the last, even if empty, and those between them that are not."""
    first, *rest = text.split("\n")
    return [first, *filter(None, rest[:-1]), *rest[-1:]]


def _on_last_line(gap: Gap, result: StatedResult) -> bool:
    return "\n" not in gap.text[result.end :] or bool(_LINK_WORDS.fullmatch(gap.text, result.end))


def _on_first_line(gap: Gap, result: StatedResult) -> bool:
    return "\n" not in gap.text[: result.start]
