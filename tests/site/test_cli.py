import pytest
from django.db import connection

from pbpsite.commands import BadInput
from pbpsite.ops.startup import start_django
from tests.site.running import pbpsite


def test_behind_https_the_deployment_check_is_clean(tmp_path):
    https = {"PBP_SITE_URL": "https://dice.example.org/", "PBP_BEHIND_PROXY": "1"}
    result = pbpsite(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **https)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["serve", "--port", "70000"], {}, "from 0 to 65535"),
        (["rotate_key"], {}, "cannot use the database"),
        (["sevre"], {}, "no such command"),
        (["check"], {"PBP_SITE_URL": "dice.example.org"}, "PBP_SITE_URL must look like"),
        (["check"], {"DATABASE_URL": "mysql://localhost/site"}, "DATABASE_URL must look like"),
        (["check"], {"PBP_EMAIL_URL": "mail.example.org"}, "PBP_EMAIL_URL must look like"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tmp_path, arguments, variables, cause):
    result = pbpsite(tmp_path, *arguments, **variables)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("PBP_EMAIL_URL", "smtp+tls://me:hush/hush@localhost:587"),
        ("PBP_EMAIL_URL", "smtp+tls://me:25#hush@localhost:587"),
        ("DATABASE_URL", "postgres://me:hush?hush@localhost/site"),
    ],
)
def test_a_password_that_breaks_its_address_is_explained_and_not_shown(tmp_path, name, address):
    result = pbpsite(tmp_path, "check", **{name: address})
    assert result.returncode == 2
    assert "write / as %2F" in result.stderr
    assert "hush" not in result.stderr


def test_an_old_sqlite_is_refused_by_name(monkeypatch, tmp_path):
    monkeypatch.setenv("PBP_DATA_DIR", str(tmp_path))
    monkeypatch.setattr("os.umask", lambda mask: mask)
    monkeypatch.setattr("django.setup", lambda: None)
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(connection, "vendor", "sqlite")
    with pytest.raises(BadInput, match=r"needs 3\.35"):
        start_django()


def test_a_practice_roll_loads_no_django_and_writes_nothing(tmp_path):
    result = pbpsite(tmp_path / "data", "roll", "2d6", "--faces", "3,4", PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "django" not in result.stderr
    assert list(tmp_path.iterdir()) == []
