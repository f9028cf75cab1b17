"""The drills that scripts/durability runs against real servers."""


class Failed(Exception):
    """A promise was broken."""


def require(held: object, otherwise: str) -> None:
    if not held:
        raise Failed(otherwise)
