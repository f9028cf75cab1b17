"""Real posts, with awkward names, through other people's BBCode and Markdown parsers."""

import html
import re
from random import Random

import bbcode
import pytest
from markdown_it import MarkdownIt
from msgspec import structs

from pbpsite.posts import render
from pbpsite.rules import engine, systems
from pbpsite.rules.practice import autoplay
from pbpsite.rules.presenters import turn_post

NAMES = ["[b]Ash[/url] 8)", "*Bo* _x_ `y` (c)", "<i>Cy</i> ||--|| 1/2", "[img]www.x.org[/img]", "👩‍🚀 +-3..."]
ROLL, BATTLE = "https://dice.example/r/roll", "https://dice.example/b/battle"
# What phpBB, SMF, Flarum and Discourse turn into something else, though no library here does.
REWRITTEN = re.compile(r"8\)|\|\||\+-|(?<!\d)\d/\d(?!\d)|:[^\s/\u2060]|\[\d\]")
PARSERS = {
    "bbcode": bbcode.Parser().format,
    "markdown": MarkdownIt("default", {"typographer": True}).disable("smartquotes").render,
}


def posts_of(system):
    chance = Random(3)

    def dice(sides):
        return chance.randint(1, sides)

    battle = system.demo().battles[0]
    entrants = [structs.replace(each, name=name) for each, name in zip(battle.entrants, NAMES, strict=False)]
    outcome = engine.start(system, battle.settings, entrants, dice)
    for _ in range(15):
        steps = [turn_post.PostStep(outcome.lines, ROLL)]
        yield turn_post.compose(system, outcome.state, outcome.command.by, steps, BATTLE)
        if outcome.state.over:
            return
        outcome = engine.play(
            system, outcome.state, autoplay.next_command(system, outcome.state, chance), dice
        )


def words(text):
    return "".join(text.replace("\N{WORD JOINER}", "").split())


@pytest.mark.parametrize("dialect", PARSERS)
@pytest.mark.parametrize("key", list(systems.MODULES))
def test_a_parser_finds_our_marks_and_links_and_changes_no_word(key, dialect):
    for lines in posts_of(systems.system(key)):
        page = PARSERS[dialect](render(lines, dialect))
        assert set(re.findall(r"<(\w+)", page)) <= {"p", "br", "strong", "em", "a"}
        assert set(re.findall(r'href="([^"]*)"', page)) <= {ROLL, BATTLE}
        plain = re.sub(r": https://\S+", "", render(lines, "plain"))
        assert words(html.unescape(re.sub(r"<[^>]*>", "", page))) == words(plain)
        assert not REWRITTEN.search(plain)
