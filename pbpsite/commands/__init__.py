"""Commands that start without Django.

Each module has `HELP`, `add_arguments(parser)` and `run(args) -> int`.
"""


class BadInput(Exception):
    """Something the user can put right. The command prints the message and exits with status 2."""
