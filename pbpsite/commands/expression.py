"""The dice expression that `roll` and `odds` take on the command line."""

import argparse
import re

from pbpsite.commands import BadInput
from pbpsite.dice.notation import Notation, NotationError, parse


def add_expression(parser: argparse.ArgumentParser) -> None:
    # argparse takes "-1d4+5" for an option unless it looks like a negative number, and has no public switch.
    parser._negative_number_matcher = re.compile(r"-(?!-|h$)")
    parser.add_argument("expression", metavar="EXPR", nargs="+", help='dice notation, such as "4d6kh3"')
    parser.add_argument("--json", action="store_true", help="print JSON")


def read_expression(args: argparse.Namespace) -> Notation:
    text = " ".join(args.expression)
    try:
        return parse(text)
    except NotationError as error:
        shown = "".join(char if char.isprintable() else " " for char in text[: error.position + 60])
        pointer = f"\n  {shown}\n  {' ' * error.position}^" if text else ""
        raise BadInput(f"at character {error.position + 1}: {error.message}{pointer}") from error
