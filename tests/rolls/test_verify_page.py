import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from battles.rolls.services.moderation import void_rolls
from battles.rolls.services.streams import PendingRoll, take_stream
from battles.rolls.views import checking
from pbpsite.cli import main
from pbpsite.dice import rolling
from pbpsite.dice.notation import parse
from pbpsite.dice.proof.receipts import free_roll_fields
from pbpsite.site import personal_data
from tests.rolls.forgeries import forgeries, signed_again
from tests.rolls.making import make_battle_roll, make_roll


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


def test_the_logs_export_verifies_until_a_column_is_edited(gm, client):
    make_roll(gm, "1d20 Climb", [4])
    make_battle_roll(gm)
    log = client.get("/c/arena/rolls/export.json").getvalue()
    assert upload(client, log).context["report"].verdict == "verified"
    report = upload(client, log.replace(b'"totals":["4"]', b'"totals":["20"]')).context["report"]
    assert [check.name for check in report.failures] == ["columns"]
    assert "holds no proof" in upload(client, client.get("/c/arena/rolls/export.csv").getvalue()).text


def test_a_members_own_data_verifies(player, client):
    make_roll(player)
    report = upload(client, b"".join(personal_data.as_json(player.user, timezone.now()))).context["report"]
    assert (report.verdict, report.subject[:18]) == ("verified", "A member's 1 rolls")


def test_a_gzip_is_unpacked_up_to_a_limit(client, receipt, monkeypatch):
    packed = gzip.compress(json.dumps(receipt).encode())
    assert upload(client, packed).context["report"].verdict == "verified"
    assert "cut short" in upload(client, packed[:-20]).text
    monkeypatch.setattr(checking, "MOST_UNPACKED", 100)
    assert "too big" in upload(client, packed).text


def test_a_stat_that_the_expression_did_not_use_fails(player, client, site_key):
    for value, verdict in (("3", "verified"), ("13", "failed"), ("6", "failed")):
        with transaction.atomic():
            pending, notation = PendingRoll(take_stream(player, timezone.now()), b""), parse("1d6+3[Str]")
            body = free_roll_fields(notation, rolling.roll(notation, pending.dice))
            roll = pending.store(
                timezone.now(), body | {"character": "Wren", "label": "", "stats": {"Str": value}}
            )
        assert upload(client, client.get(f"/r/{roll.code}.json").content).context["report"].verdict == verdict


def test_a_void_roll_says_so_wherever_it_is_shown(player, gm_client, client, tmp_path, capsys, site_key):
    for roll in (make_roll(player), make_battle_roll(player)):
        void_rolls([roll.pk], None, "Out of turn", timezone.now())
        assert all(
            "Void:" in text for text in gm_client.get(roll.get_absolute_url()).context["texts"].values()
        )
        (tmp_path / "roll.json").write_bytes(client.get(f"/r/{roll.code}.json").content)
        assert main(["verify", str(tmp_path / "roll.json"), "--key", site_key.public_key]) == 0
        assert capsys.readouterr().out.startswith("Void: ")


def test_the_command_never_states_a_forged_total_as_a_fact(receipt, tmp_path, capsys, site_key):
    receipt["body"] = json.dumps(json.loads(receipt["body"]) | {"totals": ["99"]})
    (tmp_path / "roll.json").write_text(json.dumps(receipt))
    assert main(["verify", str(tmp_path / "roll.json"), "--key", site_key.public_key]) == 1
    verdict, claim, *_ = capsys.readouterr().out.splitlines()
    assert verdict.startswith("Not verified.")
    assert claim.startswith("The file claims, without proof:")


@pytest.mark.parametrize("shape", ["{}", "({}).", "{}.png"])
def test_the_command_says_that_a_linked_roll_is_void(shape, player, client, monkeypatch, capsys):
    monkeypatch.setattr("pbpsite.commands.verify._fetch", lambda url: client.get(url).content)
    roll = make_roll(player)
    for void in (False, True):
        assert main(["verify", shape.format(roll.permalink)]) == 0
        assert capsys.readouterr().out.startswith("Void: ") == void
        void_rolls([roll.pk], None, "Out of turn", timezone.now())
