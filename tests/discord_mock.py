"""A stand-in for Discord's Execute Webhook, written from its documentation."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

from pbpsite.notifications import discord

TOKEN = "s3cret-T0ken_x"
HOOK = f"https://discord.com/api/webhooks/123/{TOKEN}"


class Channel(BaseHTTPRequestHandler):
    """Its server keeps every try in `posts` and what was saved in `shown`. Any `replies` are given first."""

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.posts.append({"path": self.path, **message})
        status, body, headers = self.server.replies.pop(0) if self.server.replies else self.judge(message)
        if status < 300:
            self.server.shown.append(message["content"].partition("\n")[0])
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def judge(self, message):
        address = urlsplit(self.path)
        query = parse_qs(address.query)
        if not re.match(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            return 403, b"<html>Blocked</html>", {}
        if not address.path.startswith("/api/v10/webhooks/123/"):
            return 404, {"code": 10015, "message": "Unknown Webhook"}, {}
        if not address.path.endswith(TOKEN):
            return 401, {"code": 50027, "message": "Invalid Webhook Token"}, {}
        if self.headers["Content-Type"] != "application/json" or not 0 < len(message["content"]) <= 2000:
            return 400, {"code": 50035, "message": "Invalid Form Body"}, {}
        if self.server.is_forum and "thread_id" not in query:
            return 400, {"code": 220001, "message": "A forum channel needs a thread_id"}, {}
        return (200, message, {}) if query.get("wait") == ["true"] else (204, b"", {})

    def log_message(self, *args):
        pass


@contextmanager
def standing_in(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        server.posts, server.shown, server.replies, server.is_forum = [], [], [], False
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        local = f"http://127.0.0.1:{server.server_port}{urlsplit(discord.API).path}"
        monkeypatch.setattr(discord, "API", local)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
