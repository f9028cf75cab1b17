from django.utils import timezone

from battles.services import encounters
from battles.services.automatic import instructions
from battles.services.seats import Pick
from pbpsite.ops.services.backups.backup import back_up
from tests.battles.test_encounters import prepare
from tests.characters.cast import make_npc
from tests.hosting.test_restore import contents, run

TABLES = ["encounter", "encounternpc", "gmnotes", "bookmark", "seat", "battle", "logentry"]


def test_orders_tactics_left_moves_notes_and_encounters_move_with_the_site(
    empty_database, played, gm, player, tmp_path
):
    wolf = make_npc(gm, "Wolf", {"level": 1})
    instructions.remember(wolf, tactics={"flee_at": 37})
    encounters.open_battle(prepare(gm, Pick(wolf, "B", hidden=True, copies=2)), gm, timezone.now())
    played.get(player)
    played.post(player, "/orders/", defence="dodge")
    played.post(player, "/advance/?do=pass")
    back_up(tmp_path / "before", timezone.now())
    run(tmp_path / "site", "restore", tmp_path / "before", **empty_database)
    run(tmp_path / "site", "backup", tmp_path / "after", **empty_database)
    before, after = contents(tmp_path / "before"), contents(tmp_path / "after")
    for table in ["characters_character", *(f"battles_{name}" for name in TABLES)]:
        assert after[table] == before[table] != []
    for column in ("orders", "tactics", "kept_move"):
        assert any(row[column] not in (None, {}, "{}") for row in after["battles_seat"])
