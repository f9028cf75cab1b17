"""The `pbpsite` command: our own commands first, then Django's."""

import argparse
import importlib
import re
import sys
from collections.abc import Iterable, Sequence

from pbpsite.commands import BadInput

COMMANDS = {"serve": "pbpsite.ops.serve"} | {
    name: f"pbpsite.commands.{name}" for name in ("roll", "odds", "scenario", "rules", "simulate", "verify")
}
EPILOG = "To look after a site there are also backup, restore, audit and more: see `pbpsite help`."


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    name = arguments[0]
    if name in ("roll", "odds"):  # argparse would take "-1d4+5" for an option
        arguments = [re.sub(r"^-(?!-|h$)", " -", word) for word in arguments]
    try:
        if name in COMMANDS or name.startswith("-"):
            # Only the command asked for is imported, so that a roll starts at once.
            args = _parser([name] if name in COMMANDS else COMMANDS).parse_args(arguments)
            return int(args.run(args))
        return _manage(arguments)
    except BadInput as error:
        print(f"pbpsite {name}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser(names: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pbpsite", epilog=EPILOG)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        module = importlib.import_module(COMMANDS[name])
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser


def _manage(arguments: list[str]) -> int:
    from django.core.management import execute_from_command_line, get_commands  # noqa: PLC0415

    from pbpsite.ops.startup import start_django  # noqa: PLC0415

    start_django()
    if arguments[0] not in {*get_commands(), "help", "version"}:
        raise BadInput("there is no such command. `pbpsite --help` lists them.")
    execute_from_command_line(["pbpsite", *arguments])
    return 0
