"""Comparing the figures of a pasted battle post, such as its stat blocks, with the post that the site wrote.

A receipt holds only its own roll's lines. The rest comes from the battle, of which rolls know nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby

from django.dispatch import Signal

from battles.rolls.checking.claims import MATCHES, Comparison, compare_signs, shape_of, words
from battles.rolls.checking.pairing import LONGEST_POST
from battles.rolls.checking.results import OTHER_FIGURES, evened
from pbpsite.posts.pasted import read_back

MOST_POSTS = 100  # in one check, since each is written out afresh
TOO_MANY = Comparison(
    True, doubt=f"Only {MOST_POSTS} battle posts are compared in full at a time. Check it in parts."
)
_LAST_LINK = re.compile(r"view\s+battle|check\s+this\s+turn")
_LINK = re.compile(rf"(?<!\S)\S*://\S*|view\s+roll|{_LAST_LINK.pattern}")
_A_TOTAL = re.compile(rf"\b{OTHER_FIGURES}\W{{0,4}}\d|\d ?[/=→] ?\d")
_DIGIT = re.compile(r"\d")

# Sent with `codes` and `community`. A receiver answers with the `SitePost` of each roll that is in one.
posts_wanted = Signal()


@dataclass(frozen=True)
class PostText:
    text: str  # plain
    pieces: Sequence[str]  # each log line and each working, which a forum's layout may set apart

    @cached_property
    def lines(self) -> list[tuple[str, str]]:
        """Each as it is shown, and as words."""
        shown = (_LINK.sub("", line).strip(" -:()") for line in read_back(self.text).split("\n"))
        return [(line, its) for line in shown if (its := words(evened(line))).strip()]

    @cached_property
    def parts(self) -> set[str]:
        return {its for _, its in self.lines} | {words(evened(piece)) for piece in self.pieces}

    @cached_property
    def after_last_link(self) -> int:
        """How many lines follow it."""
        ending = _LAST_LINK.split(self.text)[-1].split("\n")[1:]
        return sum(bool(words(line).strip()) for line in ending)


@dataclass(eq=False)
class SitePost:
    wordings: Iterator[PostText]  # as it stands, then as it was before it grew; written when asked for

    @cached_property
    def latest(self) -> PostText:
        return next(self.wordings)

    @cached_property
    def earlier(self) -> list[PostText]:
        return list(self.wordings)


def compare_posts(between: list[str], posts: list[SitePost | None]) -> Iterator[tuple[int, Comparison]]:
    """Link n follows text n, and belongs to post n. Each claim comes with its post's last link."""
    linked = [(place, post) for place, post in enumerate(posts) if post]
    runs = [(post, [place for place, _ in run]) for post, run in groupby(linked, lambda link: link[1])]
    for number, (post, places) in enumerate(runs):
        if number >= MOST_POSTS:
            yield places[-1], TOO_MANY
            continue
        gaps = [evened(text) for text in between[places[0] : places[-1] + 2]]
        nearby = {part for other, _ in runs[max(0, number - 1) : number + 2] for part in other.latest.parts}
        # Where no other post of the site's comes before or after, all that text is this one's.
        is_first = number == 0 and "view battle" not in gaps[0]
        is_last = number == len(runs) - 1 and len(_LAST_LINK.findall(gaps[-2][-40:] + gaps[-1])) < 2
        yield places[-1], _in_any_wording(post, gaps, nearby, is_first=is_first, is_last=is_last)


def compare_alone(text: str, post: SitePost) -> Comparison:
    """With text that has no link to a roll."""
    return _in_any_wording(post, ["", evened(text)], post.latest.parts, is_first=False, is_last=False)


def _in_any_wording(
    post: SitePost, gaps: list[str], nearby: set[str], *, is_first: bool, is_last: bool
) -> Comparison:
    compare = partial(_compare, gaps, nearby, post.latest, is_first, is_last)
    claim = compare(post.latest)
    fits = claim is MATCHES or any(compare(each) is MATCHES for each in post.earlier)
    return MATCHES if fits else claim


def _compare(
    gaps: list[str], nearby: set[str], latest: PostText, is_first: bool, is_last: bool, true: PostText
) -> Comparison:
    text, is_whole = _own_text(gaps, None if is_last else true.after_last_link)
    lines = [(line, words(line)) for line in _LINK.sub(" ", text).split("\n")]
    opening = true.lines[0][1]
    lines = lines[next((place for place, (_, its) in enumerate(lines) if is_first or opening in its), 0) :]
    post = " " + "".join(its.lstrip() for _, its in lines)
    by_shape: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for shown, its in true.lines:
        if _DIGIT.search(its):
            by_shape[shape_of(its)].append((shown, its))
    for shape, expected in by_shape.items():
        found = re.findall("(?=({}))".format(r"\d[\d./]*".join(map(re.escape, shape.split("#")))), post)
        in_order = iter(found)
        if len(found) >= len(expected) and (wrong := [line for line, its in expected if its not in in_order]):
            return Comparison(True, f"The post's numbers differ from the battle's: {wrong[0]}")
    lacks = any(its not in post for expected in by_shape.values() for _, its in expected)
    # The lines that a post gained must not pass for story beside an earlier wording.
    written = true.lines + [line for line in latest.lines if line not in true.lines]
    shapes = {shape_of(its) for _, its in written}
    for line, its, in_a_true_line in _with_other_figures(lines, post, true.parts | nearby):
        if in_a_true_line or shape_of(its) in shapes or (lacks and (is_whole or _A_TOTAL.search(line))):
            return Comparison(
                True, doubt=f"These figures are not as the site wrote them: {line.strip(' -:()')[:200]}"
            )
    return compare_signs([shown for shown, _ in written], "\n".join(line for line, _ in lines))


def _own_text(gaps: list[str], after_last_link: int | None) -> tuple[str, bool]:
    """Without the posts on either side, and whether the link that the site ends a post with is there."""
    first, *inner, last = gaps
    first = first[-LONGEST_POST:].rpartition("view battle")[2]
    text = " ".join([first, *inner])[-LONGEST_POST:]
    if _LAST_LINK.search(text[-40:]):
        own, link, rest = "", "one link", last
    else:
        own, link, rest = last[:LONGEST_POST].partition("view battle")
    following = [line for line in rest[:LONGEST_POST].split("\n")[1:] if words(line).strip()]
    return "\n".join([f"{text} {own}", *following[:after_last_link]]), bool(link)


def _with_other_figures(
    lines: list[tuple[str, str]], post: str, parts: set[str]
) -> Iterator[tuple[str, str, bool]]:
    """Each line that has a figure which is in none of the parts, and whether it runs on from one of them."""
    known, telling = list(post), set[int]()
    for part in filter(str.strip, parts):
        for at in re.finditer(f"(?={re.escape(part)})", post):
            span = range(at.start() + 1, at.start() + len(part) - 1)
            known[span.start : span.stop] = " " * len(span)
            if _DIGIT.search(part) or part.count(" ") > 3:
                telling.update(span)
    start = 1
    for line, its in lines:
        span = range(start, start := start + len(its.lstrip()))
        if _DIGIT.search("".join(known[span.start : span.stop])):
            yield line, its, not telling.isdisjoint(span)
