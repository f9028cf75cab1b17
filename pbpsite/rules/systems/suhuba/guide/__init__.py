"""The rules page, in our own words, with its figures drawn from the code."""

from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.systems.suhuba.guide import combat, field, magic
from pbpsite.rules.systems.suhuba.settings import Settings

CREDIT = "These rules are the Suhuba role-playing forum's, from its Battle Basics thread, retold here."


def guide(settings: Settings) -> Guide:
    return Guide(CREDIT, [*combat.sections(settings), *field.sections(settings), *magic.sections()])
