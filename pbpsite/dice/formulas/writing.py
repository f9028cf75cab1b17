"""A formula as text: as it was understood, and as the working of one run."""

from collections.abc import Callable

from pbpsite.dice.expressions import TIMES, Call, DicePool, Negative, Node, Noted, Operations
from pbpsite.dice.formulas.running import COMPARISONS, Run
from pbpsite.dice.formulas.tree import Operation, Reference, VariablePool
from pbpsite.dice.numbers import number_text
from pbpsite.dice.wording import die_text

TESTS = (*COMPARISONS, "and", "or", "not")
_SLOT = "\0"  # which no label or note can hold

Writer = Callable[[Run], str]


def written(node: Node, respell: Callable[[Node], str | None] = lambda _node: None) -> str:
    """`respell` may give other text for any part."""
    if (text := respell(node)) is not None:
        return text
    return _spelled(node, lambda part: written(part, respell))


def _spelled(node: Node, part: Callable[[Node], str]) -> str:
    match node:
        case Operations():
            return part(node.first) + "".join(
                f" {sign.replace('*', TIMES)} {part(n)}" for sign, n in node.rest
            )
        case Negative():
            return f"-{part(node.inner)}"
        case Noted():
            return f"{part(node.inner)}[{node.note}]"
        case Reference(_, spelled, ()):
            return spelled
        case Operation("not", (operand,)):
            return f"not {part(operand)}"
        case Operation(sign, operands) if sign in TESTS:
            return f" {sign} ".join(map(part, operands))
        case Call(name, arguments) | Reference(_, name, arguments) | Operation(name, arguments):
            return f"{name}({', '.join(map(part, arguments))})"
        case VariablePool():
            return _variable_pool(node, part)
    return str(node)


def _variable_pool(node: VariablePool, part: Callable[[Node], str]) -> str:
    pool, text = node.pool, str(node.pool)
    if node.target and pool.target:
        text = text.removesuffix("0") + part(node.target)
    if node.kept and pool.keep:
        text = text.replace(f"{pool.keep.kind}1", pool.keep.kind + part(node.kept), 1)
    return part(node.count) + text.removeprefix(str(pool.count)) if node.count else text


def writer(node: Node) -> Writer:
    """Writes each name and die with the value that a run gave it. Made once, since every command uses it."""
    match node:
        case Reference() | DicePool() | VariablePool() | Operation("sum" | "count"):
            return _with_value(node)
        case Operation("if"):
            return _branch_taken(node)
        case Operations():
            rest = [
                (f" {sign.replace('*', TIMES)} ", n, n if sign in "+-" else None) for sign, n in node.rest
            ]
            return _joined([("", node.first, None), *rest])
        case Operation("and", (first, *others)):
            return _joined([("", first, None), *((" and ", each, _exception(each)) for each in others)])
    parts: list[Writer] = []

    def slot(part: Node) -> str:
        parts.append(writer(part))
        return _SLOT

    pattern = _spelled(node, slot).replace("%", "%%").replace(_SLOT, "%s")
    return lambda run: pattern % tuple([each(run) for each in parts])


def _exception(node: Node) -> Node | None:
    return node.operands[0] if isinstance(node, Operation) and node.sign == "not" else None


def _joined(terms: list[tuple[str, Node, Node | None]]) -> Writer:
    """A term is left out if the name beside it is 0: it adds nothing, or is an idle exception."""
    parts = [
        (sign, writer(node), id(name) if isinstance(name, Reference) else 0) for sign, node, name in terms
    ]

    def write(run: Run) -> str:
        text = ""
        for sign, part, key in parts:
            seen = run.seen.get(key)
            if not seen or seen[0] != 0 or seen[1] < seen[2]:
                text += sign + part(run)
        return text

    return write


def _branch_taken(node: Operation) -> Writer:
    plain, branches = written(node), node.operands[1:]
    if_so, if_not = (writer(Call("", (each,)) if isinstance(each, Operations) else each) for each in branches)
    return lambda run: (if_so if seen[0] else if_not)(run) if (seen := run.seen.get(id(node))) else plain


def _with_value(node: Node) -> Writer:
    plain, key = written(node), id(node)
    options = node.name.options.values() if isinstance(node, Reference) else ()
    labels = {option.key: f" ({option.label})" for option in options}

    def write(run: Run) -> str:
        if not (seen := run.seen.get(key)):
            return plain
        value, start, end = seen
        if start < end:
            faces = ", ".join([die_text(die) for group in run.roller.groups[start:end] for die in group])
            return f"{plain} ({faces or 'no dice'})"
        return plain + labels.get(value, "") if isinstance(value, str) else f"{plain} ({number_text(value)})"

    return write
