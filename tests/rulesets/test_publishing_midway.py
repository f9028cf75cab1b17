"""New rules that arrive during a tournament, an expedition or a transfer."""

import pytest
from django.utils import timezone

from battles.services import lobby
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets import library
from tests.battles.room import Room, begin
from tests.characters.cast import POTION, make_character, make_entry, make_npc, rewrite, text
from tests.competitions.cup import Cup
from tests.conftest import signed_in_client
from tests.purses.cast import grant
from tests.rulesets.conftest import publish

RULES = """
format = "pbp-rules/1"
name = "Bog"
sheet = [{ label = "Grit", most = 9, default = "5" }, { label = "Wit" }]
pools = [{ label = "HP", most = "10", takes_damage = true, puts_out = true }]
actions = [{ label = "Hit", targets = "enemy", steps = [{ do = "damage", amount = 1 }] }]
conditions = [{ label = "Cursed", harmful = true, lasts = "removed" }]
"""


@pytest.fixture
def change(skirmish, community, owner_client):
    def change(old="", new=""):
        publish(owner_client, community, lambda _: library.from_text(RULES.replace(old, new)).ruleset)

    change()
    return change


def test_a_sheet_that_new_rules_break_waits_for_a_ruling_and_is_not_out(change, gm, make_member):
    cup = Cup(gm, make_member, 2, drawn=False)
    change('most = 9, default = "5"', "most = 4")
    cup.post(gm, "draw")
    assert [each.gone for each in cup.bracket.competitors] == ["", ""]
    assert "a GM must rule" in cup.match(0).problem
    for character in cup.characters.values():
        rewrite(signed_in_client(gm), character, grit=4)
    cup.rule(0, "replay")
    assert cup.room(0).battle.status == "running"


@pytest.mark.parametrize("new", ['"Blessed", lasts = "removed"', '"Cursed", lasts = "round"'])
def test_a_condition_that_the_new_rules_do_not_carry_stays_behind(new, change, community, gm, player):
    community.has_expeditions = True
    community.save()
    wolf = make_npc(gm)
    first = begin(gm, Pick(make_character(player, "Ash"), "A"), Pick(wolf, "B"), gm=gm)
    first.power(gm, "condition:Ash", condition="cursed")
    first.power(gm, "end", winner="A")
    assert first.state["Ash"].effects
    change('"Cursed", harmful = true, lasts = "removed"', new)
    second = Room(first.post(gm, "/press-on/").url.removeprefix("/b/"))
    lobby.join(second.battle, Pick(wolf, "B"), "0", EntryContext(gm), timezone.now())
    lobby.start(second.battle, EntryContext(gm), timezone.now())
    assert second.state["Ash"].effects == []
    assert "Cursed" not in text(second.get(player))


def test_a_gift_that_waited_while_rules_were_published_writes_no_old_sheet(change, gm, player):
    ash, potion = make_character(player, "Ash"), make_entry(gm, **POTION)
    as_loaded = Member.objects.select_related("community").get(pk=gm.pk)
    change('{ label = "Wit" }', '{ label = "Luck" }')
    with pytest.raises(Refusal, match="rules changed"):
        grant(as_loaded, ash, potion, 1)
