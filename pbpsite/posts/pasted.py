"""Reads a post back from the text that someone copied off a forum."""

import re

from pbpsite.posts.escaping import JOINER, LOOK_ALIKES

# No pattern can run past the next opening bracket, so a long thread takes linear time.
_BBCODE_LINK = re.compile(r"""\[url=["']?([^\[\]\s"']+)["']?\]([^\[\n]*)""", re.IGNORECASE)
_MARKDOWN_TARGET = re.compile(r"\]\(<?([^\[\]()<>\s]+)>?\)")
_MARKDOWN_OPENING = re.compile(r"!?\[(?=!\[|[^\[\]\n]*\]\()")
_INLINE_TAG = re.compile(r"\[/?(?:b|i|u|s|color|size|font)(?:=[^\[\]\n]*)?\]", re.IGNORECASE)
_OTHER_TAG = re.compile(r"\[(?:/?[a-z]+(?:[= ][^\[\]\n]*)?|\*)\]", re.IGNORECASE)
_BACKSLASH = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_MARKS = re.compile(r"[*`]+|~~|__")
_QUOTING = re.compile(r"^[ >]+", re.MULTILINE)
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")  # Not a lone space, which would cut a thread into its words.


def read_back(text: str) -> str:
    """The words and addresses of a post, line for line, without its markup or our escaping."""
    text = _BACKSLASH.sub("", "\n".join(text.splitlines()))
    text = _INLINE_TAG.sub("", text)
    text = _BBCODE_LINK.sub(r"\2 \1 ", text)
    text = _MARKDOWN_TARGET.sub(r" \1 ", _MARKDOWN_OPENING.sub("", text))
    text = _MARKS.sub("", _OTHER_TAG.sub(" ", text))
    text = _QUOTING.sub("", _SPACES.sub(" ", text)).replace(JOINER, "")
    for original, look_alike in LOOK_ALIKES.items():
        text = text.replace(look_alike, original)
    return "\n".join(line.strip() for line in text.split("\n"))
