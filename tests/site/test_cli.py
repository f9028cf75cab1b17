import pytest

from tests.site.running import pbpsite


def test_behind_https_the_deployment_check_is_clean(tmp_path):
    https = {"PBP_SITE_URL": "https://dice.example.org/", "PBP_BEHIND_PROXY": "1"}
    result = pbpsite(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **https)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["serve", "--port", "70000"], {}, "from 0 to 65535"),
        (["rotate_key"], {}, "cannot use the site"),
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


def test_a_practice_roll_loads_no_django_and_writes_nothing(tmp_path):
    result = pbpsite(tmp_path / "data", "roll", "2d6", "--faces", "3,4", PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "django" not in result.stderr
    assert list(tmp_path.iterdir()) == []
