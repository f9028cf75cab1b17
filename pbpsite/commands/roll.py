"""`pbpsite roll`: a practice roll, which is not stored."""

import argparse
import json

from pbpsite.commands import BadInput
from pbpsite.commands.expression import add_expression, read_expression
from pbpsite.dice.expressions import Notation
from pbpsite.dice.rolling import Roll, roll
from pbpsite.dice.sources import FixedDice, WrongDice, practice_dice
from pbpsite.dice.wording import CUT_SHORT, label_warning, roll_text

HELP = "Make a practice roll"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_expression(parser)
    parser.add_argument("--faces", type=_faces, metavar="6,5,3", help="use exactly these faces, in order")


def run(args: argparse.Namespace) -> int:
    notation = read_expression(args)
    rolled = roll(notation, practice_dice) if args.faces is None else _replay(notation, args.faces)
    if args.json:
        totals = [int(total) if total.denominator == 1 else float(total) for total in rolled.totals]
        note = {"note": CUT_SHORT} if rolled.cut_short else {}
        outcomes = [result.outcome for result in rolled.results]
        printed = {"totals": totals, "label": notation.label, "understood": notation.understood}
        print(json.dumps(printed | ({"outcomes": outcomes} if any(outcomes) else {}) | note))
        return 0
    print(f"{notation.label}: {roll_text(rolled)}" if notation.label else roll_text(rolled))
    if warning := label_warning(notation):
        print(warning)
    return 0


def _faces(text: str) -> list[int]:
    try:
        return [int(face) for face in text.replace(",", " ").split()]
    except ValueError:
        raise argparse.ArgumentTypeError("give whole numbers with commas between, such as 6,5,3") from None


def _replay(notation: Notation, faces: list[int]) -> Roll:
    dice = FixedDice(faces)
    try:
        rolled = roll(notation, dice)
        dice.finish()
    except WrongDice as error:
        raise BadInput(str(error)) from error
    return rolled
