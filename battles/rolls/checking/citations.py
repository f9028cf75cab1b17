"""Finding the permalinks in a pasted post, and what a GM should know about each. Nothing is fetched."""

import re
from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from msgspec import Struct

from battles.rolls.checking.claims import MATCHES, Comparison
from battles.rolls.checking.pairing import Mention, pair
from battles.rolls.checking.posts_without_rolls import PastedPost, compare_turns
from battles.rolls.checking.whole_posts import SitePost, compare_posts, posts_wanted
from battles.rolls.models import CODE_LENGTHS, Roll
from battles.rolls.presenters.outcome import COLUMNS, VisibleRoll, outcomes_of, read_outcome
from battles.rolls.presenters.tries import REACH, tries_by_roll
from pbpsite.communities.models import Member
from pbpsite.posts.pasted import read_back, with_addresses, without_quotes
from pbpsite.rules.problems import Refusal

MOST_CHARACTERS = 1_000_000
MOST_LINKS = 3000
GRAVE_FLAGS = {"Altered", "Void", "Unknown", "Another site"}  # The others are often innocent.
MILD_FLAGS = {"Other tries", "Rolls left out"}
MOST_IN_FULL = 50
_NUMBER = attrgetter("number")
_PATH = re.compile(
    r"/r/(?P<code>[a-z0-9]{1,40})(?P<badge>\.png|/card\.png)?(?:\.json)?", re.IGNORECASE | re.ASCII
)
_TURN = re.compile(r"/t/(?P<codes>[a-z0-9]{1,40}(?:-[a-z0-9]{1,40})+)", re.IGNORECASE | re.ASCII)
_ROLL_OR_TURN = re.compile(f"{_PATH.pattern}|{_TURN.pattern}", _PATH.flags)
# Read backwards from the path, which is far quicker to find.
_HOST = re.compile(
    r"(?P<host>(?:\d{1,5}:)?(?:\][0-9a-f:]+\[|[a-z0-9.-]{1,253}))(?://:s?ptth)?", re.IGNORECASE | re.ASCII
)

Tries = list[tuple[str, str, bool, bool]]  # Each one's code and result, and whether it is void, and cited.


class CitedLink(Struct):
    host: str
    code: str
    badge: bool
    before: str  # The text since the link before it.


class Citation(Struct, gc=False):
    code: str
    hosts: set[str] = set()
    outcome: VisibleRoll | None = None
    compared: bool = False
    flags: dict[str, str] = {}  # A short name for each, and its explanation.
    tries: Sequence[VisibleRoll] = ()

    @property
    def is_mild(self) -> bool:
        """A true result that only has uncited neighbours."""
        return self.compared and self.flags.keys() <= MILD_FLAGS

    def flag(self, claim: Comparison) -> None:
        if claim.altered or claim.doubt:
            self.flags["Altered" if claim.altered else "Differs"] = claim.altered or claim.doubt


@dataclass(frozen=True)
class Checked:
    citations: list[Citation]
    unlinked: list[str]  # Results that the post states without a link.
    cited: set[str]
    turns: list[PastedPost]  # Battle posts that have no roll.

    @cached_property
    def flagged(self) -> list[Citation]:
        return [citation for citation in self.citations if citation.flags]

    @property
    def not_compared(self) -> list[Citation]:
        return [citation for citation in self.citations if not (citation.flags or citation.compared)]

    @property
    def in_full(self) -> list[tuple[Citation, Tries]]:
        flagged = [it for place, it in enumerate(self.flagged) if place < MOST_IN_FULL or not it.is_mild]
        return [(it, self._tries(it)) for it in flagged + self.not_compared]

    @property
    def in_brief(self) -> list[tuple[str, str, str, Tries]]:
        """Far down a long list: the code, the roll, its flags and its tries. A listed try is not repeated."""
        listed = {each.code for it in self.flagged for each in it.tries}
        return [
            (it.code, f"{roll.title}: {roll.headline}", " ".join(it.flags.values()), self._tries(it))
            for it in self.flagged[MOST_IN_FULL:]
            if (roll := it.outcome)
            and it.is_mild
            and (it.tries or it.code not in listed or it.flags.keys() != {"Other tries"})
        ]

    def _tries(self, citation: Citation) -> Tries:
        return [(it.code, it.headline, it.void, it.code in self.cited) for it in citation.tries]

    @property
    def matching(self) -> list[VisibleRoll | None]:
        return [citation.outcome for citation in self.citations if citation.compared and not citation.flags]

    @property
    def doubtful_turns(self) -> list[PastedPost]:
        return [turn for turn in self.turns if turn.comparison is not MATCHES]

    @property
    def all_clear(self) -> bool:
        return not (self.flagged or self.not_compared or self.unlinked or self.doubtful_turns)


def check_post(text: str, checker: Member) -> Checked:
    text = with_addresses(text)
    links, ending = _links(read_back(text))
    citations = {link.code: Citation(link.code) for link in links}
    for link in links:
        citations[link.code].hosts.add(link.host)
    local = _load(citations, checker)
    between = [*(link.before for link in links), ending]
    unlinked = _compare(links, between, citations)
    _compare_posts(links, between, citations, checker)
    outcomes = (citations[link.code].outcome for link in links)
    turns = compare_turns(between, [it.battle if it else "" for it in outcomes], checker.community_id)
    own_words = without_quotes(text)
    _flag_repeats(links if own_words == text else _links(read_back(own_words))[0], citations)
    _flag_addresses(list(citations.values()))
    streams: dict[str, list[VisibleRoll]] = defaultdict(list)
    for outcome in sorted(filter(None, (it.outcome for it in citations.values())), key=_NUMBER):
        streams[outcome.stream].append(outcome)
    for stream, cited in streams.items():
        if stream in local:  # Another community's other rolls are none of the checker's business.
            _flag_tries(cited, citations, gm=checker.is_gm)
    _flag_gaps(streams, citations)
    return Checked(list(citations.values()), unlinked, set(citations), turns)


def _links(text: str) -> tuple[list[CitedLink], str]:
    """And the text after the last of them."""
    links: list[CitedLink] = []
    end, ours = 0, _host_of(settings.SITE_URL)
    for path in _ROLL_OR_TURN.finditer(text):
        site = _HOST.match(text[max(end, path.start() - 300) : path.start()][::-1])
        host = site["host"][::-1].lower().removeprefix("www.") if site else ""
        first, *others = (path["code"] or path["codes"]).split("-")
        if site and ((host == ours and not others) or len(first) in CODE_LENGTHS):
            links.append(CitedLink(host, first, bool(path["badge"]), text[end : path.start() - site.end()]))
            links += [CitedLink(host, code, False, "") for code in others]
            end = path.end()
        if len(links) > MOST_LINKS:
            raise Refusal(f"That has more than {MOST_LINKS:,} links to rolls. Check it in parts.")
    return links, text[end:]


def _host_of(site: str) -> str:
    return urlsplit(site).netloc.removeprefix("www.")


def _load(citations: dict[str, Citation], checker: Member) -> set[str]:
    """Gives each citation its roll, and returns the streams that are in the checker's community."""
    local = set()
    for *row, community in Roll.objects.filter(code__in=citations).values_list(*COLUMNS, "community"):
        here = community == checker.community_id
        outcome = read_outcome(tuple(row), gm=here and checker.is_gm)
        citation = citations[outcome.code]
        citation.outcome = outcome
        if outcome.void:
            citation.flags["Void"] = outcome.void_reason
        if here:
            local.add(outcome.stream)
        else:
            citation.flags["Another community"] = f"It was not rolled in {checker.community}."
    return local


def _compare(links: list[CitedLink], between: list[str], citations: dict[str, Citation]) -> list[str]:
    mentions, start = [], 0
    for code, run in groupby(link.code for link in links):
        mentions.append(Mention(citations[code].outcome, range(start, start := start + len(list(run)))))
    unlinked = pair(between, mentions)
    for mention in mentions:
        citation = citations[links[mention.links.start].code]
        for claim in mention.claims:
            citation.compared |= claim.made
            citation.flag(claim)
    return unlinked


def _compare_posts(
    links: list[CitedLink], between: list[str], citations: dict[str, Citation], checker: Member
) -> None:
    codes = [code for code, it in citations.items() if it.compared and it.outcome and it.outcome.lines]
    if not codes:
        return
    answers: list[Any] = posts_wanted.send(Roll, codes=codes, community=checker.community_id)
    posts: dict[str, SitePost] = {code: post for _, found in answers for code, post in found.items()}
    altered = {posts.get(code) for code, citation in citations.items() if "Altered" in citation.flags}
    for place, claim in compare_posts(between, [posts.get(link.code) for link in links]):
        if posts[links[place].code] not in altered:
            citations[links[place].code].flag(claim)


def _flag_repeats(links: list[CitedLink], citations: dict[str, Citation]) -> None:
    """A badge inside its link, or an address that is its own link text, is one mention.

    So is a badge beside the same roll's text.
    """
    times: Counter[str] = Counter()
    for code, run in groupby(links, lambda link: link.code):
        mentions: list[list[CitedLink]] = []
        for link in run:
            if mentions and len(mentions[-1]) == 1 and not link.before.strip(' ">'):
                mentions[-1].append(link)
            else:
                mentions.append([link])
        badges = sum(any(link.badge for link in mention) for mention in mentions)
        times[code] += max(badges, len(mentions) - badges)
    for code, count in times.items():
        if count > 1 and code in citations:
            citations[code].flags["Cited twice"] = f"It is cited {count} times outside quotations."


def _flag_addresses(citations: list[Citation]) -> None:
    """A roll is signed with the address that the site had then, so a former one is ours too."""
    sites = {settings.SITE_URL} | {citation.outcome.site for citation in citations if citation.outcome}
    ours = set(map(_host_of, sites))
    for citation in citations:
        if strangers := citation.hosts - ours:
            citation.flags["Another site"] = f"The link goes to {min(strangers)}, which is not this site."
        if citation.outcome is None:
            citation.flags["Unknown"] = "No roll here has this address. It was cut short or made up."


def _flag_tries(cited: list[VisibleRoll], citations: dict[str, Citation], *, gm: bool) -> None:
    """`cited` are from one stream, in order."""
    purposes = {outcome.purpose for outcome in cited if outcome.purpose}
    reach = (cited[0].number - REACH, cited[-1].number + REACH)
    alike = Roll.objects.filter(stream=cited[0].stream, number__range=reach, purpose__in=purposes)
    others = outcomes_of(alike.exclude(number__in=[outcome.number for outcome in cited]), gm=gm)
    if not (left_out := {other.code for other in others if not other.void}):
        return
    tries = tries_by_roll(sorted(cited + others, key=_NUMBER))
    for outcome in cited:
        run, number = tries.get(outcome.code, []), outcome.number
        its = run[bisect_left(run, number - REACH, key=_NUMBER) : bisect(run, number + REACH, key=_NUMBER)]
        codes = [it.code for it in its]
        if missing := len(left_out.intersection(codes)):
            citation, place = citations[outcome.code], codes.index(outcome.code) + 1
            citation.flags["Other tries"] = (
                f"This is try {place} of {len(its)} at the same thing, and the post leaves out {missing}."
            )
            # A run of tries is listed once, under the first of them that is cited.
            if next(filter(citations.get, codes)) == outcome.code:
                citation.tries = its


def _flag_gaps(streams: dict[str, list[VisibleRoll]], citations: dict[str, Citation]) -> None:
    blanks: dict[str, list[int]] = defaultdict(list)  # Records that took a number but hold no roll.
    for stream, number in sorted(
        Roll.objects.filter(code=None, stream__in=streams).values_list("stream", "number")
    ):
        blanks[stream].append(number)
    for stream, cited in streams.items():
        for earlier, later in pairwise(cited):
            blank = bisect_left(blanks[stream], later.number) - bisect_left(blanks[stream], earlier.number)
            if uncited := later.number - earlier.number - 1 - blank:
                rolls = "1 roll that is" if uncited == 1 else f"{uncited:,} rolls that are"
                citations[later.code].flags["Rolls left out"] = (
                    f"Between their numbers {earlier.number} and {later.number}, the same member made "
                    f"{rolls} not cited here. They may belong to another thread."
                )
