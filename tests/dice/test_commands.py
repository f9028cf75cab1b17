import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from pbpsite.cli import main
from tests.dice.forge import KEYS, VECTOR, VECTOR_FILE

KEY = VECTOR["public_key"]


@pytest.fixture
def site(tmp_path):
    (tmp_path / "r").mkdir()
    (tmp_path / "r/abc1.json").write_text(json.dumps(VECTOR))
    (tmp_path / "keys.json").write_text(json.dumps({"keys": [*KEYS, KEY]}))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["4d6k3", "--faces", "6,5,3,1"], {"totals": [14], "label": "", "understood": "4d6kh3"}),
        (["--faces", "3", "-d4/2", "Bane"], {"totals": [-1.5], "label": "Bane", "understood": "-1d4/2"}),
        (["-1d1 + 5"], {"totals": [4], "label": "", "understood": "-1d1+5"}),
    ],
)
def test_roll_prints_json(arguments, expected, capsys):
    assert main(["roll", *arguments, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == expected


def test_roll_prints_the_label_and_the_faces(capsys):
    assert main(["roll", "1d20+5 Slash", "--faces", "10"]) == 0
    assert capsys.readouterr().out == "Slash: 1d20+5: 10 = 15\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "4d6h3"], "character 4"),
        (["roll", "2d6", "--faces", "1"], "Too few"),
        (["roll", "2d6", "--faces", ""], "Too few"),
        (["roll", "2d6", "--faces", "1,2,3"], "Too many"),
        (["odds", "1000d1000"], "too big"),
        (["verify", "no-such-file.json"], "cannot read"),
        (["verify", __file__], "not JSON"),
    ],
)
def test_bad_input_exits_2_with_the_cause(arguments, cause, capsys):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_odds_prints_exact_fractions(capsys):
    assert main(["odds", "-2d2/2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"-2": "1/4", "-1.5": "1/2", "-1": "1/4"}


def test_the_odds_table_never_rounds_to_certainty(capsys):
    assert main(["odds", "6d6"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert rows[2:4] == [["6", "<0.01%", "100.00%"], ["7", "0.01%", ">99.99%"]]


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [(["--key", KEY.upper()], 0, "Verified"), (["--key", KEYS[0]], 1, "signatures check"), ([], 3, "--key")],
)
def test_verify_exits_by_its_verdict(options, status, words, capsys):
    assert main(["verify", str(VECTOR_FILE), *options]) == status
    assert words in capsys.readouterr().out


def test_verify_exits_3_for_a_sealed_roll(tmp_path):
    (tmp_path / "sealed.json").write_text(json.dumps(VECTOR | {"body": None}))
    assert main(["verify", str(tmp_path / "sealed.json"), "--key", KEY]) == 3


@pytest.mark.parametrize(
    "link", ["{}", "{}.json", "{}.png", "{}/", "{}).", "{}]", "<{}>", "{}?from=forum#top"]
)
def test_verify_takes_a_link_as_a_forum_gives_it(site, link):
    assert main(["verify", link.format(f"{site}/r/abc1")]) == 0


def test_a_key_given_outranks_the_sites_own(site):
    assert main(["verify", f"{site}/r/abc1", "--key", KEYS[0]]) == 1


def test_a_missing_roll_exits_2(site):
    assert main(["verify", f"{site}/r/other"]) == 2
