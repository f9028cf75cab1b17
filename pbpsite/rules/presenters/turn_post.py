"""The forum post for one turn, as neutral lines. A post is public, so it never holds hidden numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbpsite.posts.lines import Bold, Italic, Line, Link, Span
from pbpsite.rules.battle.log import LogLine, conceal
from pbpsite.rules.battle.state import AnyState, Fighter
from pbpsite.rules.presenters import scene
from pbpsite.rules.presenters.display import Draft
from pbpsite.rules.system import AnySystem


@dataclass(frozen=True)
class Step:
    """One log entry's part in a post."""

    lines: Sequence[LogLine]
    roll_url: str = ""
    note: str = ""  # for what the player did not do in person: "Standing order"
    mover: str = ""  # whose turn it is part of, unless it only answers the post's own moves


def compose(
    system: AnySystem, state: AnyState, author: str | None, steps: Sequence[Step], battle_url: str
) -> Sequence[Line]:
    hidden = scene.hidden_from(state, gm=False)
    steps = [replace(step, lines=conceal(step.lines, hidden)) for step in steps]
    others = dict.fromkeys(step.mover for step in steps if step.mover != author)

    def block(fighter: Fighter) -> Sequence[Line]:
        concealed = fighter.name in hidden
        effects = [str(chip) for chip in scene.chips(system, fighter, concealed=concealed)]
        if not concealed:
            return system.display.block(state, fighter, effects)
        facts = filter(None, ["stats hidden", *effects, *system.display.status(state, fighter), fighter.out])
        return [[Bold(fighter.name), " " + " · ".join(facts)]]

    return system.display.post(
        Draft(
            state=state,
            author=state[author] if author else None,
            movers=[state[name] for name in [*others, author] if name],
            log=[line for step in steps for line in step.lines],
            story=[line for step in steps for line in told(step)],
            block=block,
            concealed=lambda fighter: fighter.name in hidden,
            closing=_closing(system, state, battle_url),
        )
    )


def told(step: Step) -> list[Line]:
    """Each line with its working. The permalink follows the last line that has dice."""
    last_roll = max((index for index, line in enumerate(step.lines) if line.dice), default=None)
    lines: list[Line] = []
    for index, line in enumerate(step.lines):
        # On the line itself: as a heading, it would seem to cover the moves after it too.
        spans: list[Span] = [Bold(f"{step.note}: "), line.text] if step.note and not index else [line.text]
        if working := line.working or _faces(line):
            spans += [" ", Italic(working)]
        if index == last_roll and step.roll_url:
            spans += [" - ", Link(step.roll_url, "view roll")]
        lines.append(spans)
    return lines


def _faces(line: LogLine) -> str:
    return ", ".join(f"d{sides}: {face}" for sides, face in line.dice)


def _closing(system: AnySystem, state: AnyState, battle_url: str) -> list[Line]:
    lines: list[Line] = [[system.display.incoming(state, hit)] for hit in state.pending]
    news = "The battle is over." if state.over else " ".join(scene.prompts(system, state))
    if state.waiting and not (state.paused or state.needs_gm):
        news = f"Next: {news}"
    return [*lines, [news, " - ", Link(battle_url, "view battle")]]
