"""`pbpsite odds`: the exact chance of each total."""

import argparse
import json
import sys
from fractions import Fraction

from pbpsite.commands import BadInput
from pbpsite.commands.expression import add_expression, read_expression
from pbpsite.dice.numbers import number_text
from pbpsite.dice.odds import NoOdds, Odds, odds_of

HELP = "Work out the exact odds of a roll"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_expression(parser)


def run(args: argparse.Namespace) -> int:
    understood = read_expression(args).understood
    try:
        odds = odds_of(" ".join(args.expression))
    except NoOdds as error:
        raise BadInput(str(error)) from error
    if args.json:
        print(json.dumps({number_text(total): str(chance) for total, chance in odds.chances.items()}))
    else:
        print(f"{understood}: mean {float(odds.mean):,.2f}")
        _print_table(odds)
    if odds.note:
        print(odds.note, file=sys.stderr if args.json else sys.stdout)
    return 0


def _print_table(odds: Odds) -> None:
    print(f"{'Total':>10} {'Chance':>10} {'At least':>10}")
    at_least = Fraction(1)
    for total, chance in odds.chances.items():
        print(f"{number_text(total):>10} {_percent(chance):>10} {_percent(at_least):>10}")
        at_least -= chance


def _percent(chance: Fraction) -> str:
    """Never rounds what is possible to 0%, or what is uncertain to 100%."""
    text = f"{float(chance):.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text) if chance < 1 else text
