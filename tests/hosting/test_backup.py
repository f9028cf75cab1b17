import errno
import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from battles.rolls.models import Roll
from pbpsite.commands import BadInput
from pbpsite.ops.services.backups import archive, tables
from tests.rolls.making import make_roll


def back_up(path):
    call_command("backup", path, stdout=StringIO())
    return path


def rows_of(path, table):
    return next(each.rows for each in archive.check(path).tables if each.table == table)


def test_only_its_owner_can_read_it(played, tmp_path):
    assert back_up(tmp_path / "backup").stat().st_mode & 0o777 == 0o600


def test_a_roll_made_meanwhile_neither_waits_nor_gets_half_in(
    transactional_db, player, tmp_path, monkeypatch
):
    make_roll(player)
    read = tables.DatabaseTable.read

    def roll():
        make_roll(player)
        connection.close()

    def read_after_a_roll(table):
        if table.name.startswith("rolls_"):
            with ThreadPoolExecutor() as pool:
                pool.submit(roll).result()
        return read(table)

    monkeypatch.setattr(tables.DatabaseTable, "read", read_after_a_roll)
    path = back_up(tmp_path / "backup")
    assert rows_of(path, "rolls_roll") == 2 < Roll.objects.count()


def test_a_failure_leaves_the_last_backup_and_nothing_else(played, tmp_path, monkeypatch):
    path = back_up(tmp_path / "backup")
    before = path.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left on device"):
        back_up(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_it_replaces_an_earlier_backup(player, tmp_path):
    path = back_up(tmp_path / "backup")
    make_roll(player)
    assert rows_of(back_up(path), "rolls_roll") == 2


# Named, because gzip holds the time and every test process must collect the same names.
@pytest.mark.parametrize(
    "contents",
    [b"SQLite format 3\0", b"07" * 32, gzip.compress(b"Someone's notes")],
    ids=["a database", "a key", "other gzip"],
)
def test_it_replaces_nothing_else(site_key, tmp_path, contents):
    (path := tmp_path / "precious").write_bytes(contents)
    with pytest.raises(BadInput, match="is not a backup"):
        back_up(path)
    assert path.read_bytes() == contents


def test_a_folder_that_is_missing_is_named(site_key, tmp_path):
    with pytest.raises(BadInput, match=r"cannot write .*nowhere/backup: No such file"):
        back_up(tmp_path / "nowhere" / "backup")


def test_there_is_no_backup_without_the_signing_key(site_key, tmp_path, settings):
    settings.SIGNING_KEY = ""
    with pytest.raises(BadInput, match="signing key is missing"):
        back_up(tmp_path / "backup")
    assert not list(tmp_path.iterdir())
