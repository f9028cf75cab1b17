"""The busiest requests under load, each in turn with its baseline."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from battles.models import Battle, Kind, LogEntry, Status
from battles.rolls.models import Roll
from pbpsite.rules import systems
from scripts.bench import seeding
from scripts.bench.calls import Call, checked, rate
from scripts.bench.sites import Floor
from scripts.bench.visits import Visits
from scripts.drills import require

WARM_UP = 400  # requests


@dataclass(frozen=True)
class Goal:
    work: str
    baseline: str
    ratio: float
    calls: Callable[[int], list[Call]]  # about that many, each to be sent once
    written: Callable[[], int] | None = None  # a count that each call must raise by one


def goals(visits: Visits) -> Iterator[Goal]:
    [code], room = visits.codes(1), visits.battle(seeding.ROOM)
    rolls, entries = visits.rolls, room.head + 1

    def permalinks(wanted: int) -> list[Call]:
        return [Call(f"/r/{each}", holds=b"<b>Verified") for each in visits.codes(wanted)]

    def free_rolls(wanted: int) -> list[Call]:
        return [visits.free_roll() for _ in range(wanted)]

    def actions(system: str, wanted: int) -> list[Call]:
        """One move in each duel, since the next depends on its dice."""
        duels = Battle.objects.filter(title=seeding.DUEL, system_key=system, status=Status.RUNNING)
        moves = ((duel, seeding.next_move(duel, visits.chance)) for duel in duels[:wanted])
        return [visits.form(duel, *move) for duel, move in moves if move]

    yield Goal("One popular permalink", "/page", 1.0, _same(Call(f"/r/{code}", holds=b"<b>Verified")))
    yield Goal(f"Random permalinks among {rolls:,} rolls", "/page", 0.43, permalinks)
    yield Goal("A badge drawn before", "/bytes", 0.6, _same(Call(f"/r/{code}.png", holds=b"PNG")))
    watch = Call(room.get_absolute_url(), holds=f"Entry {room.head}".encode())
    yield Goal(f"A room with {entries} entries, as a visitor", "/page", 0.35, _same(watch))
    yield Goal("The same room, as the player to act", "/page", 0.12, _same(visits.room_to_act(room)))
    idle = Call(f"/b/{room.pk}/news/{room.version}/", visits.signed_in(visits.awaited(room)), status=204)
    yield Goal("An idle room's update check", "/page", 1.0, _same(idle))
    yield Goal("A signed, stored free roll", "/write", 0.3, free_rolls, _last_roll)
    for system in systems.registered():
        work = f"A battle action: {system.name}"
        yield Goal(
            work, "/write", 0.15, partial(actions, system.key), LogEntry.objects.filter(kind=Kind.MOVE).count
        )


def measure(goal: Goal, port: int, floor: Floor, rounds: int, seconds: float) -> list[str]:
    def ours(wanted: int) -> float:
        calls = goal.calls(wanted)
        before = goal.written() if goal.written else 0
        speed = rate(port, calls)
        if goal.written:
            require(goal.written() - before == len(calls), f"not every request was stored: {goal.work}")
        return speed

    def theirs(wanted: int) -> float:
        return rate(floor.port, [floor.call(goal.baseline, number) for number in range(wanted)])

    for call in goal.calls(1):
        checked(port, call)
    our_share, their_share = (max(WARM_UP, int(side(WARM_UP) * seconds)) for side in (ours, theirs))
    pairs = [(ours(our_share), theirs(their_share)) for _ in range(rounds)]
    ratios = [site / baseline for site, baseline in pairs]
    site, baseline = map(median, zip(*pairs, strict=True))
    return [
        goal.work,
        f"{site:,.0f}",
        f"`{goal.baseline}` {baseline:,.0f}",
        f"**{median(ratios):.2f}×** ({min(ratios):.2f} to {max(ratios):.2f})",
        f"{goal.ratio}×" + ("" if median(ratios) >= goal.ratio else ", **missed**"),
    ]


def _same(call: Call) -> Callable[[int], list[Call]]:
    return lambda wanted: [call] * wanted


def _last_roll() -> int:
    return Roll.objects.latest("pk").pk
