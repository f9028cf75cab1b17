"""The destination is a real site in a process of its own."""

import gzip
import json
import zlib
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

import pytest
from django.core.management import call_command
from django.utils import timezone

from battles.models import Wait
from battles.rolls.models import Roll, Stream
from pbpsite.appearance.models import Picture
from pbpsite.commands import BadInput
from pbpsite.notifications.models import Delivery
from pbpsite.ops.services.backups import archive
from pbpsite.ops.services.backups.backup import back_up
from tests.site.running import pbpsite, serving

LATER_MIGRATION = """
from django.db import migrations

def relabel(apps, editor):
    apps.get_model("rolls", "Roll").objects.update(words="seen by a later release", community_id=COMMUNITY)

class Migration(migrations.Migration):
    dependencies = [("rolls", "0001_initial")]
    operations = [
        migrations.RunSQL("ALTER TABLE rolls_roll ADD COLUMN mood text"),
        migrations.RunPython(relabel),
    ]
"""
ROLL_AGAIN = """
from django.utils import timezone
from battles.rolls.services.free_rolls import roll_freely
from pbpsite.dice.notation import parse
User.objects.create_user("Newcomer")
print(roll_freely(Member.objects.get(user__username="Ash"), parse("1d6"), timezone.now()).roll.number)
"""


@pytest.fixture
def backup(played, tmp_path):
    back_up(tmp_path / "backup", timezone.now())
    return tmp_path / "backup"


def run(folder, *arguments, **settings):
    done = pbpsite(folder, *arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(path):
    manifest, rows = archive.check(path), archive.rows(path)
    return {
        table.table: [dict(zip(table.columns, row, strict=True)) for row in islice(rows, table.rows)]
        for table in manifest.tables
    }


def test_a_site_moves_to_sqlite_and_back_whole(empty_database, played, backup, player_client, tmp_path):
    """On PostgreSQL this crosses between the databases in both directions."""
    first, second = tmp_path / "first", tmp_path / "second"
    back_up(backup, timezone.now())  # now with Ash's session
    run(first, "restore", backup)
    run(first, "backup", tmp_path / "again")
    run(second, "restore", tmp_path / "again", **empty_database)
    addresses = ["/keys.json", *(f"/r/{roll.code}.json" for roll in Roll.objects.rolled())]
    addresses.append(Picture.objects.get().get_absolute_url())
    with serving(second, **empty_database) as site:
        assert [site.get(path).body for path in addresses] == [
            player_client.get(path).content for path in addresses
        ]
        room = site.get(played.url, Cookie=f"sessionid={player_client.cookies['sessionid'].value}")
        assert (room.status, b"/orders/" in room.body) == (200, True)
        # Ash had records 0 to 3, and each restore added one.
        assert run(second, "shell", "-v0", "-c", ROLL_AGAIN, **empty_database) == "6\n"
        assert run(second, "audit", **empty_database).endswith("No faults.\n")
        assert "is in use" in pbpsite(second, "restore", backup, **empty_database).stderr
    assert {(second / name).stat().st_mode & 0o777 for name in ("secret.key", "signing.key")} == {0o600}


def test_only_secrets_deadlines_and_the_queue_change(empty_database, played, player, tmp_path):
    Delivery.objects.create(kind=Delivery.Kind.PASSWORD_RESET, user=player.user)
    back_up(tmp_path / "backup", timezone.now() - timedelta(days=10))
    run(tmp_path / "new", "restore", tmp_path / "backup", **empty_database)
    run(tmp_path / "new", "backup", tmp_path / "again", **empty_database)
    before, after = contents(tmp_path / "backup"), contents(tmp_path / "again")

    changed = {table for table in before if before[table] != after[table]}
    assert changed == {"rolls_roll", "rolls_stream", "battles_wait", "communities_delivery"}
    assert after["communities_delivery"] == []
    kept, added = after["rolls_roll"][:8], after["rolls_roll"][8:]
    assert kept == before["rolls_roll"]
    assert sorted((row["stream_id"], row["body"]) for row in added) == sorted(
        (stream.pk, "") for stream in Stream.objects.all()
    )
    assert {row["secret"] for row in after["rolls_stream"]}.isdisjoint(
        each.secret for each in Stream.objects.all()
    )
    [moved], wait = after["battles_wait"], Wait.objects.get()
    for column in ("due_at", "check_at"):
        assert (datetime.fromisoformat(moved[column]) - getattr(wait, column)).days == 11


def test_a_later_release_loads_the_rows_and_then_migrates_them(empty_database, backup, community, tmp_path):
    (migrations := tmp_path / "later" / "migrations").mkdir(parents=True)
    for package in (migrations, migrations.parent):
        (package / "__init__.py").touch()
    (migrations / "0001_moods.py").write_text(LATER_MIGRATION.replace("COMMUNITY", str(community.pk)))
    (tmp_path / "later" / "settings.py").write_text(
        "from pbpsite.settings import *\nINSTALLED_APPS += ['later']"
    )
    later = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later.settings", **empty_database}

    run(tmp_path / "new", "migrate", **later)  # a host who tries the empty site first
    (tmp_path / "new" / "signing.key").write_text("09" * 32)
    output = run(tmp_path / "new", "restore", backup, **later)
    run(tmp_path / "new", "backup", tmp_path / "again", **later)

    assert [row["words"] for row in contents(tmp_path / "again")["rolls_roll"][:8]] == [
        "seen by a later release"
    ] * 8
    [kept] = (tmp_path / "new").glob("before-restore-*.key")
    assert (kept.read_text(), str(kept) in output) == ("09" * 32, True)
    with pytest.raises(BadInput, match="made by a newer release"):
        call_command("restore", tmp_path / "again")


def test_an_empty_site_that_is_being_served_is_refused(empty_database, backup, tmp_path):
    with serving(tmp_path / "new", **empty_database) as site:
        keys = site.get("/keys.json").body
        done = pbpsite(tmp_path / "new", "restore", backup, **empty_database)
        assert (done.returncode, "Stop the site first" in done.stderr) == (2, True)
        assert site.get("/keys.json").body == keys


def test_a_load_that_fails_half_way_leaves_nothing(empty_database, backup, tmp_path):
    manifest, rows = archive.check(backup), list(archive.rows(backup))
    users = next(row for row in rows if "Birch" in row)
    users[0] = 999_999  # so that Birch's membership points at nobody
    archive.write(tmp_path / "unsound", manifest, rows)
    done = pbpsite(tmp_path / "new", "restore", tmp_path / "unsound", **empty_database)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert not (tmp_path / "new" / "signing.key").exists()
    run(tmp_path / "new", "restore", backup, **empty_database)


def test_a_site_in_use_is_never_overwritten(backup):
    with pytest.raises(BadInput, match="is in use, and is never overwritten"):
        call_command("restore", backup)


def test_another_signing_key_in_the_environment_is_refused(backup, monkeypatch):
    monkeypatch.setenv("PBP_SIGNING_KEY", "09" * 32)
    with pytest.raises(BadInput, match="PBP_SIGNING_KEY is not the backup's key"):
        call_command("restore", backup)


def unpacked(content):
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(content)
    return None


def test_any_cut_or_changed_byte_is_noticed(backup):
    whole = backup.read_bytes()
    # The first ten bytes are gzip's own header, and most of them mean nothing.
    places = [*range(10, len(whole), 97), *range(len(whole) - 8, len(whole))]
    cut = [whole[:place] for place in (0, 1, *places)]
    changed = [whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :] for place in places]
    # Now and then a changed byte points at another copy of the same text, which damages nothing.
    changed = [each for each in changed if unpacked(each) != unpacked(whole)]
    last_row_lost = gzip.compress(b"".join(gzip.decompress(whole).splitlines(keepends=True)[:-1]))
    for damaged in [*cut, *changed, last_row_lost, b"SQLite format 3\0", json.dumps({"a": 1}).encode()]:
        backup.write_bytes(damaged)
        with pytest.raises(BadInput, match="is damaged"):
            call_command("restore", backup)


@pytest.mark.parametrize(("name", "cause"), [("missing", "No such file"), ("", "Is a directory")])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, cause):
    with pytest.raises(BadInput, match=f"cannot read .*: {cause}"):
        call_command("restore", tmp_path / name)
