import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from battles.rolls.models import PublicKey
from pbpsite.commands import BadInput
from pbpsite.ops import serve
from tests.site.running import pbpsite, reply_on, serving


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site") / "data"


@pytest.fixture(scope="module")
def site(folder):
    with serving(folder) as site:
        yield site


@pytest.fixture
def copy(site, folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


def change(folder, script):
    with closing(sqlite3.connect(folder / "site.sqlite3")) as database:
        database.executescript(script)


def test_the_first_start_prints_a_working_administrator_link(site):
    path = re.search(rf"{site.url}(/account/setup/\S+)", site.output)[1]
    assert b"administrator" in site.get(path).body


def test_keys_and_database_are_private(site, folder):
    modes = {(folder / name).stat().st_mode & 0o777 for name in ("secret.key", "signing.key", "site.sqlite3")}
    assert modes == {0o600}


def test_static_files_are_hashed_compressed_and_cached(site):
    path = re.search(r"/static/css/site\.\w{12}\.css", site.get("/account/sign-in/").body.decode())[0]
    response = site.get(path, **{"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.parametrize(("host", "status"), [("localhost", 200), ("127.0.0.1", 200), ("example.org", 400)])
def test_only_the_sites_own_names_are_answered(site, host, status):
    assert site.get("/healthz", Host=host).status == status


def test_debug_is_off(site):
    assert b"URLconf" not in site.get("/no-such-page").body


def test_a_port_in_use_is_never_shared(site, tmp_path):
    result = pbpsite(tmp_path, "serve", "--port", str(urlsplit(site.url).port))
    assert result.returncode == 2
    assert "cannot listen" in result.stderr


def test_a_port_is_spoken_for_while_its_site_is_still_starting():
    with serve._claimed("127.0.0.1", 0) as address, pytest.raises(BadInput, match="cannot listen"):
        serve._claimed(*address).__enter__()


def test_two_starts_on_one_new_folder_make_one_site(tmp_path):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: pbpsite(tmp_path, "prepare"), range(2)))
    assert [result.stderr for result in results] == ["", ""]
    with closing(sqlite3.connect(tmp_path / "site.sqlite3")) as database:
        assert database.execute(f"SELECT count(*) FROM {PublicKey._meta.db_table}").fetchone() == (1,)


def test_a_folder_that_cannot_be_written_stops_the_start_with_its_cause(copy):
    shutil.rmtree(copy / "static")
    (copy / "static").touch()  # permissions would not stop root
    result = pbpsite(copy, "serve", "--port", "0")
    assert result.returncode == 2
    assert "cannot write" in result.stderr


def test_a_chunked_body_arrives_whole(site):
    with site.sending("/roll/", "Transfer-Encoding: chunked", b"e\r\nexpression=1d2\r\n") as connection:
        connection.sendall(b"5\r\n0%2B5\r\n0\r\n\r\n")
        assert b"1d20+5" in reply_on(connection).body


def test_stalled_uploads_hold_up_nobody(site):
    with ExitStack() as stalled:
        for _ in range(40):
            stalled.enter_context(site.sending("/roll/", "Content-Length: 99", b"expression"))
        with site.sending("/roll/", "Content-Length: 14", b"expression=1d6") as connection:
            assert reply_on(connection).status == 200
        assert site.get("/healthz").status == 200


def test_a_missing_signing_key_stops_the_start(copy):
    (copy / "signing.key").unlink()
    result = pbpsite(copy, "serve", "--port", "0")
    assert result.returncode == 2
    assert "signing key is missing" in result.stderr


def test_a_database_from_a_newer_release_stops_the_start(copy):
    change(
        copy, "INSERT INTO django_migrations (app, name, applied) VALUES ('battles', '9999_x', '2099-01-01')"
    )
    assert "newer release" in pbpsite(copy, "serve", "--port", "0").stderr


def test_a_restart_backs_up_before_migrating_and_leaves_real_data_alone_and_dies_whole(copy):
    assert (
        pbpsite(
            copy, "shell", "-c", "User.objects.create_user('Ada', None, is_administrator=True)"
        ).returncode
        == 0
    )
    change(copy, "DROP TABLE ops_heartbeat; DELETE FROM django_migrations WHERE app = 'ops'")
    with serving("", "--demo", PBP_DEMO_DIR=str(copy)) as site:
        assert "--demo adds nothing" in site.output
        assert "/account/setup/" not in site.output
        site.process.kill()
        site.process.communicate(timeout=60)  # returns once the workers have let go of the pipe too
    [backup] = copy.glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT username FROM communities_user").fetchall() == [("Ada",)]
        assert old.execute("SELECT * FROM django_migrations WHERE app = 'ops'").fetchall() == []


def test_the_demo_leaves_the_real_site_alone_and_is_on_its_own_front_page(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    real = f"sqlite:///{tmp_path}/site.sqlite3"
    with serving(tmp_path / "real", "--demo", DATABASE_URL=real, **home) as site:
        assert re.search(rb'href="/c/(?!new/)', site.get("/").body)
        assert b"15 Gold" in site.get("/c/skirmish/shop/").body
        assert b"Harvest Cup" in site.get("/c/skirmish/competitions/").body
    assert [database.parent.name for database in tmp_path.rglob("site.sqlite3")] == ["pbpsite-demo"]
