from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F, Value
from django.db.models.functions import Replace
from django.utils import timezone

from battles.models import Battle, LogEntry
from battles.rolls.models import PublicKey, Roll, Stream
from battles.rolls.services import moderation
from pbpsite.dice.proof.receipts import digest
from pbpsite.ops import audit as auditing
from pbpsite.ops.services import signing
from tests.rolls.making import make_roll
from tests.site.running import pbpsite


def audit():
    output = StringIO()
    try:
        call_command("audit", stdout=output)
    except CommandError as error:
        return error.returncode, output.getvalue()
    return 0, output.getvalue()


def entry(number):
    return LogEntry.objects.filter(number=number)


def free_roll():
    return Roll.objects.filter(words__contains="luck")


def its_stream():
    return Stream.objects.filter(pk=free_roll().get().stream_id)


def edited(column, old, new):
    return {column: Replace(column, Value(old), Value(new))}


def rewrite(entry):
    """As a careful forger would: the record changes, and its own hash with it."""
    entry.record += " "
    entry.hash = digest(entry.record)
    entry.save()


def test_a_sound_site_passes(played):
    # Ash: opening, two attacks, a free roll. Birch: opening, a dodge. Gale: opening, a sealed roll.
    assert audit() == (0, "Streams: 3. Records: 8. Battles: 1. Entries: 5.\nNo faults.\n")


def test_notes_and_a_new_key_are_not_faults(played, gm, player, settings, tmp_path):
    moderation.withhold(Roll.objects.all(), gm.user)
    moderation.unseal(Roll.objects.get(sealed=True), timezone.now())
    moderation.void_free_roll(free_roll().get(), gm, "A slip", timezone.now())
    settings.SIGNING_KEY, settings.DATA_DIR = "", tmp_path
    signing.rotate_key(timezone.now())
    make_roll(player)
    assert audit()[0] == 0


TAMPERINGS = {
    "Entry 1: Its record is damaged": lambda: entry(1).update(**edited("record", "melee", "magic")),
    "Entry 2: It does not follow": lambda: rewrite(entry(1).get()),
    "Entry 1: Its text has been altered": lambda: entry(1).update(**edited("words", "Vex", "Hex")),
    "Entry 2: Its change of state has been altered": lambda: entry(2).update(change='{"salt":"","steps":[]}'),
    "Entry 2: Its change does not fit": lambda: entry(2).update(change="junk"),
    "Entry 0: Its snapshot is not": lambda: entry(0).update(**edited("snapshot", "Vex", "Hex")),
    "Entry 4: Its snapshot is not": lambda: entry(4).update(snapshot="{}"),
    "Its current state is not": lambda: Battle.objects.update(**edited("state", "Vex", "Hex")),
    "Its log does not end with the entry 4": lambda: entry(4).delete(),
    "Its log does not end with the entry 3": lambda: Battle.objects.update(head=3),
    "is in none of its entries": lambda: entry(2).delete(),
    "Entry 1: Its kind should be": lambda: entry(1).update(kind="power"),
    "Entry 1: Its author should be": lambda: entry(1).update(author=None),
    "Entry 1: Its time should be": lambda: entry(1).update(time=timezone.now()),
    "Entry 4: Its roll should be": lambda: entry(4).update(roll=None),
    "Entry 4: The receipt is for another roll": lambda: entry(4).update(roll=entry(1).get().roll),
    "Entry 1: It stands, but its roll is void": lambda: entry(1).update(undone_by=None),
    "Entry 1: It is undone, but its roll is not void": lambda: Roll.objects.update(voided_at=None),
    "Entry 4: It is marked as undone": lambda: entry(4).update(undone_by=3),
    "Record 3: It is not the roll that was signed": lambda: free_roll().update(**edited("body", "Zo", "Jo")),
    "Record 3: The roll has lost its body": lambda: free_roll().update(body=""),
    "Record 3: A signature does not match": lambda: free_roll().update(signature="00" * 64),
    "Record 3: A header is not in the form": lambda: free_roll().update(header="junk"),
    "Record 3: It is filed under another": lambda: free_roll().update(code="A" * 16),
    "Record 3: Its receipt would show the wrong record": lambda: free_roll().update(previous=F("pk")),
    "a key that is not the site's": lambda: PublicKey.objects.all().delete(),
    "The pending secret is not": lambda: its_stream().update(secret="junk"),
    "latest record is missing": lambda: its_stream().update(number=4),
    "There are records after number 2": lambda: its_stream().update(number=2),
    "The counts on the fairness page": lambda: its_stream().update(faces={}),
}


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_tampering_is_named(played, fault):
    TAMPERINGS[fault]()
    status, output = audit()
    assert status == 1
    assert fault in output
    assert "No faults" not in output


def test_withheld_text_is_checked_too(played, gm):
    moderation.withhold(Roll.objects.all(), gm.user)
    entry(1).update(**edited("words", "Vex", "Hex"))
    assert f"Battle {played.id}: Entry 1: Its text has been altered." in audit()[1]


def test_a_missing_snapshot_is_a_fault(played):
    entry(0).update(snapshot="")
    assert "Entry 0: Its snapshot is not" in audit()[1]


def test_every_damaged_stream_is_named(played, monkeypatch):
    monkeypatch.setattr(auditing, "BATCH", 2)
    Stream.objects.update(secret="00" * 32)
    output = audit()[1]
    assert all(f"Stream {stream.pk}: The pending secret" in output for stream in Stream.objects.all())


def test_an_empty_folder_does_not_pass_for_a_sound_site(tmp_path):
    done = pbpsite(tmp_path, "audit")
    assert (done.returncode, "there is no site in" in done.stderr) == (2, True)
