"""Who would win: automatic fights, a short batch to a request. `rulesets/simulation.html` draws them.

Nothing is stored. Between batches the simulation travels in the form, encrypted, as it holds hidden stats.
"""

import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from nacl.encoding import Base64Encoder
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from pbpsite.rules.battle import sides, stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.summaries import in_words
from pbpsite.rules.system import AnySystem
from pbpsite.rules.tactics import simulation as simulating
from pbpsite.rules.tactics.choosing import USUAL, Tactics
from pbpsite.rules.tactics.simulation import Results, Simulation
from pbpsite.web.limits import RateLimit

T = TypeVar("T")

BATTLES = 300
SECONDS = 0.1  # of one batch
SECONDS_BY_HAND = 0.5  # without JavaScript, each batch takes a press
HOPELESS = 10  # battles, after which it is given up if none has ended
BATCHES = RateLimit("batches of automatic fights", times=300, per=timedelta(minutes=1))


class Share(NamedTuple):
    """In per cent."""

    name: str
    fighters: int
    chance: int
    margin: int
    least: float
    width: float  # of the margin on both sides


@dataclass(frozen=True)
class SimulationProgress:
    results: Results
    battles: int
    shares: list[Share]
    falls: list[tuple[str, int]]  # each fighter's per cent, the likeliest first
    tactics: list[tuple[str, str]]  # who, and what they were taken to do
    carried: str  # blank once it is done


def carry_on(
    request: HttpRequest, system: AnySystem, key: str, start: Callable[[], Simulation]
) -> SimulationProgress:
    """One more batch. It starts afresh if `key` has changed, as it must when the rules or fighters do."""
    BATCHES.hit(request.user.pk, timezone.now())
    simulation = unpacked(request.POST.get("simulation", ""), key, Simulation) or start()
    results = simulation.results
    until = time.thread_time() + (SECONDS if "HX-Request" in request.headers else SECONDS_BY_HAND)
    while not simulation.done and time.thread_time() < until:
        simulating.advance(system, simulation, commands=1)
        if HOPELESS <= results.battles == sum(results.unfinished.values()):
            simulation.battles = results.battles
    teams = sides.of(stored.loads(simulation.opening, system.State))
    shares = [_share(results, side, names) for side, names in teams.items()]
    fallen = sorted(results.falls.items(), key=lambda each: -each[1])
    falls = [(name, round(100 * count / results.battles)) for name, count in fallen if count]
    carried = "" if simulation.done else packed(simulation, key)
    return SimulationProgress(results, simulation.battles, shares, falls, _tactics(simulation), carried)


def _tactics(simulation: Simulation) -> list[tuple[str, str]]:
    users: dict[Tactics, list[str]] = {}
    for name in simulation.results.falls:
        users.setdefault(simulation.tactics.get(name, USUAL), []).append(name)
    return [
        (
            sides.some_of(names) if len(users) > 1 else "Everyone",
            in_words(fields_of(Tactics), stored.plain(own)),
        )
        for own, names in users.items()
    ]


def _share(results: Results, side: str, names: list[str]) -> Share:
    chance, margin = 100 * results.chance(side), 100 * results.margin(side)
    least, most = max(0, chance - margin), min(100, chance + margin)
    figures = round(chance), max(1, round(margin)), round(least, 1), round(most - least, 1)
    return Share(sides.some_of(names), len(names), *figures)


def packed(value: object, key: str) -> str:
    return _box(key).encrypt(zlib.compress(stored.dumps(value).encode()), encoder=Base64Encoder).decode()


def unpacked(text: str, key: str, kind: type[T]) -> T | None:
    try:
        return stored.loads(zlib.decompress(_box(key).decrypt(text.encode(), encoder=Base64Encoder)), kind)
    except (CryptoError, ValueError):
        return None


def _box(key: str) -> SecretBox:
    return SecretBox(salted_hmac("simulation", key, algorithm="sha256").digest())
