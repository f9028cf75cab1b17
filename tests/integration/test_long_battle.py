"""The export of a very long battle can be checked."""

import gzip

from django.utils import timezone

from battles.models import Kind
from battles.services import moves
from battles.services.log.entry_context import EntryContext
from battles.services.log.ledger import writing
from battles.services.seats import Pick
from pbpsite.cli import main
from pbpsite.rules.commands import Command
from tests.battles.room import begin
from tests.characters.cast import make_npc, upload


def test_an_export_of_5000_entries_verifies(gm, client, site_key, tmp_path, capsys):
    nimble = {"level": 1, "resolve": 999, "acrobatics": 30}
    picks = (Pick(make_npc(gm, name, nimble), name) for name in "AB")
    room = begin(gm, *picks, gm=gm, settings={"order": "agreed"})
    with writing(room.battle, timezone.now()) as ledger:
        for one, other in ["AB", "BA"] * 1250:
            for command in (Command(one, "melee", {"targets": [other]}), Command(other, "dodge")):
                moves.play(ledger, Kind.MOVE, EntryContext(gm), command)
    export = client.get(f"{room.url}.json").getvalue()
    (tmp_path / "battle.json").write_bytes(export)
    assert main(["verify", str(tmp_path / "battle.json"), "--key", site_key.public_key]) == 0
    assert "5,001 entries" in capsys.readouterr().out
    page = client.post("/verify/", {"file": upload(gzip.compress(export))})
    assert page.context["report"].verdict == "verified"
