"""Changing the rules of a community that is already playing."""

import json

import pytest
from django.utils import timezone

from battles.rolls.keys import public_keys
from battles.services import lobby
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from characters.models import Character
from characters.services.catalog import editing
from characters.services.catalog.importing import install_examples
from pbpsite.communities.models import StoredRuleSet
from pbpsite.dice.proof.verification import verify
from pbpsite.ops.audit import Audit
from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format.characters import SheetField
from pbpsite.rulesets import services
from tests.api.conftest import Bot
from tests.battles.room import Room, begin
from tests.characters.cast import POTION, make_character, make_entry, make_npc, rewrite, text, use_system
from tests.rulesets.conftest import RULES, based_on, publish

SCORES = {"level": 2, "might": 16, "agility": 10, "grit": 14, "wits": 10, "armour": 4}
MAUL = {"name": "Maul", "dice": "2d6", "stat": "might"}


@pytest.fixture
def hedda(skirmish, gm, player):
    return make_character(player, "Hedda", SCORES | {"weapons": [MAUL]}, gm=gm)


@pytest.fixture
def troll(skirmish, gm):
    return make_npc(gm, "Troll", SCORES | {"armour": 1, "weapons": [MAUL]})


def field(ruleset, key):
    return next(each for each in ruleset.sheet if each.key == key)


def lighter_armour(ruleset):
    field(ruleset, "armour").most = 3


def become(key):
    return lambda _: library.starter(key).ruleset


def sheet_of(character):
    return Character.objects.get(pk=character.pk).current.sheet


def test_the_owner_sees_what_changes_and_whose_sheet_breaks(hedda, troll, community, owner_client):
    services.edit_draft(community, lighter_armour)
    page = text(owner_client.get(f"{RULES}publish/"))
    assert all(
        words in page for words in ("Armour: 0 to 6", "Armour: 0 to 3", "Hedda", "must be from 0 to 3")
    )
    assert "Troll" not in page


def test_a_sheet_that_breaks_keeps_its_value_and_its_player_is_told(
    hedda, community, owner_client, player, player_client
):
    publish(owner_client, community, lighter_armour)
    assert sheet_of(hedda)["armour"] == 4
    assert "Armour must be from 0 to 3" in player.user.notices.latest("pk").text
    assert "Armour must be from 0 to 3" in text(player_client.get(hedda.get_absolute_url()))
    with pytest.raises(Refusal, match="not legal"):
        lobby.open_battle(player, lobby.Terms("Duel"), timezone.now(), character=hedda)


def test_the_audit_notices_a_published_version_that_was_altered(skirmish):
    assert list(Audit().faults()) == []
    StoredRuleSet.objects.update(data=StoredRuleSet.objects.get().data.replace("1d20", "1d30"))
    assert list(Audit().faults()) == [f"Rule set {skirmish.digest}: It does not match its hash."]


def test_nobody_publishes_a_draft_that_they_have_not_seen(skirmish, community, owner_client):
    seen = based_on()
    services.edit_draft(community, lighter_armour)
    assert "has changed since" in text(owner_client.post(f"{RULES}publish/", seen, follow=True))
    assert community.editions.count() == 1


def test_a_draft_with_a_fault_is_kept_but_not_published(skirmish, community, owner_client):
    services.edit_draft(community, lambda ruleset: ruleset.sheet.remove(field(ruleset, "grit")))
    assert "Pool “HP”" in text(owner_client.post(f"{RULES}publish/", based_on(), follow=True))
    assert community.editions.count() == 1


def test_removed_values_stay_in_history_and_return_on_going_back(hedda, community, owner_client):
    before = sheet_of(hedda)
    publish(owner_client, community, become("moves"))
    assert "weapons" not in sheet_of(hedda)
    assert "Maul" in text(owner_client.get(hedda.approved.get_absolute_url()))
    owner_client.post(f"{RULES}versions/1/go-back/", based_on())
    publish(owner_client, community)
    assert sheet_of(hedda) == before
    assert community.editions.get(number=3).ruleset_id == library.starter("skirmish").digest


def test_going_back_restores_the_entries_that_publishing_withdrew_and_no_others(
    skirmish, community, gm, owner_client
):
    install_examples(gm, timezone.now())
    potion = community.catalog.get(name="Healing potion")
    editing.withdraw(potion, gm, timezone.now(), based_on=potion.revision)
    before = list(community.catalog.approved())
    publish(owner_client, community, become("moves"))
    assert community.catalog.get(name="Shield charm").is_withdrawn
    owner_client.post(f"{RULES}versions/1/go-back/", based_on())
    publish(owner_client, community)
    assert list(community.catalog.approved()) == before


def test_an_entry_whose_name_was_taken_meanwhile_stays_withdrawn(skirmish, community, gm, owner_client):
    install_examples(gm, timezone.now())
    publish(owner_client, community, become("moves"))
    gm.community.refresh_from_db()
    newer = make_entry(gm, **POTION | {"name": "Shield charm"})
    publish(owner_client, community, become("skirmish"))
    assert community.catalog.approved().get(name="Shield charm") == newer


def test_a_value_survives_its_field_changing_kind_and_back(community, owner_client, gm, player):
    def motto_as(kind):
        def change(ruleset):
            ruleset.sheet = [each for each in ruleset.sheet if each.label != "Motto"]
            ruleset.sheet.append(SheetField(label="Motto", kind=kind))

        return change

    use_system(community, "open")
    publish(owner_client, community, motto_as("text"))
    marlo = make_character(player, "Marlo", {"motto": "Row on"}, gm=gm)
    for kind in ("number", "flag", "list"):
        publish(owner_client, community, motto_as(kind))
        assert owner_client.get(marlo.get_absolute_url()).status_code == 200
        assert not sheet_of(marlo)["motto"]
    publish(owner_client, community, motto_as("text"))
    assert sheet_of(marlo)["motto"] == "Row on"


def test_a_choice_that_has_gone_is_kept_and_every_page_still_opens(
    hedda, community, owner_client, player_client
):
    def without_might(ruleset):
        ruleset.sheet.remove(field(ruleset, "might"))
        field(ruleset, "weapons").columns[1].stats = ["agility"]
        ruleset.checks, ruleset.limits = [], []

    publish(owner_client, community, without_might)
    assert sheet_of(hedda)["weapons"] == [MAUL]
    assert "Stat cannot be “might”" in text(player_client.get(hedda.get_absolute_url()))
    rewrite(player_client, hedda, weapons=[MAUL | {"stat": "agility"}])
    assert hedda.edit.is_waiting


@pytest.mark.parametrize("key", ["open", "creatures"])
def test_every_page_opens_after_the_rules_change_beyond_recognition(
    key, hedda, troll, gm, owner_client, player
):
    community, entries = gm.community, install_examples(gm, timezone.now())
    room = begin(gm, Pick(hedda, "A"), Pick(troll, "B"), gm=gm)
    publish(owner_client, community, become(key))
    assert community.catalog.get(name="Shield charm").is_withdrawn
    assert community.catalog.get(name="Healing potion").is_approved
    assert any("Shield charm is withdrawn" in each.text for each in gm.user.notices.all())
    lists = [
        "characters/",
        "bestiary/",
        "bestiary.csv",
        "catalog/",
        "catalog.json",
        "catalog/history/",
        "roll/",
    ]
    sheet = [
        "",
        ".json",
        "/history/",
        "/v/1/",
        f"/v/{Character.objects.get(pk=hedda.pk).revision}/",
        "/give/",
    ]
    addresses = [
        *(f"/c/arena/{page}" for page in (*lists, "battles/new/", "rules/versions/", "rules/versions/2/")),
        *(hedda.get_absolute_url() + page for page in sheet),
        *(each.get_absolute_url() + page for each in entries for page in ("", "/edit/", "/history/")),
        *(room.url + page for page in ("", "/0/", "/tools/", "/join/")),
        f"{troll.get_absolute_url()}/edit/",
    ]
    assert [each for each in addresses if owner_client.get(each).status_code not in (200, 302)] == []
    assert Bot(player).get(f"characters/{hedda.pk}/").status_code == 200


def test_a_battle_keeps_its_version_to_the_end_and_its_export_names_it(
    hedda, troll, gm, player, owner_client, faces, client
):
    faces += [20, 1, 20, 6, 6, 6, 6]
    room = begin(gm, Pick(hedda, "A"), Pick(troll, "B"), gm=gm)
    publish(owner_client, gm.community, become("moves"))
    digest = library.starter("skirmish").digest
    assert f"rules/?hash={digest}#action-strike" in room.get(player, "?as=Hedda&do=strike").text
    assert "Skirmish rules" in client.get(f"{RULES}?hash={digest}").text
    room.play(player, "Hedda", "strike", weapon="Maul", targets=["Troll"])
    assert room.state.winner == "A"
    exported = json.loads(client.get(f"{room.url}.json").getvalue())
    assert exported["rules"] == digest
    for file, broken in ((exported, False), (exported | {"rules": "0" * 64}, True)):
        failures = verify(json.dumps(file).encode(), public_keys()).failures
        assert ("seal" in [check.name for check in failures]) == broken


def test_a_lobby_keeps_its_version_and_takes_a_sheet_in_its_old_shape(hedda, troll, gm, player, owner_client):
    now = timezone.now()
    battle = lobby.open_battle(
        gm, lobby.Terms("Old school", open_to_join=True), now, picks=[Pick(troll, "B")]
    )
    publish(owner_client, gm.community, become("moves"))
    assert "Hedda" in text(Room(battle.pk).get(player))
    lobby.join(battle, Pick(Character.objects.get(pk=hedda.pk), "A"), "0", EntryContext(player), now)
    lobby.start(battle, EntryContext(gm), now)
    assert Room(battle.pk).state["Hedda"].sheet["weapons"] == [MAUL]


@pytest.mark.parametrize("key", ["skirmish", "moves", "percentile", "creatures"])
def test_the_open_table_can_become_a_full_game_and_keep_its_fields(key, community, owner_client, gm, player):
    use_system(community, "open")
    own = {"body": 3, "max_hp": 24, "abilities": [{"name": "Oar sweep", "what_it_does": "1d8"}]}
    marlo = make_character(player, "Marlo", own, gm=gm)
    owner_client.post(f"{RULES}start/", {"system": key, "keep": "on"} | based_on())
    publish(owner_client, community)
    assert community.system.ruleset.actions
    assert sheet_of(marlo).items() >= own.items()
