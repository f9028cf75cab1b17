"""Most of what the rulebook leaves open is inferred."""

from pbpsite.rules.guide import Basis, Ruling


def inferred(text: str) -> Ruling:
    return Ruling(text, Basis.INFERRED)
