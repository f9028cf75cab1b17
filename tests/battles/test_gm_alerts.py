from battles.models import Wait
from tests.battles.room import stage
from tests.characters.cast import use_system


def test_dead_cannons_reach_the_gm_without_holding_up_the_crew(community, gm, player, faces):
    faces.extend([1, 1])
    room = stage(use_system(community, "trainee").demo().battles[2], gm, [player])
    for gunner in ("Tamsin", "Orrin"):
        room.play(player, gunner, "cannon", targets=["Thorn Skiff"])
    waits = {wait.member: wait.text.split(".")[0] for wait in Wait.objects.all()}
    assert waits == {gm: "Both cannons are dead", player: "Your move as Pia"}
    assert "Both cannons are dead" in room.get(gm, "/tools/").text
