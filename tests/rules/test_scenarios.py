"""Every file in tests/scenarios holds, played by the command that a GM would use."""

import re
import tomllib
from pathlib import Path

import pytest

from pbpsite.cli import main

FILES = sorted((Path(__file__).parent.parent / "scenarios").glob("*.toml"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_scenario_holds(file, capsys):
    scenario = tomllib.loads(file.read_text("utf-8"))
    code = main(["scenario", str(file)])
    errors = capsys.readouterr().err
    if scenario.get("refused"):
        assert code == 2
        assert re.search(scenario["expect"]["message"], errors, re.IGNORECASE)
    else:
        assert (code, errors) == (0, "")
