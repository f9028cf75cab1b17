from io import StringIO

import pytest
from django.core.management import call_command

from battles.rolls import keys
from pbpsite.ops.services import signing

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR, settings.SIGNING_KEY = tmp_path, ""


def current():
    return keys.signing_key().public_key


def rotate():
    call_command("rotate_key", stdout=StringIO())


def test_a_new_site_gets_one_key_that_only_its_owner_can_read():
    signing.ensure_key()
    signing.ensure_key()
    assert keys.public_keys() == [current()]
    assert keys.key_file().stat().st_mode & 0o777 == 0o600


def test_a_key_can_come_from_the_environment(settings):
    # RFC 8032, section 7.1, test 1.
    settings.SIGNING_KEY = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
    signing.ensure_key()
    assert keys.public_keys() == ["d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"]
    assert not keys.key_file().exists()


def test_a_missing_key_is_never_silently_replaced():
    signing.ensure_key()
    keys.key_file().unlink()
    with pytest.raises(keys.KeyProblem, match="missing"):
        signing.ensure_key()
    assert not keys.key_file().exists()
    rotate()
    signing.ensure_key()


@pytest.mark.parametrize(("content", "cause"), [("ab" * 32, "not this site's"), ("abc", "64 hexadecimal")])
def test_a_wrong_key_stops_the_start(content, cause):
    signing.ensure_key()
    keys.key_file().write_text(content)
    with pytest.raises(keys.KeyProblem, match=cause):
        signing.ensure_key()


def test_rotation_takes_effect_at_once_and_the_old_key_stays_listed_but_cannot_return():
    signing.ensure_key()
    old, old_file = current(), keys.key_file().read_text()
    rotate()
    assert keys.public_keys() == [old, current()]
    keys.key_file().write_text(old_file)
    with pytest.raises(keys.KeyProblem, match="current one"):
        signing.ensure_key()
