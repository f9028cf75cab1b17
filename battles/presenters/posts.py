"""Which entries make up one forum post, and its text in each dialect."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from django.db.models import Q

from battles import history
from battles.models import Battle, Kind, LogEntry
from pbpsite.posts import DIALECTS, Bold, Italic, Line, Link, render
from pbpsite.rules.battle.log import conceal
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.presenters import turn_post
from pbpsite.web.links import absolute_url

LOOK_BACK = 40


def post_ending_at(battle: Battle, number: int) -> dict[str, str]:
    """A fighter's reaction and action together, with whatever standing orders answered at once."""
    nearby = history.outline(battle, number - LOOK_BACK, number + LOOK_BACK)
    entries = [each for each in nearby if each.in_force or each.number == number]
    last = next(each for each in entries if each.number == number)
    following = (each for each in entries if each.number > number)
    answers = list(
        takewhile(lambda each: each.kind == Kind.ORDER and each.fighter != last.fighter, following)
    )
    end = [last, *answers][-1].number
    state = history.state_at(battle, end)
    answers = [each for each in history.to_read(battle, number + 1, end) if each.in_force] if answers else []
    own = _one_post(battle, state, [each for each in entries if each.number <= number])
    told = sorted([*own, *_interjections(battle, own), *answers], key=lambda entry: entry.number)
    steps = [_step(entry, battle, entry.fighter if entry in own else "") for entry in told]
    lines = turn_post.compose(
        battle.system, state, last.fighter or None, steps, absolute_url(battle.get_absolute_url())
    )
    if last.undone_by is not None:
        lines = [[Bold("This turn was undone.")], *lines]
    return {dialect: render(lines, dialect) for dialect in DIALECTS}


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
        yield "\n\n" + render([heading, *turn_post.told(_step(entry, battle))], dialect)


def _one_post(battle: Battle, state: AnyState, entries: Sequence[LogEntry]) -> Sequence[LogEntry]:
    """One person's unbroken run of moves for one side, such as a GM's NPCs, in whole turns."""
    last = entries[-1]
    if not last.fighter or not last.in_force:
        # Several copies of an NPC join in one go, each with an entry.
        *_, first = takewhile(
            lambda each: (each.time, each.kind) == (last.time, last.kind), reversed(entries)
        )
        return history.to_read(battle, (first if last.in_force else last).number, last.number)
    turns = {last.fighter: last.turn}
    for entry in reversed(entries):
        together = entry.fighter and entry.author_id == last.author_id
        if not together or state[entry.fighter].side != state[last.fighter].side:
            break
        if turns.setdefault(entry.fighter, entry.turn) != entry.turn:
            break
    whole_turns = Q(*(Q(fighter=name, turn=turn) for name, turn in turns.items()), _connector=Q.OR)
    return list(
        battle.entries.to_read().in_force().filter(whole_turns, number__lte=last.number).order_by("number")
    )


def _interjections(battle: Battle, own: Sequence[LogEntry]) -> list[LogEntry]:
    """What others did in the middle of these turns, such as agreeing to a swap. Their own turns stay out."""
    last = own[-1].number
    first = max(own[0].number, last - LOOK_BACK)
    gaps = set(range(first, last)) - {entry.number for entry in own}
    if not gaps:
        return []
    movers, states = {entry.fighter for entry in own}, history.replay(battle, first, last)
    gaps &= {at + 1 for at, state in states if state["turn_open"] and state["turn"] in movers}
    return [each for each in history.to_read(battle, first, last) if each.number in gaps and each.in_force]


def _step(entry: LogEntry, battle: Battle, mover: str = "") -> turn_post.Step:
    words = entry.read_words()
    note = ""
    if entry.kind not in (Kind.MOVE, Kind.START):
        author = f" by {entry.author.name}" if entry.author and entry.kind != Kind.ORDER else ""
        note = f"{entry.get_kind_display()}{author}{words.reason and f': {words.reason}'}"
    return turn_post.Step(
        conceal(words.lines, battle.hidden), entry.roll.permalink if entry.roll else "", note, mover
    )
