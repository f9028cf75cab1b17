"""A request and the reply that it must get, sent alone or in a crowd."""

import gzip
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path

from scripts.drills import require

CONNECTIONS = 50
PATIENCE = 900  # seconds
BROWSER = {
    "Host": "127.0.0.1",
    "Accept-Encoding": "gzip",
    "Content-Type": "application/x-www-form-urlencoded",
}


@dataclass(frozen=True)
class Call:
    path: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: str | None = None
    status: int = 200
    holds: bytes = b""  # something that only the real reply has

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"

    def raw(self) -> bytes:
        body = (self.body or "").encode()
        headers = {**BROWSER, **self.headers, "Content-Length": len(body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{self.method} {self.path} HTTP/1.1\r\n{head}\r\n".encode() + body


@dataclass(frozen=True)
class Answer:
    status: int
    seconds: float
    size: int  # as it was sent
    content: bytes


def ask(port: int, call: Call, *, keep: bool = True) -> Answer:
    """Without `keep` the content is thrown away as it comes, because an export can be a gigabyte."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.connect()
        began = time.perf_counter()
        connection.request(
            call.method, call.path, call.body and call.body.encode(), {**BROWSER, **call.headers}
        )
        response = connection.getresponse()
        content = response.read() if keep else b""
        size = len(content) + sum(map(len, iter(lambda: response.read(2**16), b"")))
        seconds = time.perf_counter() - began
    packed = response.getheader("Content-Encoding") == "gzip"
    return Answer(response.status, seconds, size, gzip.decompress(content) if packed else content)


def checked(port: int, call: Call, *, keep: bool = True) -> Answer:
    answer = ask(port, call, keep=keep)
    require(answer.status == call.status, f"{call.path} answered {answer.status}, not {call.status}")
    require(call.holds in answer.content, f"{call.path} did not hold {call.holds!r}")
    return answer


def rate(port: int, calls: Sequence[Call]) -> float:
    """Replies a second, when these are sent once each over fifty connections."""
    script = Path(__file__).with_name("load.lua")
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"".join(call.raw() + b"\0" for call in calls))
        file.flush()
        wrk = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{PATIENCE}s", "-s", str(script)]
        done = subprocess.run(  # noqa: S603
            [*wrk, f"http://127.0.0.1:{port}", "--", file.name], capture_output=True, text=True, check=True
        )
    seconds, _, statuses = done.stderr.partition(" ")
    wanted = f"{calls[0].status}:{len(calls)}"
    require(statuses == wanted, f"{calls[0].path} answered {statuses or 'too slowly'}, not {wanted}")
    return len(calls) / float(seconds)
