"""The real command, in processes of its own."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

COMMAND = [sys.executable, "-m", "pbpsite"]
CSRF = "c" * 32


def environment(folder, **variables):
    ours = ("PBP_", "DJANGO_", "DATABASE_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"PBP_DATA_DIR": str(folder)} | variables


def pbpsite(folder, *arguments, **variables):
    env = environment(folder, **variables)
    return subprocess.run(
        [*COMMAND, *arguments], env=env, capture_output=True, text=True, timeout=300, check=False
    )


@dataclass
class Site:
    process: subprocess.Popen
    output: str
    url: str

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", urlsplit(self.url).port, timeout=60)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def sending(self, path, framing, opening):
        """A connection on which a form has begun. `framing` is the header that says where it ends."""
        connection = socket.create_connection(("127.0.0.1", urlsplit(self.url).port), timeout=30)
        head = (
            f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{framing}\r\n"
            f"Cookie: csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
        )
        connection.sendall(head.encode() + opening)
        return connection


def reply_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    response.body = response.read()
    return response


@contextmanager
def serving(folder, *options, **variables):
    command = [*COMMAND, "serve", "--port", "0", "--workers", "1", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment(folder, **variables), **pipes) as process:
        try:
            output = ""
            while not (line := process.stdout.readline()).startswith("Serving at"):
                assert line, output
                output += line
            yield Site(process, output, line.split()[-1].rstrip("/"))
        finally:
            process.terminate()
