"""Finding the permalinks in a pasted post, and what a GM should know about each. Nothing is fetched."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from urllib.parse import urlsplit

from django.conf import settings

from battles.rolls.checking.claims import Claim, compare_battle, compare_free
from battles.rolls.models import CODE_LENGTHS, Roll
from battles.rolls.presenters.outcome import Outcome, outcome_of
from pbpsite.communities.models import Member
from pbpsite.posts import read_back
from pbpsite.rules.problems import Refusal

MOST_CHARACTERS = 1_000_000
MOST_LINKS = 3000
GRAVE_FLAGS = {"Altered", "Void", "Unknown", "Another site"}  # The others are often innocent.
NEAR = 20_000  # Characters on each side of a link that can be about its roll: the longest forum post.
_LINK = re.compile(
    r"(?<![a-z0-9.-])(?:https?://)?(?P<host>[a-z0-9.-]{1,253}(?::\d{1,5})?|\[[0-9a-f:]+\](?::\d{1,5})?)"
    r"/r/(?P<code>[a-z0-9]{1,40})(?P<badge>\.png|/card\.png)?(?:\.json)?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Link:
    """An address in the post, with the text between it and the addresses on each side."""

    host: str
    code: str
    badge: bool
    before: str
    after: str


@dataclass
class Citation:
    code: str
    runs: list[list[Link]] = field(default_factory=list)  # Its links, with no other roll's between them.
    roll: Roll | None = None
    outcome: Outcome | None = None
    compared: bool = False
    flags: dict[str, str] = field(default_factory=dict)  # A short name for each, and its explanation.


def check_post(text: str, checker: Member) -> list[Citation]:
    citations: dict[str, Citation] = {}
    for code, run in groupby(_links(read_back(text)), lambda link: link.code):
        citations.setdefault(code, Citation(code)).runs.append(list(run))
    rolls = {str(roll.code): roll for roll in Roll.objects.filter(code__in=citations)}
    for citation in citations.values():
        citation.roll = rolls.get(citation.code)
        _judge(citation, checker)
    _flag_gaps([(citations[code], roll) for code, roll in rolls.items()])
    return list(citations.values())


def _links(text: str) -> list[Link]:
    found = [at for at in _LINK.finditer(text) if _ours(at["host"]) or len(at["code"]) in CODE_LENGTHS]
    if len(found) > MOST_LINKS:
        raise Refusal(f"That has more than {MOST_LINKS:,} links to rolls. Check it in parts.")
    starts, ends = [at.start() for at in found] + [len(text)], [0] + [at.end() for at in found]
    between = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    return [
        Link(at["host"], at["code"], bool(at["badge"]), before[-NEAR:], after[:NEAR])
        for at, (before, after) in zip(found, pairwise(between), strict=True)
    ]


def _times_cited(links: list[Link]) -> int:
    """A badge inside its link, or an address that is its own link text, is one mention.

    So is a badge beside the same roll's text.
    """
    mentions: list[list[Link]] = []
    for link in links:
        if mentions and len(mentions[-1]) == 1 and re.fullmatch(r'[ ">]*', link.before):
            mentions[-1].append(link)
        else:
            mentions.append([link])
    badges = sum(any(link.badge for link in mention) for mention in mentions)
    return max(badges, len(mentions) - badges)


def _claims(outcome: Outcome, runs: list[list[Link]]) -> list[Claim]:
    if outcome.lines:
        around = ("\n".join([*(link.before for link in run), run[-1].after]) for run in runs)
        return [compare_battle(outcome, text) for text in around]
    return [compare_free(outcome, link.before) for run in runs for link in run if outcome.expression]


def _ours(host: str) -> bool:
    return host.lower().removeprefix("www.") == urlsplit(settings.SITE_URL).netloc.removeprefix("www.")


def _judge(citation: Citation, checker: Member) -> None:
    roll, flags = citation.roll, citation.flags
    links = [link for run in citation.runs for link in run]
    if stranger := next((link.host for link in links if not _ours(link.host)), None):
        flags["Another site"] = f"The link goes to {stranger}, which is not this site."
    if roll is None:
        flags["Unknown"] = "No roll here has this address. It may have been cut short or made up."
        return
    local = roll.community_id == checker.community_id
    citation.outcome = outcome_of(roll, gm=local and checker.is_gm)
    for claim in _claims(citation.outcome, citation.runs):
        citation.compared |= claim.made
        flags |= {name: why for name, why in (("Altered", claim.altered), ("Differs", claim.doubt)) if why}
    if roll.is_void:
        flags["Void"] = roll.shown_void_reason
    if (times := sum(map(_times_cited, citation.runs))) > 1:
        flags["Cited twice"] = f"It is cited {times} times. A quoted post counts too."
    if not local:
        flags["Another community"] = f"It was not rolled in {checker.community}."


def _flag_gaps(found: list[tuple[Citation, Roll]]) -> None:
    blanks: dict[str, list[int]] = defaultdict(list)  # Records that took a number but hold no roll.
    bodiless = Roll.objects.filter(code=None, stream__in={roll.stream_id for _, roll in found})
    for stream, number in sorted(bodiless.values_list("stream", "number")):
        blanks[stream].append(number)
    in_order = sorted(found, key=lambda pair: (pair[1].stream_id, pair[1].number))
    for (_, earlier), (citation, later) in pairwise(in_order):
        if earlier.stream_id != later.stream_id:
            continue
        blank = blanks[later.stream_id]
        between = later.number - earlier.number - 1
        if uncited := between - (bisect_left(blank, later.number) - bisect_left(blank, earlier.number)):
            rolls = "1 roll that is" if uncited == 1 else f"{uncited:,} rolls that are"
            citation.flags["Rolls left out"] = (
                f"Between their numbers {earlier.number} and {later.number}, the same member made {rolls} "
                "not cited here. They may belong to another thread."
            )
