"""What an earlier release stored must open, verify and play on.

Each file in frozen/ is a backup of a demo site, with throwaway keys. Add one at each release.
Never remake one.
"""

import json
from pathlib import Path

import pytest

from tests.site.running import pbpsite

BACKUPS = sorted((Path(__file__).parent / "frozen").glob("*.backup"))
SYSTEMS = ["beata", "ezarion", "shin", "suhuba", "trainee"]
VISIT = "from tests.hosting.frozen.visit import main; main()"


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_it_migrates_opens_verifies_and_plays_on(backup, tmp_path):
    def run(*arguments):
        done = pbpsite(tmp_path, *arguments, PYTHONPATH=str(Path(__file__).parents[2]))
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("restore", backup)
    run("collectstatic", "--no-input")
    found = json.loads(run("shell", "--verbosity", "0", "--command", VISIT))
    assert found == {"finished": SYSTEMS, "played on": SYSTEMS}
    run("audit")
