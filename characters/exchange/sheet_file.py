"""A sheet as a JSON file."""

from typing import Any

import msgspec

from characters import kit
from characters.content import Content
from characters.editor import Editor
from characters.exchange.labels import ParsedSheet
from characters.exchange.uploads import Heading, read_json, write_json
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.fields import clean_each, fold
from pbpsite.rules.problems import Invalid, Problem

FORMAT = "pbp-sheet/1"


class Held(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    quantity: int = 1


class SheetFile(Heading, forbid_unknown_fields=True):
    name: str = ""
    description: str = ""
    sheet: dict[str, Any] = {}
    kit: list[Held] = []


def write_sheet(community: Community, content: Content) -> bytes:
    held = [Held(each.entry.name, each.quantity) for each in kit.holdings(community, content.kit)]
    return write_json(
        SheetFile(FORMAT, community.system_key, content.name, content.description, content.sheet, held)
    )


def read_sheet(editor: Editor, data: bytes) -> ParsedSheet:
    file, reading = read_json(data, SheetFile, FORMAT, editor.system), ParsedSheet()
    if len(file.kit) > kit.MOST_ENTRIES:
        raise Invalid.because(f"A sheet holds at most {kit.MOST_ENTRIES} catalog entries.")
    sheet, problems = clean_each(editor.sheet_fields | editor.locked, file.sheet)
    if problems:
        raise Invalid(Problem((), str(problem)) for problem in problems)
    for key, field in editor.locked.items():
        if sheet.pop(key) != field.clean(None):
            reading.leave_out(field.label, "only a GM sets this")
    ids = {fold(name): pk for pk, name in editor.entries.items()}
    rows = []
    for held in file.kit:
        if entry := ids.get(fold(held.name)):
            rows.append({"entry": entry, "quantity": held.quantity})
        else:
            reading.leave_out(held.name, "it is not in this community's catalog")
    reading.values = {**sheet, "name": file.name, "description": file.description, "kit": rows}
    return reading
