"""A battle's entries as forum text. `policy.posting` decides which make up one post."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from random import Random

from django.db.models import F, Subquery

from battles import history
from battles.models import Battle, Kind, LogEntry
from battles.models.log_entry import UNATTENDED, LogEntryQuerySet
from battles.rolls.checking.posts_without_rolls import Turn
from battles.rolls.checking.whole_posts import PostText, SitePost
from battles.rolls.presenters.snippets import address_of
from pbpsite.communities.models import Member
from pbpsite.posts import Bold, Italic, Line, Link, gap, render, render_each
from pbpsite.posts.style import Style
from pbpsite.rules import engine
from pbpsite.rules.battle.log import LogLine, conceal
from pbpsite.rules.practice import autoplay
from pbpsite.rules.presenters import turn_post
from pbpsite.rules.system import AnySystem
from pbpsite.web.text import absolute_url

MOST_EARLIER = 4  # wordings of a post that has grown, which a pasted one is tried against
MOST_SEARCHED = 3000  # of the latest posts without a roll, among which a pasted one is looked for
MOST_UNDONE = 5  # named in a post; the rest are counted


def entries_with(battle: Battle, entry: LogEntry) -> list[LogEntry]:
    """All that its post tells. What was undone has only a post of its own, which says so."""
    if entry.post is None:
        return [entry]
    post = battle.entries.to_read().filter(poster=entry.poster_id, post=entry.post, number__lte=battle.head)
    return list(post.filter(undone_by=entry.undone_by).order_by("number"))


def latest_of(battle: Battle, member: Member) -> list[LogEntry]:
    """The entries of a member's latest post that still stand."""
    theirs = battle.entries.filter(poster=member, undone_by=None, number__lte=battle.head)
    latest = theirs.order_by("-post").values("post")[:1]
    return list(theirs.to_read().filter(post=Subquery(latest)).order_by("number"))


def texts(battle: Battle, entries: Sequence[LogEntry]) -> dict[str, str]:
    """One post in each dialect, with the battle as it then stood."""
    steps = [_step(entry, battle) for entry in entries]
    movers = [step.mover for step in steps if step.mover]
    style, first = battle.community.style, entries[0]
    has_before = first.kind != Kind.START and (style.status == "changed" or "{round}" in style.heading)
    layout = turn_post.PostLayout(
        style,
        battle.title,
        history.state_at(battle, first.number - 1) if has_before else None,
        address_of([entry.roll for entry in entries if entry.roll]) if style.links == "one" else "",
    )
    lines = turn_post.compose(
        battle.system,
        history.state_at(battle, entries[-1].number),
        movers[-1] if movers else None,
        steps,
        absolute_url(battle.get_absolute_url()),
        layout,
    )
    if entries[-1].undone_by is not None:
        lines = [[Bold("This turn was undone.")], *lines]
    return render_each(lines, battle.community.dialect, style)


def post_with(battle: Battle, entry: LogEntry) -> dict[str, str]:
    return texts(battle, entries_with(battle, entry))


def of_rolls(codes: Sequence[str], community: int) -> dict[str, SitePost]:
    """For Check a post. Rolls of one post share it."""
    entries = _checkable(community).filter(roll__code__in=codes)
    rows = entries.in_force().exclude(post=None).values_list("battle", "poster", "post", "pk", "roll__code")
    found: dict[str, SitePost] = {}
    for _, group in groupby(rows.order_by("battle", "poster", "post", "-number"), lambda row: row[:3]):
        cited = list(group)
        found |= dict.fromkeys((str(row[4]) for row in cited), SitePost(_wordings(cited[0][3])))
    return found


def without_rolls(battles: Collection[str], community: int) -> list[Turn]:
    """For Check a post: the posts that begin with no roll, oldest first."""
    entries = _checkable(community).filter(battle__in=battles, post=F("number"), roll=None, undone_by=None)
    return [
        Turn(entry.battle_id, [line.text for line in entry.read_words().lines], SitePost(_wordings(entry.pk)))
        for entry in entries.to_read().order_by("-pk")[:MOST_SEARCHED]
    ][::-1]


def _checkable(community: int) -> LogEntryQuerySet:
    return LogEntry.objects.filter(battle__community=community, battle__withheld=False)


def _wordings(last_cited: int) -> Iterator[PostText]:
    last = LogEntry.objects.select_related("battle__community").get(pk=last_cited)
    battle, entries = last.battle, entries_with(last.battle, last)
    for end in range(len(entries), entries.index(last), -1)[: MOST_EARLIER + 1]:
        lines = [line for entry in entries[:end] for line in _step(entry, battle).lines]
        pieces = [piece for line in lines for piece in (line.text, turn_post.working_of(line))]
        yield PostText(texts(battle, entries[:end])["plain"], pieces)


def transcript(battle: Battle, dialect: str) -> Iterator[str]:
    """The whole battle as forum text, one entry at a time."""
    link = Link(absolute_url(battle.get_absolute_url()), "view battle")
    yield render([[Bold(battle.title), " - ", link]], dialect)
    for entry in battle.entries.to_read().filter(number__lte=battle.head).order_by("number").iterator():
        words = entry.read_words()
        heading: Line = [
            Bold(f"Entry {entry.number}"),
            f" {entry.fighter and f'{entry.fighter}: '}{words.label}",
        ]
        if entry.undone_by is not None:
            heading = [*heading, " ", Italic("undone")]
        yield gap(dialect) + render([heading, *turn_post.step_lines(_step(entry, battle))], dialect)


def _step(entry: LogEntry, battle: Battle) -> turn_post.PostStep:
    words = entry.read_words()
    lines = conceal(words.lines, battle.hidden)
    if entry.kind == Kind.UNDO:
        lines.append(_what_was_undone(battle, entry))
    answers_another = entry.kind == Kind.ORDER and entry.author_id != entry.poster_id
    shares_the_status_block = entry.kind == Kind.AUTO
    return turn_post.PostStep(
        lines,
        entry.roll.permalink if entry.roll else "",
        _note(entry),
        "" if answers_another or shares_the_status_block else entry.fighter,
    )


def _note(entry: LogEntry) -> str:
    """What sets an entry apart from an ordinary move: who made it, who agreed, and why."""
    if entry.kind in (Kind.MOVE, Kind.START):
        return ""
    words, note = entry.read_words(), entry.get_kind_display()
    if entry.author and entry.kind not in UNATTENDED:
        note += f" by {entry.author.name}"
    if words.agreed:
        note += f", agreed by {', '.join(words.agreed)}"
    return f"{note} ({words.reason})" if words.reason else note


def _what_was_undone(battle: Battle, undo: LogEntry) -> LogLine:
    undone = battle.entries.to_read().filter(undone_by=undo.number).order_by("number")
    named = [
        f"{each.fighter and f'{each.fighter}: '}{each.read_words().label} (entry {each.number})"
        for each in undone[:MOST_UNDONE]
    ]
    if len(named) == MOST_UNDONE and (more := undone.count() - MOST_UNDONE):
        named.append(f"{more} more")
    return LogLine(f"Undone, with any dice: {'; '.join(named)}.")


MOST_MOVES = 12


def sample_post(system: AnySystem, style: Style, url: str) -> Sequence[Line]:
    """The first move with dice in the rules' own demonstration. Every link leads to `url`."""
    battle, chance = system.demo().battles[0], Random(1)  # noqa: S311

    def dice(sides: int) -> int:
        return chance.randint(1 + sides // 2, sides)

    outcome = engine.start(system, battle.settings, battle.entrants, dice)
    before, by = None, None
    for _ in range(MOST_MOVES):
        if outcome.state.over or (before and any(line.dice for line in outcome.lines)):
            break
        before, command = outcome.state, autoplay.next_command(system, outcome.state, chance)
        outcome, by = engine.play(system, before, command, dice), command.by
    layout = turn_post.PostLayout(style, battle.title, before, url)
    return turn_post.compose(system, outcome.state, by, [turn_post.PostStep(outcome.lines, url)], url, layout)
