"""The real commands, configured as a host would, against a mail server that demands TLS and a password."""

import queue
import ssl
import subprocess
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from scripts.drills.servers import free_port
from tests.site.running import COMMAND, environment, pbpsite

PASSWORD, ENCODED = b"a/b#c@d", "a%2Fb%23c%40d"
QUEUE_A_NOTICE = """
from pbpsite.notifications.services.notices import notify
User.objects.get_or_create(username='Ash', email='ash@example.org', email_confirmed=True, wants_email=True)
Delivery.objects.all().delete()
notify(User.objects.all(), 'Your turn.', '/')
"""


class Postbox:
    def __init__(self):
        self.letters = queue.Queue()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.put((session.authenticated, envelope.rcpt_tos, envelope.content))
        return "250 OK"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert pbpsite(folder, "prepare").returncode == 0
    return folder


@contextmanager
def sending(folder, scheme, password=ENCODED, trusted=True):
    """Yields the server's letters and the log of `pbpsite jobs`."""
    authority, tls, postbox = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), Postbox()
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(folder / "authority.pem")
    at_once = {"ssl_context": tls, "auth_require_tls": False}
    on_request = {"tls_context": tls, "require_starttls": True, "auth_required": True}
    server = Controller(
        postbox,
        hostname="127.0.0.1",
        port=free_port(),
        authenticator=lambda *given: AuthResult(success=tuple(given[-1]) == (b"me", PASSWORD), handled=False),
        **(at_once if scheme == "smtp+ssl" else on_request),
    )
    variables = {
        "PBP_EMAIL_URL": f"{scheme}://me:{password}@127.0.0.1:{server.port}",
        "SSL_CERT_FILE": str(folder / "authority.pem"),
    }
    assert pbpsite(folder, "shell", "-c", QUEUE_A_NOTICE, **variables).stderr == ""
    server.start()
    with subprocess.Popen(
        [*COMMAND, "jobs"], env=environment(folder, **variables), stderr=subprocess.PIPE, text=True
    ) as jobs:
        try:
            yield postbox.letters, jobs.stderr
        finally:
            jobs.terminate()
            server.stop()


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_notice_arrives_over_tls_after_signing_in(folder, scheme):
    with sending(folder, scheme) as (letters, _):
        signed_in, recipients, content = letters.get(timeout=60)
    assert (signed_in, recipients) == (True, ["ash@example.org"])
    assert b"Subject: [pbpsite] Your turn." in content


@pytest.mark.parametrize(
    ("fault", "logged"), [({"password": "hush"}, "535"), ({"trusted": False}, "CERTIFICATE_VERIFY_FAILED")]
)
def test_a_wrong_password_or_certificate_sends_nothing_and_is_logged(folder, fault, logged):
    with sending(folder, "smtp+tls", **fault) as (letters, log):
        line = log.readline()
    assert logged in line
    assert "hush" not in line
    assert letters.empty()
