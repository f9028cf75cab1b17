"""A sheet as text for a forum profile. Its lines paste back in."""

import re
from collections.abc import Iterator, Sequence

from characters import kit
from characters.exchange.labels import kit_text, text_of_fact
from characters.kit import Holding
from characters.models import Character, profiles
from characters.presenters import outline
from characters.presenters.facts import facts_worth_showing, sheet_facts
from pbpsite.posts import Bold, Italic, Line, Link, render_each
from pbpsite.rules.battle import stored
from pbpsite.web.text import absolute_url

# The line that ends the fields. After it, nothing in the description is taken for one.
LINK_TEXT, NPC_TEXT = "Full sheet", "From the bestiary"
COLON = "\N{MODIFIER LETTER COLON}"  # ends a line of a profile that would be taken for a heading
FOOTER = re.compile(rf"{LINK_TEXT}(?::? \S+/s/\w+)?|{NPC_TEXT}")


def forum_texts(character: Character, held: Sequence[Holding]) -> dict[str, str]:
    return render_each(list(_lines(character, held)), character.community.dialect)


def _lines(character: Character, held: Sequence[Holding]) -> Iterator[Line]:
    version = character.current
    for label, value in _fields(character, held):
        yield [Bold(f"{label}:"), " ", value]
    profile = profiles.filled_in(character.community, version.profile)
    for field, text in profile:
        if not field.long:
            yield [Bold(f"{field.label}:"), " ", text]
    figures = outline.figures(character.community, character.sheet_as_approved(version), npc=character.npc)
    if figures:
        main = [each for each in figures if not each.section] or [
            each for each in figures if each.section == figures[0].section
        ]
        yield [Italic(" · ".join(f"{figure.label} {figure.value}" for figure in main))]
    yield [Italic(NPC_TEXT) if character.npc else Link(absolute_url(character.get_absolute_url()), LINK_TEXT)]
    long = [*profiles.defined(character.community), profiles.OTHER]
    headings = {"Description:", *(f"{field.label}:" for field in long if field.long)}
    for field, text in profile:
        if field.long:
            yield []
            yield [Bold(f"{field.label}:")]
            for line in map(str.strip, text.splitlines()):
                yield [line[:-1] + COLON if line in headings else line]
    if version.description:
        yield []
        yield [Bold("Description:")]
        yield from ([line] if line else [] for line in version.description.splitlines())


def _fields(character: Character, held: Sequence[Holding]) -> Iterator[tuple[str, str]]:
    """The rulebook's form if it has one, and whatever else a reader could not assume."""
    system, version = character.system, character.current
    sheet = character.sheet_as_approved(version)
    own_form = dict(system.sheets.forum_form(stored.typed(sheet, system.Sheet)) or ())
    shown = () if own_form else {fact.key for fact in facts_worth_showing(system, sheet)}
    yield "Name", version.name
    yield from own_form.items()
    for fact in sheet_facts(system, sheet):
        if (fact.key in shown or not fact.is_default) and fact.field.label not in own_form:
            yield fact.field.label, text_of_fact(fact)
    if held:
        yield kit.LABEL, kit_text([(holding.entry.name, holding.quantity) for holding in held])
