"""Comparing the pasted battle posts that cite no roll. Their only link names the battle, and not the turn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from battles.rolls.checking.claims import MATCHES, Comparison, words
from battles.rolls.checking.pairing import LONGEST_POST
from battles.rolls.checking.results import evened
from battles.rolls.checking.whole_posts import MOST_POSTS, SitePost, compare_alone
from pbpsite.posts import printable

_BATTLE_LINK = re.compile(r"view\s+battle[\s:(<]*[^\s/]*/\S{0,300}?/b/([A-Za-z0-9]{1,40})")
_ONE_LINK = re.compile(r"check\s+this\s+turn[\s:(<]*\Z")
NOT_FOUND = Comparison(False, doubt="We found no turn of that battle that still stands and reads like this.")
TOO_MANY = Comparison(False, doubt="There are too many battle posts to compare at a time. Check it in parts.")
NONE_FITS = Comparison(True, "No turn of that battle has these lines with these figures.")

# Sent with `battles` and `community`. The answer has a `Turn` for each post that begins with no roll.
turns_wanted = Signal()


@dataclass(frozen=True)
class Turn:
    battle: str
    lines: list[str]  # of its first entry, by which it is recognised
    post: SitePost


@dataclass
class PastedPost:
    battle: str
    text: str  # up to its link
    following: str  # where some systems put more of it
    comparison: Comparison = TOO_MANY

    @property
    def ending(self) -> str:
        return self.text.strip(" -\n")[-300:]


def compare_turns(between: list[str], battles: list[str], community: int) -> list[PastedPost]:
    """Link n follows text n, and its roll is from battle n, if from any."""
    pasted = list(_pasted(between, battles))
    if not (wanted := {post.battle for post in pasted[:MOST_POSTS]}):
        return []
    answers: list[Any] = turns_wanted.send(Turn, battles=wanted, community=community)
    turns = [
        (turn, [words(evened(printable(line))) for line in turn.lines])
        for _, found in answers
        for turn in found
    ]
    spare = 2 * MOST_POSTS  # turns that may yet be written out in vain
    for post in pasted[:MOST_POSTS]:
        said = words(evened(post.text))
        alike = [
            place
            for place, (turn, lines) in enumerate(turns)
            if turn.battle == post.battle and lines and all(line in said for line in lines)
        ]
        post.comparison = NOT_FOUND
        for place in alike:
            if not spare:
                post.comparison = TOO_MANY
                break
            comparison = compare_alone(f"{post.text}view battle{post.following}", turns[place][0].post)
            post.comparison = comparison if comparison is MATCHES or len(alike) == 1 else NONE_FITS
            if comparison is MATCHES:
                turns = turns[place:] + turns[:place]  # A thread's next post is most likely the next turn.
                break
            spare -= 1
    return pasted


def _pasted(between: list[str], battles: list[str]) -> Iterator[PastedPost]:
    """Those that have a figure to compare."""
    unfinished = ""  # the battle of a post whose rolls we have passed, and whose last link is still to come
    for place, (text, battle) in enumerate(zip(between, [*battles, ""], strict=True)):
        pieces = _BATTLE_LINK.split(text)
        for own, its_battle, following in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
            if its_battle != unfinished and any(map(str.isdigit, own)):
                yield PastedPost(its_battle, own[-LONGEST_POST:], following[:LONGEST_POST])
            unfinished = ""
        if battle and (text or not place):  # Rolls that share one address have no text between them.
            unfinished = "" if _ONE_LINK.search(text[-40:]) else battle
