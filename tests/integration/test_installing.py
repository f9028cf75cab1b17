"""The documented ways to install and upgrade, each from the last commit into an environment of its own."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.frozen.client import Site
from tests.hosting.frozen.play import GM, Battle
from tests.hosting.test_frozen_data import KNOWN, RELEASE, SYSTEMS, is_signed_in, signed_parts

ROOT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def database(request):
    """The settings that choose it."""
    if request.param == "SQLite":
        yield {}
        return
    until_told = [ROOT / "scripts/with-postgres", "sh", "-c", 'echo "$DATABASE_URL"; cat']
    with subprocess.Popen(until_told, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield {"DATABASE_URL": server.stdout.readline().strip()}


@pytest.mark.parametrize("source", ["clone", "wheel", "git URL"])
def test_a_new_installation_serves_its_pages_files_and_manual(source, clone, tmp_path):
    programs = clone / ".venv/bin" if source == "clone" else tmp_path / "venv/bin"
    if source == "clone":
        run(clone / "scripts/serve", "--help")
    else:
        run(sys.executable, "-m", "venv", programs.parent)
        package = f"git+{clone.as_uri()}"
        if source == "wheel":
            run(programs / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
            [package] = tmp_path.glob("*.whl")
        run(programs / "pip", "install", package)
        clone.rename(tmp_path / "out of reach")

    with Site(tmp_path / "data", {}, command=[programs / "pbpsite"]).serving() as site:
        visitor = site.browser()
        [link] = re.findall(r"http://\S+/account/\S+", site.log.read_text())
        form = visitor.open(link).form()
        passwords = {name: "a long walk home" for name in form.names if name and "password" in name}
        visitor.submit(form, username="Ada", **passwords)
        assert is_signed_in(visitor, "Ada")
        files = re.findall(r'"(/static/[^"]+)"', visitor.open("/").text)
        assert files
        for file in files:
            assert visitor.open(file).body
        assert "standing orders" in visitor.open("/help/players/").text.lower()


def test_a_site_of_the_first_release_upgrades_by_the_documented_steps(clone, database, tmp_path):
    run("git", "-C", clone, "reset", "--hard", RELEASE.name)
    run(clone / "scripts/install", "postgres")
    site = Site(tmp_path / "data", KNOWN, command=[clone / ".venv/bin/pbpsite"], **database)
    site.run("restore", RELEASE / "site.backup")
    with site.serving():
        rolled = site.api("ezarion", "Ash", "rolls/", {"expression": "1d20"})
        battles = [Battle(site, f"{system} running") for system in SYSTEMS]
        assert all(battle.play(2) for battle in battles)
        logs = [site.browser(GM).open(f"{battle.url}.json").json()["entries"] for battle in battles]
        browser = site.browser().sign_in("Cedar", KNOWN["passwords"]["Cedar"])

    site.run("backup", tmp_path / "before-upgrade.backup")
    run("git", "-C", clone, "pull")
    run(clone / "scripts/install", "postgres")

    with site.serving():
        assert is_signed_in(browser, "Cedar")
        receipt = site.browser().open(f"{rolled['roll']['link']}.json").json()
        assert signed_parts(receipt) == signed_parts(rolled["receipt"])
        later = site.api("ezarion", "Ash", "rolls/", {"expression": "1d20"})["receipt"]
        assert json.loads(later["header"])["stream"] == json.loads(receipt["header"])["stream"]
        for battle, log in zip(battles, logs, strict=True):
            entries = site.browser(GM).open(f"{battle.url}.json").json()["entries"]
            assert [each["hash"] for each in entries] == [each["hash"] for each in log]
            assert battle.play(1)
        site.browser("Olive").open("/c/ezarion/shop/")  # a page that the first release did not have
        site.run("audit")
    assert "Traceback" not in site.log.read_text()
    assert bool(list(site.folder.glob("before-upgrade-*.sqlite3"))) == (not database)
