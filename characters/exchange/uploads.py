"""What every uploaded file goes through."""

from typing import TypeVar

import msgspec

from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Invalid
from pbpsite.rules.system import AnySystem

MOST_MEGABYTES = 8


class FileHeader(msgspec.Struct):
    format: str = ""
    system: str = ""


File = TypeVar("File", bound=FileHeader)


def text_of(data: bytes, advice: str) -> str:
    if len(data) > MOST_MEGABYTES * 2**20:
        raise Invalid.because(f"The file is larger than {MOST_MEGABYTES} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Invalid.because(f"The file is not UTF-8 text. {advice}") from error


def read_json(data: bytes, kind: type[File], expected: str, system: AnySystem) -> File:
    text = text_of(data, "Save it as UTF-8 and try again.")
    try:
        heading = msgspec.json.decode(text, type=FileHeader)
        if fold(heading.format) != expected:
            raise Invalid.because(f"This is not the right kind of file: its “format” should be “{expected}”.")
        if fold(heading.system) != system.key:
            raise Invalid.because(
                f"The file is for the system “{heading.system[:30]}”, and this community uses “{system.key}”."
            )
        return msgspec.json.decode(text, type=kind, strict=False)  # people put numbers in quotes
    except msgspec.DecodeError as error:
        raise Invalid.because(f"The file cannot be read as JSON. {str(error)[:200]}.") from error
    except RecursionError as error:
        raise Invalid.because("The file cannot be read: it is nested too deeply.") from error


def write_json(file: FileHeader) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file), indent=2) + b"\n"
