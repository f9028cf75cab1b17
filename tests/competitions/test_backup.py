import pytest
from django.utils import timezone

from pbpsite.ops.services.backups.backup import back_up
from tests.hosting.test_restore import contents, run


@pytest.mark.django_db(transaction=True)
def test_ladders_tournaments_and_expeditions_move_with_the_site(make_cup, community, gm, gm_client, tmp_path):
    community.has_expeditions = True
    community.save()
    gm_client.post("/c/arena/ladders/new/", {"name": "Spring"})
    cup = make_cup(3)
    cup.rule(1, cup.match(1).first)
    cup.room(1).post(gm, "/press-on/")
    back_up(tmp_path / "before", timezone.now())
    run(tmp_path / "site", "restore", str(tmp_path / "before"))
    run(tmp_path / "site", "backup", str(tmp_path / "after"))
    before, after = contents(tmp_path / "before"), contents(tmp_path / "after")
    ours = [table for table in before if table.startswith(("competitions_", "expeditions_"))]
    assert len(ours) == 10
    for table in ours:
        assert after[table] == before[table] != []
