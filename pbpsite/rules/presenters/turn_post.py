"""The forum post for one turn, as neutral lines. A post is public, so it never holds hidden numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbpsite.posts.lines import Bold, Box, Italic, Line, Link, Span
from pbpsite.posts.style import USUAL, Style
from pbpsite.rules.battle.log import LogLine, conceal
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.descriptions.display import PostParts
from pbpsite.rules.presenters import scene
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class PostStep:
    """One log entry's part in a post."""

    lines: Sequence[LogLine]
    roll_url: str = ""
    note: str = ""  # for what the player did not do in person: "Standing order"
    mover: str = ""  # whose turn it is part of, unless it only answers the post's own moves


@dataclass(frozen=True)
class PostLayout:
    """A community's style, with what it needs to know about this turn."""

    style: Style = USUAL
    title: str = ""  # the battle's
    before: AnyState | None = None  # to tell what changed
    rolls_url: str = ""  # one address for all of the turn's rolls


PLAIN = PostLayout()


def compose(
    system: AnySystem,
    state: AnyState,
    author: str | None,
    steps: Sequence[PostStep],
    battle_url: str,
    layout: PostLayout = PLAIN,
) -> Sequence[Line]:
    hidden = scene.hidden_from(state, gm=False)
    steps = [replace(step, lines=conceal(step.lines, hidden)) for step in steps]
    others = dict.fromkeys(step.mover for step in steps if step.mover != author)
    movers = [name for name in [*others, author] if name]
    if sum(state[name].npc for name in movers) > 1:  # a round of NPCs has one status block, and no more
        movers = [name for name in movers if not state[name].npc]
        author = movers[-1] if movers else None

    def block(fighter: Fighter, state: AnyState = state) -> Sequence[Line]:
        concealed = fighter.name in hidden
        effects = [str(chip) for chip in scene.chips(system, fighter, concealed=concealed)]
        if not concealed:
            return system.display.block(state, fighter, effects)
        facts = filter(None, ["stats hidden", *effects, *system.display.status(state, fighter), fighter.out])
        return [[Bold(fighter.name), " " + " · ".join(facts)]]

    style, before = layout.style, layout.before
    one_link = style.links == "one" and layout.rolls_url
    link = Link(layout.rolls_url, "check this turn") if one_link else Link(battle_url, "view battle")
    draft = PostParts(
        state=state,
        author=state[author] if author else None,
        movers=[state[name] for name in movers],
        log=[line for step in steps for line in step.lines],
        story=_story([replace(step, roll_url="") for step in steps] if one_link else steps, style),
        block=block,
        concealed=lambda fighter: fighter.name in hidden,
        closing=_closing(system, state, link),
    )
    heading = _heading(layout, author, state)
    if style.status == "whole" or before is None:
        return [*heading, *system.display.post(draft)]
    was = {fighter.name: block(fighter, before) for fighter in before.fighters}
    changed = [line for each in state.fighters if block(each) != was.get(each.name) for line in block(each)]
    board = [[fact] for fact in system.display.board(state) if fact not in system.display.board(before)]
    return [*heading, *draft.story, [], *changed, *board, [], *draft.closing]


def _heading(layout: PostLayout, author: str | None, state: AnyState) -> list[Line]:
    words = {
        "{battle}": layout.title,
        "{fighter}": author or "GM",
        "{round}": str((layout.before or state).round or 1),
    }
    text = re.sub(r"\{\w+\}", lambda name: words.get(name[0], name[0]), layout.style.heading)
    return [[Bold(text)], []] if text else []


def _story(steps: Sequence[PostStep], style: Style) -> list[Line]:
    """A box holds the working alone: a second copy of a line would let the first be altered unnoticed."""
    if style.working == "inline":
        return [line for step in steps for line in step_lines(step)]
    workings = [[Italic(text)] for step in steps for line in step.lines if (text := working_of(line))]
    box: list[Line] = [[], [Box(style.working, "Working", workings)]] if workings else []
    return [*(line for step in steps for line in step_lines(step, with_working=False)), *box]


def step_lines(step: PostStep, *, with_working: bool = True) -> list[Line]:
    """Each line with its working. The permalink follows the last line that has dice."""
    last_roll = max((index for index, line in enumerate(step.lines) if line.dice), default=None)
    lines: list[Line] = []
    for index, line in enumerate(step.lines):
        # On the line itself: as a heading, it would seem to cover the moves after it too.
        spans: list[Span] = [Bold(f"{step.note}: "), line.text] if step.note and not index else [line.text]
        if with_working and (working := working_of(line)):
            spans += [" ", Italic(working)]
        if index == last_roll and step.roll_url:
            spans += [" - ", Link(step.roll_url, "view roll")]
        lines.append(spans)
    return lines


def working_of(line: LogLine) -> str:
    return line.working or ", ".join(f"d{sides}: {face}" for sides, face in line.dice)


def _closing(system: AnySystem, state: AnyState, link: Link) -> list[Line]:
    lines: list[Line] = [[system.display.incoming(state, hit)] for hit in state.pending]
    news = "The battle is over." if state.over else " ".join(scene.prompts(system, state))
    if state.waiting and not (state.paused or state.needs_gm):
        news = f"Next: {news}"
    return [*lines, [news, " - ", link]]
