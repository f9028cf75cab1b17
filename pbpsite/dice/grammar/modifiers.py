"""The grammar of one dice term: how many, how many sides, and its modifiers."""

import re

from msgspec.structs import replace

from pbpsite.dice.expressions import Condition, DicePool, Explode, Keep, Reroll
from pbpsite.dice.grammar.scanner import Scanner

MAX_SIDES = 1_000_000

_DICE = re.compile(r" *(?P<count>[0-9]+)?d(?P<sides>[0-9]+|%|f)")
_MODIFIER = re.compile(
    r"""
      (?P<keep>k[hl]?|d[hl]|d(?![a-z]))(?P<kept>[0-9]+)?
    | (?P<reroll>ro?)(?P<face>[0-9]+)?
    | o(?P<open>[0-9]+)
    | \ *mi(?P<least>[0-9]+)
    | \ +(?P<spaced>k[hl]?|d[hl])(?P<spaced_kept>[0-9]+)(?!\w)
    | ,?\ +(?P<verb>keep|drop)\ +(?:the\ +)?(?:(?P<before>[0-9]+)\ +)?
      (?P<end>highest|lowest)\b(?:\ +(?P<after>[0-9]+)(?!\w))?
    | \ *(?P<explode>!!?)(?P<stray>[0-9]+)?
    | (?P<counting>)(?=\ *[<>=])
    """,
    re.VERBOSE,
)
_CONDITION = re.compile(r" *(?P<sign>[<>]=?|=) *(?P<number>-?[0-9]+)?")
_SHORT_KEEPS = {"k": "kh", "d": "dl"}


def read_pool(scanner: Scanner, count: int = 1) -> DicePool | None:
    """`count` is for dice with no number before them."""
    match = scanner.take(_DICE)
    if not match:
        return None
    pool = _bare_pool(scanner, match, count)
    while modifier := scanner.take(_MODIFIER):
        if modifier["counting"] is not None and not scanner.counts(pool):
            break
        field, name, value = _modifier(scanner, modifier, pool)
        if getattr(pool, field) is not None:
            raise scanner.error(
                f"These dice already have a rule for {name}. Give one only.", modifier.start()
            )
        pool = replace(pool, **{field: value})
        if problem := pool_problem(pool):
            raise scanner.error(problem, modifier.start())
    return pool


def _bare_pool(scanner: Scanner, match: re.Match[str], count: int) -> DicePool:
    count = scanner.whole(match, "count") if match["count"] else count
    if count == 0:
        raise scanner.error("Roll at least one die.", match.start("count"))
    if match["sides"] == "f":
        return DicePool(count, 3, fudge=True)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if not 1 <= sides <= MAX_SIDES:
        raise scanner.error(f"A die has from 1 to {MAX_SIDES:,} sides.", match.start("sides"))
    return DicePool(count, sides)


def _modifier(
    scanner: Scanner, match: re.Match[str], pool: DicePool
) -> tuple[str, str, Keep | Reroll | Explode | Condition | int | None]:
    """The field of the pool that this modifier sets, its name in words, and its value."""
    if kind := match["keep"] or match["spaced"] or (match["verb"] and match["verb"][0] + match["end"][0]):
        given = next((group for group in ("kept", "spaced_kept", "before", "after") if match[group]), None)
        number = scanner.whole(match, given) if given else 1
        return "keep", "keeping or dropping", Keep(_SHORT_KEEPS.get(kind, kind), number)
    if match["least"]:
        return "least", "the lowest value", scanner.whole(match, "least")
    if match["reroll"]:
        return "reroll", "rerolling", Reroll(_reroll_condition(scanner, match), once=match["reroll"] == "ro")
    if match["open"]:
        return "explode", "exploding", Explode(Condition(">=", scanner.whole(match, "open")), compound=True)
    if mark := match["explode"]:
        if face := match["stray"]:
            hint = f"Write {mark}>={face} to explode on {face} or more, or {mark}={face} for {face} only."
            raise scanner.error(hint, match.start("explode"))
        when = _condition(scanner) or Condition("=", pool.values[-1])
        return "explode", "exploding", Explode(when, compound=mark == "!!")
    return "target", "counting", _condition(scanner)


def _reroll_condition(scanner: Scanner, match: re.Match[str]) -> Condition:
    mark, face = match["reroll"], match["face"]
    if face == "1":
        return Condition("=", 1)
    if face:
        hint = f"Write {mark}<={face} to reroll {face} or less, or {mark}={face} for {face} only."
        raise scanner.error(f"Dice rollers disagree about {mark}{face}. {hint}", match.start())
    if condition := _condition(scanner):
        return condition
    raise scanner.error(
        f"Say what to reroll, as in {mark}1 or {mark}<=2. A label needs a space before it.", match.start()
    )


def _condition(scanner: Scanner) -> Condition | None:
    match = scanner.take(_CONDITION)
    if not match:
        return None
    sign = match["sign"]
    if not match["number"]:
        raise scanner.error("A comparison is >=, <= or = and then a whole number.", match.start("sign"))
    number = scanner.whole(match, "number")
    if sign in ("<", ">"):
        beyond = number + (1 if sign == ">" else -1)
        hint = f"Write {sign}={number} to include {number}, or {sign}={beyond} to leave it out."
        raise scanner.error(f"Dice rollers disagree about {sign}{number}. {hint}", match.start("sign"))
    return Condition(sign, number)


def pool_problem(pool: DicePool) -> str:
    values = pool.values
    if pool.reroll and pool.reroll.when.matches(values[0]) and pool.reroll.when.matches(values[-1]):
        return "Every face of this die would be rerolled."
    if pool.explode and all(map(pool.explode.when.matches, _lowest_and_highest(pool))):
        return "This die would always explode."
    if pool.least is not None and pool.least > values[-1]:
        return "The lowest value must be one that the die can show."
    if pool.least is not None and pool.explode:
        return "Dice cannot both explode and have a lowest value."
    if pool.keep and pool.keep.number == 0:
        return "Keep or drop at least one die."
    if pool.keep and not pool.keep.ranks(pool.count):
        return "That would drop every die."
    return ""


def _lowest_and_highest(pool: DicePool) -> tuple[int, int]:
    """The extremes that a die can show once its rerolls are over."""
    low, high = pool.values[0], pool.values[-1]
    if pool.reroll and not pool.reroll.once:
        when = pool.reroll.when
        return when.number + 1 if when.matches(low) else low, when.number - 1 if when.matches(high) else high
    return low, high
