"""A sheet as text for a forum profile. Its lines paste back in."""

from collections.abc import Iterator, Sequence

from characters import kit
from characters.kit import Holding
from characters.models import Character
from characters.presenters import outline
from characters.presenters.facts import facts_worth_showing, list_text
from pbpsite.posts import DIALECTS, Bold, Italic, Line, Link, render
from pbpsite.rules.battle import stored
from pbpsite.web.links import absolute_url


def forum_texts(character: Character, held: Sequence[Holding]) -> dict[str, str]:
    lines = list(_lines(character, held))
    return {dialect: render(lines, dialect) for dialect in DIALECTS}


def _lines(character: Character, held: Sequence[Holding]) -> Iterator[Line]:
    system, version = character.system, character.current
    sheet = character.sheet_as_approved(version)
    own_form = system.sheets.forum_form(stored.typed(sheet, system.Sheet))
    facts = facts_worth_showing(system, sheet)
    if own_form:  # the rulebook's form, then whatever it has no line for
        facts = [fact for fact in facts if not fact.is_default and fact.field.label not in dict(own_form)]
    pairs = [("Name", version.name), *(own_form or ()), *((fact.field.label, fact.text) for fact in facts)]
    if held:
        pairs.append((kit.LABEL, list_text(held)))
    for label, value in pairs:
        yield [Bold(f"{label}:"), " ", value]
    figures = [
        each for each in outline.figures(character.community, sheet, npc=character.npc) if not each.section
    ]
    if figures and not own_form:
        yield [Italic(" · ".join(f"{figure.label} {figure.value}" for figure in figures))]
    if not character.npc:
        yield [Link(absolute_url(character.get_absolute_url()), "Full sheet")]
    if version.description:
        yield []
        yield [Bold("Description:")]
        yield from ([line] if line else [] for line in version.description.splitlines())
