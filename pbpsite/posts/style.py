"""How a community's owner wants its battles' posts to look."""

from typing import Literal

from msgspec import Struct

PLACEHOLDERS = ("battle", "fighter", "round")


class Style(Struct, frozen=True):
    heading: str = ""  # text, with placeholders in braces
    bold_colour: str = ""  # as #rrggbb
    working_colour: str = ""
    working: Literal["inline", "quote", "spoiler"] = "inline"
    status: Literal["whole", "changed"] = "whole"
    links: Literal["each", "one"] = "each"
    story: bool = False  # whether players get a box for it


USUAL = Style()
