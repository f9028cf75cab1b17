"""A site seen from outside: its command, its pages and its API. Nothing here imports the project."""

import json
import re
import secrets
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from html.parser import HTMLParser
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

from tests.site.running import COMMAND, environment

SITE_URL = "http://dice.example"  # only ever a name in links: every request goes to loopback


class Site:
    """`known` is the manifest. With `at`, the site's clock starts from that time."""

    def __init__(self, folder, known, at=None, command=COMMAND, **variables):
        self.folder, self.known, self.command, self.port = folder, known, command, None
        self.log = folder.with_suffix(".log")
        self.variables = {"PBP_SITE_URL": SITE_URL, **variables}
        if at:
            # Python would only warn that sitecustomize failed, and run on the real clock.
            assert find_spec("time_machine"), "Install time-machine, which moves the site's clock."
            self.variables["PYTHONPATH"] = str(Path(__file__).parent / "clock")
            self.variables["FROZEN_CLOCK_SHIFT"] = str(at.timestamp() - time.time())

    def run(self, *arguments):
        env = environment(self.folder, **self.variables)
        done = subprocess.run(
            [*self.command, *arguments], env=env, capture_output=True, text=True, timeout=300, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def serving(self, port=0):
        with socket.create_server(("127.0.0.1", port)) as probe:
            self.port = probe.getsockname()[1]
        command = [*self.command, "serve", "--port", str(self.port), "--workers", "1"]
        env = environment(self.folder, **self.variables)
        with self.log.open("w") as log, subprocess.Popen(command, env=env, stdout=log, stderr=log) as process:
            try:
                self._wait_for(process)
                yield self
            finally:
                process.terminate()

    def _wait_for(self, process):
        limit = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < limit:
            with suppress(OSError):
                if self.request("/healthz").status == 200:
                    return
            time.sleep(0.05)
        raise AssertionError(f"The site did not start:\n{self.log.read_text()}")

    def request(self, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            reply = Reply(path, response.status, response.headers, response.read())
        assert reply.status < 500, f"{path}\n{self.log.read_text()[-4000:]}"
        return reply

    def browser(self, name=None):
        """With the cookies that this person had when the data was frozen, or else as a visitor."""
        return Browser(self, self.known["cookies"][name] if name else {})

    def call(self, community, name, path, body=None):
        token = self.known["tokens"][community][name]
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return self.request(f"/api/v1/{path}", body and json.dumps(body).encode(), headers)

    def api(self, community, name, path, body=None):
        return self.call(community, name, path, body).ok().json()


@dataclass
class Reply:
    path: str
    status: int
    headers: object
    body: bytes
    followed: bool = False  # reached by a redirect

    @property
    def text(self):
        return self.body.decode(errors="replace")

    @property
    def words(self):
        return " ".join(re.sub("<[^>]*>", " ", self.text).split())[:1500]

    def json(self):
        return json.loads(self.body)

    def ok(self):
        assert self.status in {200, 201}, f"{self.path}: {self.status} {self.words}"
        assert not (self.followed and "/sign-in/" in self.path), f"Not signed in: sent to {self.path}"
        return self

    def forms(self, action="", having=None):
        """Those that post to an address with `action` in it, and have a control named `having`."""
        parser = _Forms(self.path)
        parser.feed(self.text)
        return [each for each in parser.forms if action in each.action and having in {None, *each.names}]

    def form(self, action="", having=None):
        """Given neither, the one that posts back to the page."""
        found = self.ok().forms(action or ("" if having else urlsplit(self.path).path), having)
        assert found, f"{self.path} has no form for {action or having or 'itself'}"
        return found[0]


class Browser:
    def __init__(self, site, cookies):
        self.site, self.cookies = site, dict(cookies)

    def get(self, address):
        return self._send(address)

    def open(self, address):
        return self.get(address).ok()

    def submit(self, form, *, file=None, redirects=True, **values):
        """Whatever the page filled in goes too, so that a new hidden field changes nothing here."""
        pairs = [*((name, value) for name, value in form.values if name not in values), *values.items()]
        if file:
            body, kind = _multipart(pairs, file)
        else:
            body, kind = urlencode(pairs).encode(), "application/x-www-form-urlencoded"
        reply = self._send(form.action, body, {"Content-Type": kind}).ok()
        assert reply.followed or not redirects, f"{form.action} was refused: {reply.words}"
        return reply

    def sign_in(self, name, password):
        self.submit(self.get("/account/sign-in/").form(having="password"), username=name, password=password)
        return self

    def _send(self, address, body=None, headers=None):
        path = urlsplit(address)._replace(scheme="", netloc="", fragment="").geturl()
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        reply = self.site.request(path, body, {"Cookie": cookies, **(headers or {})})
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        followed = reply.status in {301, 302, 303}
        if followed:
            reply = self._send(urljoin(path, reply.headers["Location"]))
        reply.followed = followed
        return reply


def _multipart(pairs, file):
    boundary = secrets.token_hex()
    parts = [(f'name="{name}"', str(value).encode()) for name, value in pairs]
    parts.append((f'name="file"; filename="{file.name}"', file.read_bytes()))
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + value + b"\r\n"
        for names, value in parts
    )
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"


@dataclass
class Form:
    action: str
    names: set = field(default_factory=set)
    values: list = field(default_factory=list)


class _Forms(HTMLParser):
    """What a browser would send from each form that posts, if nothing were touched."""

    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.form = path, [], None
        self.select = self.textarea = None

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        name, value = found.get("name"), found.get("value")
        if tag == "form" and found.get("method") == "post":
            self.form = Form(urljoin(self.path, found.get("action") or ""))
            self.forms.append(self.form)
        if not self.form or "disabled" in found:
            return
        self.form.names.add(name)
        if tag == "select":
            self.select = (name, "multiple" in found, [])
        elif tag == "option" and self.select:
            self.select[2].append((value or "", "selected" in found))
        elif tag == "textarea":
            self.textarea = name
        elif tag == "input" and name:
            kind = found.get("type")
            if "checked" in found:
                self.form.values.append((name, value or "on"))
            elif kind not in {"checkbox", "radio", "file", "submit"}:
                self.form.values.append((name, value or ""))

    def handle_data(self, data):
        if self.textarea:
            self.form.values.append((self.textarea, data.removeprefix("\n")))

    def handle_endtag(self, tag):
        if tag == "select" and self.select:
            name, multiple, options = self.select
            chosen = [each for each in options if each[1]] or ([] if multiple else options[:1])
            self.form.values += [(name, value) for value, _ in chosen]
            self.select = None
        elif tag == "textarea":
            self.textarea = None
        elif tag == "form":
            self.form = None
