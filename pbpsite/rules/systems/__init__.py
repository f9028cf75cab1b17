"""The registry of rule systems. Each module has a `SYSTEM`, and is imported only when it is needed."""

from functools import cache
from importlib import import_module

from pbpsite.rules.system import AnySystem

MODULES = {
    "ezarion": "pbpsite.rules.systems.ezarion",
    "suhuba": "pbpsite.rules.systems.suhuba",
    "beata": "pbpsite.rules.systems.beata",
    "trainee": "pbpsite.rules.systems.trainee",
    "shin": "pbpsite.rules.systems.shin",
}


@cache
def system(key: str) -> AnySystem:
    found: AnySystem = import_module(MODULES[key]).SYSTEM
    return found


def registered() -> list[AnySystem]:
    return [system(key) for key in MODULES]
