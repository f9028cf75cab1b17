import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email import message_from_bytes

import pytest
from django.db import connection
from django.utils import timezone

from pbpsite.notifications.models import Delivery
from pbpsite.notifications.services.delivery import send_mail
from pbpsite.notifications.services.notices import notify


class Postbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(self.server.greeting)
        for line in self.rfile:
            if line.upper().startswith(b"RCPT"):
                self.wfile.write(self.server.verdict)
                continue
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                message = message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
                self.server.subjects.append(message["Subject"])
            self.wfile.write(b"250 ok\r\n")


@pytest.fixture
def smtp(settings):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Postbox) as server:
        server.greeting, server.subjects = b"220 ready\r\n", []
        server.verdict = b"250 ok\r\n"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_mail_waits_out_a_dead_server_and_then_goes_once(smtp, subscriber):
    smtp.greeting = b"421 closed\r\n"
    notify([subscriber], "Your turn.", "/b/x")
    now = timezone.now()
    send_mail(now)
    smtp.greeting = b"220 ready\r\n"
    send_mail(now + timedelta(seconds=59))
    assert smtp.subjects == []
    send_mail(now + timedelta(seconds=60))
    send_mail(now + timedelta(days=1))
    assert smtp.subjects == ["[pbpsite] Your turn."]


def test_mail_is_given_up_after_twelve_attempts(smtp, subscriber):
    smtp.greeting = b"421 closed\r\n"
    notify([subscriber], "Your turn.", "/b/x")
    for attempt in range(12):
        assert Delivery.objects.get().attempts == attempt
        send_mail(timezone.now() + timedelta(days=attempt))
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(("verdict", "kept"), [(b"550 no such user\r\n", False), (b"451 later\r\n", True)])
def test_only_a_passing_refusal_is_tried_again(smtp, subscriber, verdict, kept):
    smtp.verdict = verdict
    notify([subscriber], "Your turn.", "/b/x")
    send_mail(timezone.now())
    assert Delivery.objects.exists() == kept


def test_mail_claimed_by_a_server_that_died_is_sent_later(smtp, subscriber, monkeypatch):
    notify([subscriber], "Your turn.", "/b/x")

    def die(delivery):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr("pbpsite.notifications.mail.compose", die)
        with pytest.raises(SystemExit):
            send_mail(timezone.now())
    send_mail(timezone.now() + timedelta(minutes=15))
    assert len(smtp.subjects) == 1


def test_four_servers_send_each_mail_once(transactional_db, smtp, subscriber):
    for number in range(10):
        notify([subscriber], f"Turn {number}", "/b/x")

    def serve(_):
        send_mail(timezone.now())
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(serve, range(4)))
    assert sorted(smtp.subjects) == [f"[pbpsite] Turn {number}" for number in range(10)]
