"""One request at a time, to the small site and the large in turn."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import median
from urllib.parse import urljoin

from scripts.bench import seeding, sites
from scripts.bench.calls import Call, ask, checked
from scripts.bench.parts import tour
from scripts.bench.visits import Visits
from scripts.drills.servers import Server

MOST_SLOWER = 1.2
WARM_UP = 4  # requests, so that both workers have probably loaded the templates
_FETCHED = re.compile(rb"""(?:src=|<link [^>]*href=|url\(|\bfrom )["']((?:/|\.\.?/)[^"']+)""")


@dataclass(frozen=True)
class Subject:
    server: Server
    visits: Visits

    def call(self, stop: tour.Stop) -> Call:
        sites.use(self.server.folder)
        return stop(self.visits)


def open_pages(subject: Subject) -> dict[str, tour.Stop]:
    stops = {f"`{name}`": stop for name, stop in tour.pages().items() if name not in tour.EXPORTS}
    return {
        name: stop
        for name, stop in stops.items()
        if ask(subject.server.port, subject.call(stop)).status == 200
    }


def compared(stops: Mapping[str, tour.Stop], subjects: list[Subject], repeats: int) -> Iterator[list[str]]:
    for name, stop in stops.items():
        pairs = [[_milliseconds(subject, stop) for subject in subjects] for _ in range(WARM_UP + repeats)]
        small, large = map(median, zip(*pairs[WARM_UP:], strict=True))
        change = f"{large / small - 1:+.0%}"
        yield [
            name,
            f"{small:.1f}",
            f"{large:.1f}",
            change if large / small <= MOST_SLOWER else f"**{change}**",
        ]


def spread(stops: Mapping[str, tour.Stop], subject: Subject, repeats: int) -> Iterator[list[str]]:
    for name, stop in stops.items():
        times = [_milliseconds(subject, stop) for _ in range(repeats)]
        yield [name, f"{median(times):.1f}", f"{max(times):.1f}"]


def exports(subjects: list[Subject]) -> Iterator[list[str]]:
    for name in tour.EXPORTS:
        row = [f"`{name}`"]
        for subject in subjects:
            answer = checked(subject.server.port, subject.call(tour.pages()[name]), keep=False)
            row.append(f"{answer.seconds:.2f} s, {sites.peak_megabytes(subject.server):.0f} MB")
        yield row


def weights(subject: Subject) -> Iterator[list[str]]:
    stops: dict[tuple[str, int], tour.Stop] = {
        ("A permalink", 60): lambda visits: Call(f"/r/{visits.codes(1)[0]}"),
        ("A room, as the player to act", 120): lambda visits: visits.room_to_act(visits.battle(seeding.ROOM)),
    }
    for (name, goal), stop in stops.items():
        sizes: dict[str, int] = {}
        _fetch(subject.server.port, subject.call(stop), sizes)
        yield [name, f"{sum(sizes.values()) / 1000:.0f} KB in {len(sizes)} files", f"{goal} KB"]


def _fetch(port: int, call: Call, sizes: dict[str, int]) -> None:
    """With every script, style and image that it names, whether or not a browser would need them yet."""
    answer = checked(port, call)
    sizes[call.path] = answer.size
    for found in _FETCHED.findall(answer.content):
        if (path := urljoin(call.path, found.decode())) not in sizes:
            _fetch(port, Call(path), sizes)


def _milliseconds(subject: Subject, stop: tour.Stop) -> float:
    return checked(subject.server.port, subject.call(stop)).seconds * 1000
