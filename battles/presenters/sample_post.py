"""A made-up turn, to show an owner what a style does."""

from collections.abc import Sequence
from random import Random

from pbpsite.posts import Line
from pbpsite.posts.style import Style
from pbpsite.rules import engine
from pbpsite.rules.practice import autoplay
from pbpsite.rules.presenters import turn_post
from pbpsite.rules.system import AnySystem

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
