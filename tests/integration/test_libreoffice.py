"""The site's CSV exports, opened in LibreOffice Calc as its import dialog would at its most eager."""

import subprocess
from xml.etree import ElementTree

import pytest

from pbpsite.web.downloads import unguarded
from tests.characters.cast import make_npc
from tests.rolls.making import make_roll

OFFICE, TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table"))
# Commas, double quotes, UTF-8, US English, detect dates and times, and evaluate formulas.
EAGER = "CSV:44,34,76,1,,1033,false,true,false,false,false,0,true"
RISKY = [
    "=1+1",
    "+1+1",
    "-2+3",
    "@SUM(A1)",
    "3/7",
    "1-2-3",
    "12:30",
    "May 4",
    "4 May",
    "007",
    "1e5",
    "Zoë 桜",
]


@pytest.fixture
def opened(tmp_path):
    """Each row as a mapping from its heading to the cell's type and text."""

    def open_(content):
        (tmp_path / "sheet.csv").write_bytes(content)
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            f"--infilter={EAGER}",
            "--convert-to",
            "fods",
            "sheet.csv",
        ]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
        rows = ElementTree.parse(tmp_path / "sheet.fods").iter(f"{TABLE}table-row")
        headings, *rest = (list(cells_of(row)) for row in rows)
        return [{name: cell for (_, name), cell in zip(headings, row, strict=True)} for row in rest]

    return open_


def cells_of(row):
    for cell in row:
        kind = "formula" if cell.get(f"{TABLE}formula") else cell.get(f"{OFFICE}value-type")
        yield from [(kind, "".join(cell.itertext()).strip())] * int(
            cell.get(f"{TABLE}number-columns-repeated", 1)
        )


def test_without_our_guard_a_fraction_is_a_date_and_a_sum_is_worked_out(opened):
    [row] = opened(b"total,label\r\n3/7,=1+1\r\n")
    assert (row["total"][0], row["label"][0]) == ("date", "formula")


def test_the_roll_log_opens_as_it_was_written(opened, player, client):
    for label in RISKY:
        make_roll(player, "3d1/7", label=label)
    make_roll(player, "1d1-4")
    negative, *rows = opened(client.get("/c/arena/rolls/export.csv").getvalue())
    assert negative["totals"] == ("float", "-3")
    assert {row["totals"] for row in rows} == {("string", "'3/7")}
    assert [(row["label"][0], unguarded(row["label"][1])) for row in rows] == [
        ("string", it) for it in RISKY[::-1]
    ]


def test_the_bestiary_opens_as_it_was_written(opened, gm, gm_client):
    for name in RISKY:
        make_npc(gm, name)
    rows = opened(gm_client.get("/c/arena/bestiary.csv").getvalue())
    assert {(row["Name"][0], unguarded(row["Name"][1])) for row in rows} == {
        ("string", name) for name in RISKY
    }
