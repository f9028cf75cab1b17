"""The grammar of a formula: a roll's sums, with these above them.

formula    = both {"or" both}
both       = negation {"and" negation}
negation   = ["not"] comparison
comparison = sum [("<" | "<=" | "=" | "<>" | ">=" | ">") sum]
name       = words {"." words} ["(" formula {"," formula} ")"]
"""

import difflib
import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from pbpsite.dice.expressions import Condition, Constant, DicePool, Keep, Node
from pbpsite.dice.formulas.tree import Name, NameUse, Operation, Reference, Scope, VariablePool
from pbpsite.dice.grammar.hints import missing_term, unexpected
from pbpsite.dice.grammar.scanner import NotationError
from pbpsite.dice.grammar.sums import END, FUNCTION, PLUS, SumParser, name_key

_OR, _AND, _NOT = re.compile(r" *\bor\b"), re.compile(r" *\band\b"), re.compile(r" *not\b")
_COMPARING = re.compile(r" *(<=|>=|<>|!=|==?|<|>)")
_SPELLINGS = {"!=": "<>", "==": "="}
_SPECIAL = re.compile(r" *(if|twice|sum|count) *\(")
_MOST_COMPARED = 40
_TIMES = re.compile(r" +x\b")
_AS_IN_A_CELL = re.compile(r" *=")
_LOOK_UPS = {"vlookup", "hlookup", "xlookup", "lookup", "index"}
_OPENING = re.compile(r" *\(")
_DOT = re.compile(r"\.(?=[^\W\d]|\")")
_UNKNOWN = re.compile(r'"([^"]*)"|((?!(?:and|or)\b)[^\W\d][\w\']*(?: +(?!(?:and|or)\b)[\w\']+)*)')
_THRESHOLD = re.compile(r"([<>]=|=)(?=[^ =])")
_LITERAL = re.compile(r"(?P<gap> *)(?P<sign>[<>]=|=) *(?P<number>-?[0-9]+)(?![0-9.])")
_EDGE = re.compile(r" *(adv|dis) *$")
_BARE = re.compile(rf"(?!d[0-9%]|df\b|{FUNCTION}|(?:and|or|not|plus|minus)\b)[^\W\d][\w']*(?: [\w']+)*")
_OPERATOR = re.compile(r"\b(?:and|or)\b", re.IGNORECASE)
_RESERVED = {"if", "twice", "sum", "count", "floor", "ceil", "round", "abs", "min", "max"}


def spelled(label: str) -> str:
    """A label as a formula writes it: in quotes if it would read as syntax."""
    bare = _BARE.fullmatch(label.lower()) and label.lower() not in _RESERVED and not _OPERATOR.search(label)
    return label if bare else '"{}"'.format(label.replace('"', "'"))


def kind_of(node: Node) -> str:
    return node.name.kind if isinstance(node, Reference) else "number"


def _hint(unknown: str, scope: Scope) -> str:
    if unknown in _LOOK_UPS:
        return " To look something up, write the table's name and brackets, as in Slots(Level)."
    for holder in scope.values():
        if holder.kind != "list" and (member := holder.members.get(unknown)) and holder.read is None:
            return f" The nearest is {spelled(holder.label)}.{spelled(member.label)}."
    nearest = _nearest(unknown[:_MOST_COMPARED], tuple(scope))
    return f" The nearest is {spelled(scope[nearest].label)}." if nearest else ""


@lru_cache(maxsize=64)
def _nearest(unknown: str, known: tuple[str, ...]) -> str:
    """Slow, and a name that has been removed is missed by many formulas at once."""
    return "".join(difflib.get_close_matches(unknown, known, 1, 0))


class FormulaParser(SumParser):
    """With `strict`, a comparison after dice that could be read in two ways is refused."""

    def __init__(self, typed: str, scope: Scope, *, strict: bool) -> None:
        super().__init__(typed)
        self.scope, self.strict = scope, strict
        self.uses: list[NameUse] = []
        self.twenties: list[DicePool] = []
        self.edge: Keep | None = None  # set for a second reading, once adv or dis has been seen
        self.unplaced: dict[int, tuple[Reference, int]] = {}  # choices and lists that no sum may hold

    def formula(self) -> Node:
        self.take(_AS_IN_A_CELL)
        if self.peek(END):
            raise NotationError("Type a number, dice or a sum, such as 2d6 + 3.", len(self.typed))
        self.take(PLUS)
        start, tree = self.at, self.inside_brackets()
        if edge := self.peek(_EDGE):
            if [(pool.count, pool.keep) for pool in self.twenties] != [(1, None)]:
                raise self.error(f"{edge[1]} needs exactly one d20.", edge.start(1))
            self.at, self.edge = start, Keep("kh" if edge[1] == "adv" else "kl", 1)
            self.uses, self.unplaced = [], {}
            tree = self.inside_brackets()
            self.take(_EDGE)
        if not self.peek(END):
            raise self.stray()
        for node, at in self.unplaced.values():
            if node.name.kind == "list":
                raise self.error(f"{node.spelled} is a list. Write sum({node.spelled}) or count(…).", at)
            raise self.error(f"{node.spelled} is a choice. Compare it with =, or look it up in a table.", at)
        return tree

    def stray(self) -> NotationError:
        at = self.next_word_at()
        if self.peek(_COMPARING):
            return self.error("Compare two things at a time, as in 7 <= Total and Total <= 9.", at)
        if self.peek(_TIMES):
            return self.error("To multiply, write *.", at)
        if at > self.at and self.text[at].isalnum():
            return self.error("Put an operator before this, such as + or “and”.", at)
        return unexpected(self, "This is not part of a formula.")

    def inside_brackets(self) -> Node:
        return self.joined("or", _OR, lambda: self.joined("and", _AND, self.negation))

    def joined(self, sign: str, word: re.Pattern[str], operand: Callable[[], Node]) -> Node:
        operands = [operand()]
        while self.take(word):
            operands.append(operand())
        return Operation(sign, tuple(operands)) if len(operands) > 1 else operands[0]

    def negation(self) -> Node:
        return Operation("not", (self.comparison(),)) if self.take(_NOT) else self.comparison()

    def comparison(self) -> Node:
        left = self.sum()
        if not (match := self.take(_COMPARING)):
            return left
        sign, at = _SPELLINGS.get(match[1], match[1]), self.next_word_at()
        if not (isinstance(left, Reference) and left.name.kind == "choice"):
            return Operation(sign, (left, self.sum()))
        right = self.reference({**left.name.options, **self.scope})
        if right is None:
            raise self.unknown(left.name.options, at)
        if sign not in ("=", "<>") or kind_of(right) != "choice":
            raise self.error(f"{left.spelled} is a choice, so it can only be = or <> another choice.", at)
        self.place(left, right)
        return Operation(sign, (left, right))

    def place(self, *nodes: Node) -> None:
        for node in nodes:
            self.unplaced.pop(id(node), None)

    def named(self) -> Node | None:
        if not (match := self.take(_SPECIAL)):
            return self.reference(self.scope)
        function, at = match[1], match.start(1)
        operands = self.arguments(match.end() - 1)
        if function == "if":
            if len(operands) != 3:
                raise self.error("if needs three parts: if(test, value if so, value if not).", at)
        elif len(operands) != 1:
            raise self.error(f"{function} takes one value.", at)
        elif function != "twice":
            if kind_of(operands[0]) != "list":
                raise self.error(f"{function} needs a list or its column, as in {function}(Gear.Weight).", at)
            self.place(*operands)
        return Operation(function, operands)

    def reference(self, scope: Scope) -> Reference | None:
        start = self.next_word_at()
        if not (name := self.one_name(scope, start)):
            return None
        labels = [name.label]
        while name.members and self.take(_DOT):
            if not (member := self.one_name(name.members, self.at)):
                raise self.unknown(name.members, self.at)
            name = member
            labels.append(name.label)
        text = ".".join(labels)
        if name.read is None:
            example = next((f", as in {text}.{spelled(each.label)}" for each in name.members.values()), "")
            raise self.error(f"Say which of its values you mean{example}.", start)
        node = Reference(name, text, self.handed_to(name, start) if name.takes else ())
        if name.kind != "number":
            self.unplaced[id(node)] = node, start
        return node

    def one_name(self, scope: Scope, start: int) -> Name | None:
        if not (found := self.find_name(scope, start)):
            return None
        name, self.at = scope[found[0]], found[1]
        self.uses.append(NameUse(name, self.typed_position(start), self.typed_position(self.at)))
        return name

    def handed_to(self, name: Name, start: int) -> tuple[Node, ...]:
        arguments = self.arguments(opening.end() - 1) if (opening := self.take(_OPENING)) else ()
        if tuple(map(kind_of, arguments)) != name.takes:
            wanted = " and ".join(f"a {kind}" for kind in name.takes)
            raise self.error(f"{name.label} needs {wanted}, in brackets after it.", start)
        self.place(*arguments)
        return arguments

    def no_term(self) -> Exception:
        at = self.next_word_at()
        return self.unknown(self.scope, at) if _UNKNOWN.match(self.text, at) else missing_term(self)

    def unknown(self, scope: Scope, at: int) -> NotationError:
        if not (match := _UNKNOWN.match(self.text, at)):
            return self.error("A name must come here.", at)
        typed = self.words(*match.span(match.lastindex or 0))
        return self.error(f"Nothing here is called “{typed}”.{_hint(name_key(typed), scope)}", at)

    def counts(self, pool: DicePool) -> bool:
        if not (literal := self.peek(_LITERAL)):
            return False
        if not self.strict:
            return True
        if pool.count == 1 and not pool.explode:
            return False
        if literal["gap"]:
            test = literal["sign"] + literal["number"]
            hint = f"Write {test} with no space before it to count the dice, or put the dice in brackets"
            raise self.error(f"{hint} to compare their total.", literal.start("sign"))
        return True

    def dice_term(self, pool: DicePool, count: Node | None, at: int) -> Node:
        kept = target = None
        if pool.sides == 20:
            self.twenties.append(pool)
            pool = replace(pool, count=2, keep=self.edge) if self.edge else pool
        if pool.keep and self.text[self.at - 1].isalpha() and self.text.startswith("(", self.at):
            self.at += 1
            kept = self.call("", self.at - 1)
        if (pool.count > 1 or pool.explode) and not pool.target and (sign := self.take(_THRESHOLD)):
            if not (target := self.named() if self.text[self.at] != "(" else None):
                target = self.bracket_or_number()
            pool = replace(pool, target=Condition(sign[1], 0))
        return VariablePool(pool, count, kept, target) if count or kept or target else pool

    def bracket_or_number(self) -> Node:
        """Never dice, whose own target could nest without any bracket to count."""
        if opening := self.take(_OPENING):
            return self.call("", opening.end() - 1)
        if number := self.take(re.compile(r"(?P<number>[0-9]+)")):
            return Constant(self.whole(number, "number"))
        raise self.no_term()

    def check_divisor(self, node: Node, at: int) -> None:
        if node == Constant(0):
            raise self.error("You cannot divide by 0.", at)
