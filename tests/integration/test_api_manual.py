"""The API's page, followed in a shell as a bot's author would."""

import os
import re
import subprocess
from pathlib import Path

from tests.hosting.frozen.client import Site
from tests.hosting.test_frozen_data import CLOCK, KNOWN, RELEASE

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_its_examples_read_roll_and_act_in_order(tmp_path):
    *examples, mistake = re.findall(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)
    site = Site(tmp_path / "data", KNOWN, CLOCK)
    site.run("restore", RELEASE / "site.backup")
    with site.serving():
        bot = {"SITE": f"http://127.0.0.1:{site.port}", "TOKEN": KNOWN["tokens"]["ezarion"]["Ash"]}
        script = "".join([*examples, "echo; echo The mistake:\n", mistake])
        shell = ["bash", "-e", "-o", "pipefail", "-c", script]
        done = subprocess.run(
            shell, env=os.environ | bot, cwd=tmp_path, capture_output=True, text=True, check=False
        )
    assert done.returncode == 0, done.stderr
    replies, refusal = done.stdout.split("The mistake:")
    assert '"error"' not in replies
    assert len(re.findall(r'"post": "\S', replies)) == 2  # the roll's and the move's
    assert "A nonce is 32 hexadecimal digits, or empty." in refusal
