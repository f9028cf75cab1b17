"""The dice expression that `roll` and `odds` take on the command line."""

import argparse

from pbpsite.commands import BadInput
from pbpsite.dice.notation import Notation, NotationError, parse


def add_expression(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "expression", metavar="EXPR", nargs="+", type=_unguarded, help='dice notation, such as "4d6kh3"'
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def _unguarded(word: str) -> str:
    """Without the space that `cli` puts before a minus."""
    return word[1:] if word.startswith(" -") else word


def read_expression(args: argparse.Namespace) -> Notation:
    text = " ".join(args.expression)
    try:
        return parse(text)
    except NotationError as error:
        shown = "".join(char if char.isprintable() else " " for char in text[: error.position + 60])
        pointer = f"\n  {shown}\n  {' ' * error.position}^" if text else ""
        raise BadInput(f"at character {error.position + 1}: {error.message}{pointer}") from error
