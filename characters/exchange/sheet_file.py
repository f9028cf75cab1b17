"""A sheet as a JSON file."""

from typing import Any

import msgspec

from characters import kit
from characters.content import Content
from characters.editor import Editor
from characters.exchange.labels import ParsedSheet, bare
from characters.exchange.uploads import FileHeader, read_json, write_json
from characters.models import profiles
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import clean_each, fold
from pbpsite.rules.problems import Invalid, Problem

FORMAT = "pbp-sheet/1"


class Held(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    quantity: int = 1


class SheetFile(FileHeader, forbid_unknown_fields=True):
    name: str = ""
    description: str = ""
    sheet: dict[str, Any] = {}
    kit: list[Held] = []
    profile: dict[str, str] = {}  # by label


def write_sheet(community: Community, content: Content) -> bytes:
    held = [Held(each.entry.name, each.quantity) for each in kit.holdings(community, content.kit)]
    words, profile = (content.name, content.description), profiles.by_label(community, content.profile)
    return write_json(SheetFile(FORMAT, community.system_key, *words, content.sheet, held, profile))


def read_sheet(editor: Editor, data: bytes) -> ParsedSheet:
    file, reading = read_json(data, SheetFile, FORMAT, editor.system), ParsedSheet()
    if len(file.kit) > kit.MOST_ENTRIES:
        raise Invalid.because(f"A sheet holds at most {kit.MOST_ENTRIES} catalog entries.")
    sheet, problems = clean_each(editor.sheet_fields | editor.locked, file.sheet)
    if problems:
        raise Invalid(Problem((), str(problem)) for problem in problems)
    for key, field in editor.locked.items():
        value = sheet.pop(key)
        if asked := editor.asked_level(key, value):
            sheet |= asked
        elif value != field.clean(None):
            reading.leave_out(field.label, "only a GM sets this")
    ids = {fold(name): pk for pk, name in editor.entries.items()}
    rows = []
    for held in file.kit:
        if entry := ids.get(fold(held.name)):
            rows.append({"entry": entry, "quantity": held.quantity})
        else:
            reading.leave_out(held.name, "it is not in this community's catalog")
    reading.values = {**sheet, "name": file.name, "description": file.description, "kit": rows}
    names = {bare(each.label): each.name for each in editor.profile}
    for label, text in file.profile.items():
        name = names.get(bare(label))
        if not names:
            reading.leave_out(label, "an NPC has no profile")
        elif name in (None, profiles.OTHER.name):
            reading.keep("" if name else label, text)
        else:
            reading.values[str(name)] = text
    return reading
