"""Posts written once as neutral lines, and printed in each forum's dialect."""

from pbpsite.posts.dialects import DIALECTS, gap, render, render_each
from pbpsite.posts.escaping import escape, printable
from pbpsite.posts.lines import Bold, Italic, Line, Link, LinkedImage, Span
from pbpsite.posts.pasted import read_back

__all__ = [
    "DIALECTS",
    "Bold",
    "Italic",
    "Line",
    "Link",
    "LinkedImage",
    "Span",
    "escape",
    "gap",
    "printable",
    "read_back",
    "render",
    "render_each",
]
