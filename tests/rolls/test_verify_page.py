import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.rolls.forgeries import forgeries, signed_again
from tests.rolls.making import make_roll


@pytest.fixture
def receipt(player, client):
    return client.get(f"/r/{make_roll(player, '1d20 桜').code}.json").json()


def upload(client, content):
    return client.post("/verify/", {"file": SimpleUploadedFile("roll.json", content)})


def test_a_receipt_verifies_uploaded_or_pasted(client, receipt):
    text = json.dumps(receipt, indent=2)
    for reply in (upload(client, text.encode("utf-8-sig")), client.post("/verify/", {"text": text})):
        assert reply.context["report"].verdict == "verified"


def test_no_forgery_is_called_verified(client, receipt, site_key):
    seed = site_key.seed
    assert (
        upload(client, json.dumps(signed_again(receipt, seed)).encode()).context["report"].verdict
        == "verified"
    )
    for name, forged in forgeries(receipt, seed):
        assert upload(client, json.dumps(forged).encode()).context["report"].verdict == "failed", name


@pytest.mark.parametrize("content", [b"", b"\xff\0", b"[]", b"{}", b"[" * 50_000, b'{"format": "\\ud800"}'])
def test_a_file_that_cannot_be_read_is_refused_beside_its_field(client, db, content):
    assert list(upload(client, content).context["form"].errors) == ["file"]


def test_a_lone_surrogate_fails_without_a_crash(client, receipt):
    for forged in (
        receipt | {"body": "\ud800"},
        receipt | {"header": receipt["header"].replace('"id":"', '"id":"\\ud800')},
    ):
        assert "Verified:" not in upload(client, json.dumps(forged).encode()).text
