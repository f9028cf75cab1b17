"""The `targets` field of an action, and who cannot be chosen in it."""

from collections.abc import Callable, Sequence

from pbpsite.rules import offers
from pbpsite.rules.inputs.fields import Options, Several
from pbpsite.rules.systems.suhuba.state import Battle, Fighter


def about_to_fall(state: Battle) -> dict[str, str]:
    """Allies who cannot be helped, or a heal would bring them back from 0."""
    return {name: f"Taking your hits first would knock {name} out." for name in state.now.outlook.fallen}


def aim(fighters: Sequence[Fighter], barred: Options | None = None, most: int | None = 1) -> Several:
    """The `targets` field. A lone possible target is already chosen."""
    open_to = [fighter for fighter in fighters if fighter.name not in (barred or {})]
    return offers.targets(fighters, most, barred=barred, default=open_to[0] if len(open_to) == 1 else None)


def nobody(field: Several, otherwise: str = "No enemy is left standing.") -> str:
    """Why a `targets` field has nobody to choose."""
    return "" if field.options else next(iter(field.barred.values()), otherwise)


def bars(fighters: Sequence[Fighter], reason: Callable[[Fighter], str]) -> dict[str, str]:
    return {fighter.name: why for fighter in fighters if (why := reason(fighter))}
