"""Drives Firefox through Marionette, its built-in remote control, since Playwright needs a patched build."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes down in its profile
    "dom.events.testing.asyncClipboard": True,  # lets the test read the clipboard back
}


def eventually(get, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := get()):
        assert time.monotonic() < deadline, "Firefox did not get there in time."
        time.sleep(0.05)
    return found


@contextmanager
def running_firefox(profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            noted = profile / "MarionetteActivePort"
            port = int(eventually(lambda: noted.exists() and noted.read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), timeout=90) as link,
                link.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, stream):
        self.stream = stream
        self._read()  # its greeting
        self.do("NewSession")
        self.do("SetWindowRect", width=1280, height=1600)

    def do(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self._read()
        assert error is None, error
        return result

    def _read(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def run(self, script, *arguments):
        return self.do("ExecuteScript", script=script, args=arguments, sandbox=None)["value"]

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def tap(self, selector, wait=True):
        """With the mouse, on whatever is at the middle of that element."""
        if wait:
            eventually(lambda: self.run("return !!document.querySelector(arguments[0])", selector))
            time.sleep(0.6)  # past the guard against double taps
        x, y = self.run(
            """const target = document.querySelector(arguments[0]);
            target.scrollIntoView({ block: "center", behavior: "instant" });
            const box = target.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);""",
            selector,
        )
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.do("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
