"""`pbpsite rules`: print a starter's rule set, or check a file."""

import argparse
from pathlib import Path

from pbpsite.commands import BadInput
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets import library

HELP = "Print a starter's rule set, or check a rule-set file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    keys = library.starter_keys()
    which.add_argument("key", nargs="?", choices=keys, metavar="KEY", help=f"one of: {', '.join(keys)}")
    which.add_argument("--check", type=Path, metavar="FILE", help="name every fault in this file")


def run(args: argparse.Namespace) -> int:
    if args.key:
        print(library.starter_text(args.key), end="")
        return 0
    try:
        system = library.from_file(args.check)
    except Invalid as invalid:
        raise BadInput("\n".join([f"{args.check} cannot be used.", *map(str, invalid.problems)])) from invalid
    print(f"{system.name} has no faults. Its hash is {system.digest}.")
    return 0
