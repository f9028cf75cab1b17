from battles.models import Kind, Status, Wait


def test_a_correction_is_on_the_record_and_is_no_roll(duel, gm, client):
    duel.power(gm, "set:Mira", value="pool:hp", to=7, why="Fell off the bridge")
    entry, page = duel.entries[-1], client.get(duel.url).text
    assert (duel.state["Mira"].hp, entry.kind, entry.author, entry.roll) == (7, Kind.POWER, gm, None)
    assert "Reason: Fell off the bridge" in page
    assert "Gale" in page


def test_a_power_needs_a_reason(duel, gm):
    assert "required" in duel.power(gm, "set:Mira", value="pool:hp", to=7, why="").text
    assert len(duel.entries) == 1


def test_a_value_out_of_bounds_is_refused_beside_its_field(duel, gm):
    response = duel.power(gm, "set:Mira", value="pool:hp", to=21)
    assert response.context["form"].errors == {"to": ["The maximum is 20. Raise that first."]}


def test_a_resent_power_is_used_once(duel, gm):
    ticket = duel.ticket()
    for offer in ("pause", "pause"):
        assert duel.power(gm, offer, ticket).status_code == 302
    assert len(duel.entries) == 2


def test_a_one_off_modifier_counts_once(duel, gm, player, faces):
    duel.power(gm, "one_off:Vex", stat="strength", by=5)
    faces.append(10)
    duel.play(player, "Vex", "melee", targets=["Mira"])
    assert "= 17" in duel.get(player).text
    assert duel.state["Vex"].stat("strength") == 2


def test_a_pause_stops_moves_and_waits(duel, gm, player):
    duel.power(gm, "pause")
    assert duel.act(player, "Vex", "pass").status_code == 409
    assert not Wait.objects.running().exists()
    duel.power(gm, "resume")
    assert Wait.objects.get().member == player


def test_a_gm_plays_for_an_absent_player_on_the_gms_own_dice(duel, gm):
    duel.play(gm, "Vex", "melee", targets=["Mira"], why="Ash is away")
    entry = duel.entries[-1]
    assert (entry.kind, entry.fighter, entry.roll.stream.member) == (Kind.PROXY, "Vex", gm)


def test_an_npc_joins_mid_fight_and_an_undo_takes_it_out(duel, gm, ogre):
    duel.post(gm, f"/join/?character={ogre.pk}", side="B")
    assert duel.state.order == ["Vex", "Mira", "Ogre"]
    duel.undo(gm, 0)
    assert duel.state.order == ["Vex", "Mira"]
    assert duel.battle.seats.count() == 2


def test_handing_over_moves_the_npcs_turns(hunt, gm, owner, player):
    hunt.play(player, "Vex", "pass")
    hunt.post(gm, "/tools/hand-over/", gm=owner.pk, why="Exams")
    assert (hunt.battle.gm, Wait.objects.get().member) == (owner, owner)
    hunt.play(owner, "Ogre", "pass")


def test_ending_with_a_result(duel, gm):
    duel.power(gm, "end", winner="draw")
    assert (duel.battle.status, duel.battle.summary) == (Status.OVER, "A draw")


def test_a_bystander_has_no_powers(duel, community, make_member):
    assert duel.power(make_member(community, "Cedar"), "pause").status_code == 403


def test_one_entry_hurts_heals_or_affects_several_fighters(duel, gm):
    both = ["Vex", "Mira"]
    duel.power(gm, "damage", fighters=both, amount=7, cause="the rockfall")
    duel.power(gm, "heal", fighters=["Mira"], amount=30, cause="the spring")
    duel.power(gm, "affect", fighters=both, name="Dust", stat="focus", by=-1, turns=2)
    state = duel.state
    assert [(each.hp, each.stat("focus")) for each in state.fighters] == [(17, -1), (20, 1)]
    assert len(duel.entries) == 4


def test_a_run_of_rulings_leaves_one_unread_notice_in_the_logs_words(duel, gm, player):
    duel.power(gm, "pause")
    duel.power(gm, "resume")
    unread = player.user.notices.unread().filter(text__contains="ruling")
    assert [notice.text for notice in unread] == ["The Bridge: a ruling by Gale. The battle resumes."]


def test_a_new_order_leaves_out_those_who_have_gone(duel, gm, ogre):
    duel.post(gm, f"/join/?character={ogre.pk}", side="B")
    duel.power(gm, "remove:Mira")
    duel.power(gm, "reorder", order=["Ogre", "Vex"])
    assert duel.state.order == ["Ogre", "Mira", "Vex"]


def test_the_result_leaves_out_a_winner_who_was_removed(duel, gm, ogre):
    duel.post(gm, f"/join/?character={ogre.pk}", side="B")
    duel.power(gm, "remove:Mira")
    duel.power(gm, "end", winner="B")
    assert duel.battle.summary == "Won by Ogre"
