from dataclasses import replace

import pytest
from django.utils import timezone

from battles.models import Wait
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll, RollRequest
from battles.rolls.services import roll_requests
from battles.rolls.services.free_rolls import roll_freely
from battles.services.seats import Pick
from characters.models import CatalogEntry, Character
from characters.services import versions
from characters.services.catalog import editing, importing
from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Role
from pbpsite.dice.notation import parse
from pbpsite.dice.proof.verification import verify
from pbpsite.notifications.models import Delivery, Notice
from pbpsite.rules.problems import Refusal
from pbpsite.site.models import Mark, Withholding
from tests.api.conftest import Bot
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import ability, make_character
from tests.conftest import PASSWORD, signed_in_client

PAGE = "/account/administration/withheld/"
RUDE = "Zounderkite"


@pytest.fixture
def admin(make_user, client_for):
    return client_for(make_user("Root", is_administrator=True))


def withhold(admin, link, **options):
    assert admin.post(PAGE, {"link": link, "confirm": "", **options}).status_code == 302
    return Withholding.objects.latest("pk")


def restore(admin, record):
    assert admin.post(f"{PAGE}{record.pk}/restore/").status_code == 302


def sightings(room, reader):
    """Every address at which a member, or their bot, reads the rude word."""
    pages = ["/", "/c/arena/", "/c/arena/members/", "/c/arena/battles/?finished", "/c/arena/rolls/"]
    pages += ["/c/arena/characters/", "/c/arena/characters/?retired", "/c/arena/catalog/"]
    pages += ["/c/arena/catalog.json", "/c/arena/rolls/export.csv", "/c/arena/rolls/export.json"]
    pages += ["/account/data.json", "/account/notices/"]
    pages += [room.url + end for end in ("", ".json", "/log/1/", "/transcript/plain/")]
    pages += [entry.get_absolute_url() for entry in room.entries]
    pages += [roll.get_absolute_url() + end for roll in Roll.objects.rolled() for end in ("", ".json")]
    pages += [each.get_absolute_url() for each in [*CatalogEntry.objects.all(), *RollRequest.objects.all()]]
    api = ["me/", "characters/", "battles/?finished=1", f"battles/{room.id}/", f"battles/{room.id}/log/"]
    for character in Character.objects.all():
        pages += [character.get_absolute_url() + end for end in ("", ".json", "/history/", "/v/1/")]
        api.append(f"characters/{character.pk}/")
    client, bot = signed_in_client(reader), Bot(reader)
    replies = {page: client.get(page) for page in pages} | {path: bot.get(path) for path in api}
    assert max(reply.status_code for reply in replies.values()) < 500
    return {address for address, reply in replies.items() if RUDE in reply.getvalue().decode()}


PLACES = ["title", "reason", "name", "description", "catalog", "community", "account", "label", "purpose"]


@pytest.mark.parametrize("place", PLACES)
def test_text_goes_from_everywhere_and_comes_back(
    place, admin, community, player, rival, gm, mira, make_member
):
    text = dict.fromkeys(PLACES, "Plain") | {place: RUDE}
    Community.objects.update(name=text["community"], description=text["community"])
    player.user.username = text["account"]
    player.user.save()
    community.refresh_from_db()
    charm = ability(community, name=text["catalog"], text=text["catalog"])
    hero = make_character(player, text["name"], description=text["description"], abilities=[charm], gm=gm)
    room = begin(player, Pick(hero, "A"), Pick(mira, "B"), title=text["title"], settings=IN_JOINING_ORDER)
    room.play(player, hero.name, "melee", targets=["Mira"])
    room.undo(gm, 0, why=text["reason"])
    room.power(gm, "end", winner="A")
    roll = roll_freely(player, parse("d6"), timezone.now(), label=text["label"], character=hero).roll
    asked = RollRequest.objects.create(
        community=community, issued_by=gm, expression="d6", purpose=text["purpose"]
    )
    links = [room.url, f"{room.url}/2/", hero.get_absolute_url(), hero.get_absolute_url()]
    links += [community.catalog.get().get_absolute_url(), "/c/arena/", RUDE.lower(), roll.permalink]
    links.append(asked.get_absolute_url())
    reader = make_member(community, "Reader")

    before = sightings(room, reader)
    assert before
    record = withhold(
        admin, links[PLACES.index(place)], **({} if place == "description" else {"copies": "on"})
    )
    assert sightings(room, reader) == set()
    assert not verify(room.get(gm, ".json").getvalue(), public_keys()).failures
    restore(admin, record)
    assert sightings(room, reader) == before
    assert not Mark.objects.exists()


def test_a_requests_purpose_goes_from_its_notices_and_its_answers(admin, gm, player, player_client):
    asked = roll_requests.issue(gm, parse("d6"), RUDE, [player], timezone.now())
    player_client.post(asked.get_absolute_url())
    pages = ["/account/notices/", "/c/arena/roll/requests/", Roll.objects.rolled().get().get_absolute_url()]
    assert all(RUDE in player_client.get(page).text for page in pages)
    withhold(admin, asked.get_absolute_url())
    assert not any(RUDE in player_client.get(page).text for page in pages)


@pytest.mark.parametrize("place", ["catalog", "character", "community", "account"])
def test_a_name_goes_from_the_notices_that_repeat_it(place, admin, community, owner, gm, make_member):
    rude = make_member(community, RUDE if place == "account" else "Plain")
    if place == "community":
        Community.objects.update(name=RUDE)
        communities.set_role(gm, Role.OWNER)
        link = community.get_absolute_url()
    elif place == "character":
        link = make_character(gm, RUDE, gm=owner).get_absolute_url()
    else:
        charm = ability(community, name=RUDE if place == "catalog" else "Plain", text="It glows.")
        entry = editing.add(rude, charm, timezone.now())
        link = entry.get_absolute_url() if place == "catalog" else RUDE
    naming = Notice.objects.filter(text__contains=RUDE)
    assert naming.exists()
    withhold(admin, link, copies="on")
    assert not any(RUDE in notice.text for notice in naming.all())


def test_only_the_administrator_may(admin, owner_client, duel):
    assert PAGE in admin.get("/account/administration/").text
    assert owner_client.post(PAGE, {"link": duel.url, "confirm": ""}).status_code == 403
    assert owner_client.post(f"{PAGE}{withhold(admin, duel.url).pk}/restore/").status_code == 403
    assert duel.battle.withheld


@pytest.mark.parametrize("shape", [" https://dice.example{} ", "dice.example{}).", "{}/log/1/?x=1#end"])
def test_a_link_is_understood_as_pasted_and_nothing_happens_unconfirmed(shape, admin, duel):
    assert "Withhold this battle?" in admin.post(PAGE, {"link": shape.format(duel.url)}).text
    assert not duel.battle.withheld


@pytest.mark.parametrize("link", ["Nobody", "/b/missing", "/c/new/", "http://[", "/desk/", "/r/%00", "c"])
def test_a_link_to_nothing_says_so(link, admin):
    assert "neither a link" in admin.post(PAGE, {"link": link, "confirm": ""}).text


def test_a_withheld_battle_says_so_and_its_clock_stops(admin, make_duel, player, gm):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    record = withhold(admin, room.url)
    assert "administrator has withheld this battle" in room.get(player).text
    assert (room.act(player, "Vex", "pass").status_code, room.get(gm).status_code) == (403, 200)
    assert not Wait.objects.exists()
    restore(admin, record)
    assert Wait.objects.get().due_at


def test_a_withheld_sheet_says_so_and_cannot_be_brought_back_by_its_player(admin, vex, player_client):
    withhold(admin, vex.get_absolute_url())
    assert "administrator has withheld this sheet" in player_client.get(vex.get_absolute_url()).text
    assert player_client.post(f"{vex.get_absolute_url()}/restore/").status_code == 403
    assert not Character.objects.ready_to_fight()


@pytest.mark.parametrize("first", [0, 1])
def test_what_is_withheld_twice_needs_restoring_twice(first, admin, exchange, vex, mira):
    records = [withhold(admin, each.get_absolute_url(), copies="on") for each in (vex, mira)]
    restore(admin, records[first])
    assert (exchange.battle.withheld, exchange.battle.title) == (True, "Withheld battle")
    restore(admin, records[1 - first])
    assert (exchange.battle.withheld, exchange.battle.title) == (False, "The Bridge")
    assert not Roll.objects.filter(withheld=True)


@pytest.mark.parametrize("public", [True, False])
def test_an_owner_cannot_republish_a_community_and_restoring_leaves_it_as_it_was(
    public, admin, community, owner_client, client
):
    Community.objects.update(public=public)
    record = withhold(admin, "/c/arena/")
    owner_client.post("/c/arena/settings/", {"name": RUDE, "has_expeditions": "on", "visibility": "open"})
    assert client.get("/c/arena/").status_code == 302
    assert "/c/arena/" not in client.get("/").text
    assert RUDE not in owner_client.get("/c/arena/").text
    restore(admin, record)
    stored = Community.objects.values_list("name", "public", "open_to_join", "has_expeditions").get()
    assert stored == ("Arena", public, False, True)


def test_a_withheld_communitys_room_no_longer_answers_a_visitors_poll(admin, duel, client):
    withhold(admin, "/c/arena/")
    assert client.get(f"{duel.url}/news/{duel.battle.version}/").status_code == 302


def test_nothing_is_overwritten_even_by_a_save(admin, community):
    withhold(admin, "/c/arena/")
    community.refresh_from_db()
    community.save()
    assert Community.objects.values_list("name", "public").get() == ("Arena", True)


def test_a_withheld_entry_is_not_found_by_its_old_name_and_cannot_be_changed(admin, community, gm, gm_client):
    charm, now = ability(community, name=RUDE, text="It glows."), timezone.now()
    entry = editing.add(gm, charm, now)
    search = f"/c/arena/catalog/?q={RUDE[:6]}"
    assert entry.pk in gm_client.get(search).text
    withhold(admin, entry.get_absolute_url())
    assert entry.pk not in gm_client.get(search).text
    with pytest.raises(Refusal, match="withheld"):
        importing.ensure(gm, charm, now)
    with pytest.raises(Refusal, match="withholds"):
        editing.change(entry, gm, charm, now, based_on=entry.revision, secret=False)


def test_a_sheet_that_changes_while_withheld_comes_back_with_its_own_words(admin, vex, gm):
    record = withhold(admin, vex.get_absolute_url())
    vex.refresh_from_db()
    versions.amend(vex, lambda sheet: replace(sheet, kit={"potion": 1}), "A gift", gm, timezone.now())
    assert Character.objects.get(pk=vex.pk).current.name == "Withheld character"
    restore(admin, record)
    vex = Character.objects.ready_to_fight().get(pk=vex.pk)
    assert (vex.name, vex.current.name, vex.current.kit) == ("Vex", "Vex", {"potion": 1})


def test_restoring_leaves_what_a_gm_withheld(admin, player, gm_client):
    roll = roll_freely(player, parse("d6"), timezone.now(), label=RUDE).roll
    gm_client.post(f"{roll.get_absolute_url()}/manage/", {"action": "withhold"})
    restore(admin, withhold(admin, "Ash", copies="on"))
    assert Roll.objects.values_list("withheld", "withheld_by_site").get(pk=roll.pk) == (True, False)


def test_mail_that_has_not_yet_gone_is_dropped(admin, gm, player):
    User.objects.update(email="someone@example.org", email_confirmed=True, wants_email=True)
    player.user.refresh_from_db()
    asked = roll_requests.issue(gm, parse("d6"), RUDE, [player], timezone.now())
    assert Delivery.objects.exists()
    withhold(admin, asked.get_absolute_url())
    assert not Delivery.objects.exists()


def test_a_withheld_name_still_signs_in(admin, player, client):
    withhold(admin, "Ash")
    assert client.post("/account/sign-in/", {"username": "Ash", "password": PASSWORD}).status_code == 302
    assert User.objects.get(pk=player.user_id).username.startswith("Withheld")


def test_a_gm_withholding_a_roll_refreshes_its_room(exchange, player, gm_client):
    manage = f"{exchange.entries[1].roll.get_absolute_url()}/manage/"
    for action, withheld in [("restore", False), ("withhold", True), ("restore", False)]:
        gm_client.post(manage, {"action": action})
        assert ("Staff have withheld" in exchange.get(player).text) == withheld


def test_withheld_text_is_not_in_its_own_authors_download(admin, community, player, player_client, gm):
    hero = make_character(player, RUDE, gm=gm)
    entry = editing.add(player, ability(community, name=RUDE, text=RUDE), timezone.now())
    assert RUDE in player_client.get("/account/data.json").getvalue().decode()
    withhold(admin, hero.get_absolute_url())
    withhold(admin, entry.get_absolute_url())
    assert RUDE not in player_client.get("/account/data.json").getvalue().decode()


def test_a_title_that_is_copied_while_withheld_comes_back_everywhere(admin, gm, player, mira, make_member):
    tam = make_character(player, "Tam", {"level": 1}, gm=gm)
    lethal = IN_JOINING_ORDER | {"lethal": True}
    room = begin(gm, Pick(tam, "A"), Pick(mira, "B"), gm=gm, title=f"Ash the {RUDE}", settings=lethal)
    room.play(player, "Tam", "forfeit")
    record = withhold(admin, "Ash", copies="on")
    room.play(mira.member, "Mira", "kill:Tam")
    room.undo(gm, 1)
    room.play(mira.member, "Mira", "spare:Tam")
    assert room.post(gm, "/rematch/").status_code == 302
    assert sightings(room, make_member(gm.community, "Reader")) == set()
    assert not any(
        RUDE in str(each) for each in [*Notice.objects.filter(url=room.battle.rematch.get_absolute_url())]
    )
    restore(admin, record)
    assert room.battle.rematch.title == f"Ash the {RUDE}: the rematch"
    assert [each.participations.finished().get().title for each in (tam, mira)] == [f"Ash the {RUDE}"] * 2
    assert sum(RUDE in version.cause for version in tam.versions.all()) == 2


@pytest.mark.parametrize("gm_restores_first", [False, True])
def test_a_requests_notice_is_kept_until_both_gm_and_administrator_restore_it(
    gm_restores_first, admin, gm, player
):
    asked = roll_requests.issue(gm, parse("d6"), RUDE, [player], timezone.now())
    record = withhold(admin, asked.get_absolute_url())
    asked.refresh_from_db()
    roll_requests.withhold_purpose(asked, gm)
    steps = [lambda: restore(admin, record), lambda: roll_requests.restore_purpose(asked)]
    for step in steps[:: -1 if gm_restores_first else 1]:
        assert RUDE not in player.user.notices.get().text
        step()
    assert player.user.notices.get().text == f"Gale asks you to roll 1d6: {RUDE}"
