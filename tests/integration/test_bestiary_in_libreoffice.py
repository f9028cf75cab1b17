"""A bestiary that is opened and saved in a real spreadsheet imports as it was."""

import subprocess

import pytest

from characters.models import Character
from pbpsite.rules import systems
from tests.characters.cast import ability, demo_entrants, make_npc, upload, use_system

NAMES = [
    "=1+1",
    "007",
    "3/7",
    "1e5",
    "May 4",
    "TRUE",
    "1.50",
    "1,200",
    "50%",
    "$5",
    "+3",
    "Zoë; 👩‍🚀",
    '"Axe"',
]
DESCRIPTION = 'Likes:\n\n- bones, "old" ones\n\n=A1'
# The separator, the quotation mark and UTF-8; then, on the way in, US English with dates detected.
OPENING, SAVING = "CSV:44,34,76,1,,1033,false,true", "csv:Text - txt - csv (StarCalc):{},34,76"


def through_libreoffice(table, separator, folder):
    (folder / "npcs.csv").write_bytes(table)
    calc = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    saving = ["--convert-to", SAVING.format(ord(separator)), "--outdir", "saved"]
    subprocess.run([*calc, f"--infilter={OPENING}", *saving, "npcs.csv"], cwd=folder, check=True, timeout=120)
    return (folder / "saved" / "npcs.csv").read_bytes()


@pytest.mark.parametrize(("key", "separator"), list(zip(systems.MODULES, ",;\t,;", strict=False)))
def test_the_npcs_come_back_the_same(key, separator, community, gm, gm_client, tmp_path):
    entrants = demo_entrants(use_system(community, key))
    for each in entrants:
        make_npc(gm, each.name, each.sheet, abilities=each.abilities, description=DESCRIPTION)
    for name in NAMES:
        thing = ability(community, name=name, text="A thing.")
        make_npc(gm, name, entrants[0].sheet, description=name, abilities=[thing])
    before = [npc.approved.content for npc in Character.objects.active()]
    saved = through_libreoffice(gm_client.get("/c/arena/bestiary.csv").content, separator, tmp_path)
    Character.objects.update(retired=True)
    reply = gm_client.post("/c/arena/bestiary/import/", {"file": upload(saved)})
    assert reply.status_code == 302, reply.context["form"].errors
    after = [npc.approved.content for npc in Character.objects.active()]
    assert [npc.name for npc in after] == [npc.name for npc in before]
    assert after == before
