"""Finding the permalinks in a pasted post, and what a GM should know about each. Nothing is fetched."""

import html
import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from urllib.parse import urlsplit

from django.conf import settings

from battles.rolls.claims import compare
from battles.rolls.models import CODE_LENGTHS, Roll
from battles.rolls.outcome import Outcome, outcome_of
from pbpsite.communities.models import Member
from pbpsite.posts import read_back
from pbpsite.rules.problems import Refusal

MOST_CHARACTERS = 2_000_000
MOST_LINKS = 1000
_LINK = re.compile(
    r"(?<![a-z0-9.-])(?:https?://)?(?P<host>[a-z0-9.-]{1,253}(?::\d{1,5})?|\[[0-9a-f:]+\](?::\d{1,5})?)"
    r"/r/(?P<code>[a-z0-9]{1,40})(?P<badge>\.png|/card\.png)?(?:\.json)?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Mention:
    host: str
    badge: bool
    before: str
    after: str


@dataclass
class Citation:
    code: str
    mentions: list[Mention] = field(default_factory=list)
    roll: Roll | None = None
    outcome: Outcome | None = None
    compared: bool = False
    flags: dict[str, str] = field(default_factory=dict)  # A short name for each, and its explanation.


def check_post(text: str, checker: Member) -> list[Citation]:
    citations = _find(read_back(html.unescape(text)))
    rolls = {str(roll.code): roll for roll in Roll.objects.filter(code__in=citations)}
    for citation in citations.values():
        citation.roll = rolls.get(citation.code)
        _judge(citation, checker)
    _flag_gaps([(citations[code], roll) for code, roll in rolls.items()])
    return list(citations.values())


def _find(text: str) -> dict[str, Citation]:
    links = [
        link for link in _LINK.finditer(text) if _ours(link["host"]) or len(link["code"]) in CODE_LENGTHS
    ]
    if len(links) > 3 * MOST_LINKS or len({link["code"] for link in links}) > MOST_LINKS:
        raise Refusal(f"That has more than {MOST_LINKS:,} links to rolls. Check it in parts.")
    edges = [0, *(edge for link in links for edge in link.span()), len(text)]
    citations: dict[str, Citation] = {}
    for index, link in enumerate(links):
        before, after = text[edges[2 * index] : link.start()], text[link.end() : edges[2 * index + 3]]
        mention = Mention(link["host"], bool(link["badge"]), before, after)
        mentions = citations.setdefault(link["code"], Citation(link["code"])).mentions
        # A badge inside its link, or an address that is its own link text, is one mention.
        if index and links[index - 1]["code"] == link["code"] and re.fullmatch(r'[ ">]*', before):
            first = mentions.pop()
            host = mention.host if _ours(first.host) else first.host
            mention = Mention(host, first.badge or mention.badge, first.before, after)
        mentions.append(mention)
    return citations


def _ours(host: str) -> bool:
    return host.lower().removeprefix("www.") == urlsplit(settings.SITE_URL).netloc.removeprefix("www.")


def _judge(citation: Citation, checker: Member) -> None:
    roll, flags = citation.roll, citation.flags
    if stranger := next((each.host for each in citation.mentions if not _ours(each.host)), None):
        flags["Another site"] = f"The link goes to {stranger}, which is not this site."
    if roll is None:
        flags["Unknown"] = "No roll here has this address. It may have been cut short or made up."
        return
    local = roll.community_id == checker.community_id
    citation.outcome = outcome_of(roll, gm=local and checker.is_gm)
    written = [mention for mention in citation.mentions if not mention.badge]
    for claim in (compare(citation.outcome, mention.before, mention.after) for mention in written):
        citation.compared |= claim.made
        flags |= {name: why for name, why in (("Altered", claim.altered), ("Differs", claim.doubt)) if why}
    if roll.is_void:
        flags["Void"] = roll.shown_void_reason
    if (times := max(len(written), len(citation.mentions) - len(written))) > 1:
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
