import html
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.rolls.models import Roll
from battles.rolls.playable import stats_of
from battles.rolls.services import free_rolls
from battles.rolls.views import preview
from pbpsite.dice.proof.receipts import commitment
from pbpsite.rules import systems
from pbpsite.web.limits import RateLimit
from tests.characters.cast import demo_entrants, make_character, make_npc, use_system
from tests.rolls.making import ROLLER, body_of, make_roll, nonce_for, post_roll


def test_a_roll_uses_the_commitment_shown_and_the_nonce_sent(player, player_client):
    shown = player_client.get(ROLLER).context["stream"].commitment
    nonce = nonce_for(player, 20, [17, 3]).hex()
    body = body_of(post_roll(player_client, "1d20+5 adv swings her axe", nonce=nonce))
    assert commitment(bytes.fromhex(body["secret"])) == shown
    assert (body["nonce"], body["dice"], body["totals"]) == (nonce, [[20, 17], [20, 3]], ["22"])
    assert (body["roller"], body["label"], body["expression"]) == ("Ash", "swings her axe", "2d20kh1+5")


def test_a_resent_form_rolls_once(player_client):
    first = post_roll(player_client, key="k", nonce="11" * 16)
    assert post_roll(player_client, key="k", nonce="22" * 16) == first
    assert Roll.objects.rolled().count() == 1
    assert "had been sent already" in player_client.get(first.get_absolute_url()).text


def test_a_changed_form_is_a_new_roll(player_client):
    assert post_roll(player_client, "1d6", key="k") != post_roll(player_client, "1d8", key="k")


def test_one_members_key_never_finds_anothers_roll(player_client, rival_client):
    assert post_roll(player_client, key="k") != post_roll(rival_client, key="k")


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"expression": ""}, "expression", "Type the dice"),
        ({"expression": "5d10>7"}, "expression", "At character 5"),
        ({"expression": "1d6 " + "a" * 201}, "expression", "200 characters"),
        ({"expression": "1d6", "label": "a\0"}, "label", "Null"),
        ({"expression": "1d6", "character": "nobody"}, "character", "your own"),
        ({"expression": "1d6", "nonce": "xyz"}, "__all__", "32 hexadecimal"),
        ({"expression": "1d6", "sealed": "on"}, "__all__", "Only a GM"),
    ],
)
def test_bad_input_rolls_nothing_and_keeps_the_text(player_client, fields, field, words):
    reply = player_client.post(ROLLER, {"label": "Climb"} | fields if field != "expression" else fields)
    assert reply.status_code == 400
    assert words in reply.context["form"].errors[field][0]
    assert reply.context["form"]["expression"].value() == fields["expression"]
    assert not Roll.objects.rolled().exists()


def test_nobody_rolls_for_a_character_that_is_not_theirs(gm, rival, player_client, gm_client):
    theirs, wolf = make_character(rival, "Bramwell"), make_npc(gm)
    for character in (theirs, wolf):
        assert player_client.post(ROLLER, {"expression": "d6", "character": character.pk}).status_code == 400
        assert character.name not in player_client.get(ROLLER, {"character": character.pk}).text
    assert body_of(post_roll(gm_client, character=wolf.pk))["character"] == "Wolf"


def test_only_members_roll(community, client, outsider_client):
    assert "Members roll here" in client.get(ROLLER).text
    assert client.post(ROLLER, {"expression": "d6"}).url.startswith("/account/")
    assert outsider_client.post(ROLLER, {"expression": "d6"}).status_code == 403


def test_the_roller_offers_stat_rolls_and_recent_rolls(player, player_client):
    character = make_character(player, "Wren")
    roll = make_roll(player, "1d6 Sneak")
    page = player_client.get(ROLLER).text
    assert f"character={character.pk}" in page
    assert "Wren’s stats" in page
    assert roll.get_absolute_url() in page


def test_saving_rolls_nothing_and_only_its_owner_can_remove_it(player, player_client, rival_client):
    for _ in range(2):
        player_client.post(ROLLER, {"expression": "4d6k3 Stats", "save": ""})
    saved = player.saved_rolls.get()
    assert (saved.expression, saved.label, Roll.objects.rolled().count()) == ("4d6kh3", "Stats", 0)
    rival_client.post(ROLLER, {"forget": saved.pk})
    assert "expression=4d6kh3&amp;label=Stats" in player_client.get(ROLLER).text
    player_client.post(ROLLER, {"forget": saved.pk})
    assert not player.saved_rolls.exists()


def test_saved_rolls_have_a_limit(player_client, monkeypatch):
    monkeypatch.setattr(free_rolls, "MOST_SAVED", 1)
    player_client.post(ROLLER, {"expression": "d4", "save": ""})
    assert "Remove one first" in player_client.post(ROLLER, {"expression": "d6", "save": ""}).text


def test_past_the_rate_limit_only_a_resent_form_is_answered(player_client, monkeypatch):
    monkeypatch.setattr(free_rolls, "ROLLS", RateLimit("rolls", 1, timedelta(minutes=1)))
    first = post_roll(player_client, key="a")
    assert player_client.post(ROLLER, {"expression": "d6", "key": "b"}).status_code == 429
    assert post_roll(player_client, key="a") == first


def test_a_practice_roll_is_marked_and_not_kept(client, db):
    page = client.post("/roll/", {"expression": "3d1+2"}).text
    assert "Practice only" in page
    assert "= 5" in page
    assert "/r/" not in page
    assert not Roll.objects.exists()


def test_explaining_rolls_nothing(player_client):
    reply = player_client.post(ROLLER, {"expression": "4d6k3", "explain": ""})
    assert "Understood as <b>4d6kh3</b>" in reply.text
    assert not Roll.objects.rolled().exists()


def test_the_preview_plots_the_distribution(client, db):
    odds = client.get("/roll/preview/", {"expression": "2d6"}).context["odds"]
    assert (odds.lowest, odds.highest, odds.mean, len(odds.bars)) == ("2", "12", "7", 11)
    seven = odds.bars[5]
    assert (seven.label, seven.value, seven.more, seven.height) == ("7", "16.67%", "58.33%", 100)


@pytest.mark.parametrize("expression", ["8d6", "20d20kh1"])
def test_the_preview_never_rounds_to_certainty(expression, client, db):
    lowest, second, *_ = client.get("/roll/preview/", {"expression": expression}).context["odds"].bars
    assert (lowest.value, lowest.more, second.more) == ("under 0.01%", "100%", "over 99.99%")


def test_only_costly_odds_are_rationed(client, db, monkeypatch):
    monkeypatch.setattr(preview, "LARGE_ODDS", replace(preview.LARGE_ODDS, times=1))
    first, second, small = (
        client.get("/roll/preview/", {"expression": text}) for text in ("50d20", "51d20", "3d6")
    )
    assert (first.context["odds"].mean, small.context["odds"].mean) == ("525", "10.5")
    assert "Understood as <b>51d20</b>" in second.text
    assert "Too many charts of very large rolls" in second.text


def test_a_wide_distribution_shares_its_bars(client, db):
    odds = client.get("/roll/preview/", {"expression": "1d1000"}).context["odds"]
    assert (len(odds.bars), odds.bars[0].label, odds.bars[0].value) == (100, "1 to 10", "1%")


JUNK = st.text(max_size=20) | st.sampled_from(["1d6", "\0", "9" * 30, "²", "on", "1d6 \u202e<b>"])


@given(
    st.dictionaries(
        st.sampled_from(["expression", "label", "character", "nonce", "key", "forget", "save"]), JUNK
    )
)
def test_junk_never_crashes_the_roller(player_client, fields):
    for path in (ROLLER, "/roll/"):
        assert player_client.post(path, fields, follow=True).status_code in {200, 400}
    assert player_client.get(ROLLER, fields).status_code in {200, 400}


def test_an_only_character_is_chosen_until_a_roll_is_made_without_them(player, player_client):
    wren = make_character(player, "Wren")
    assert player_client.get(ROLLER).context["form"]["character"].value() == wren.pk
    post_roll(player_client)
    assert player_client.get(ROLLER).context["form"]["character"].value() is None


def test_picking_a_saved_roll_keeps_the_seal_and_its_lack_of_a_character(gm, gm_client):
    gm_client.post(ROLLER, {"expression": "1d20", "label": "Ambush", "save": ""})
    post_roll(gm_client, character=make_character(gm, "Wren").pk)
    pick = html.unescape(
        re.search(r'name="pick"[^>]*value="([^"]*Ambush[^"]*)"', gm_client.get(ROLLER).text)[1]
    )
    for ticked in ("on", ""):
        form = gm_client.post(ROLLER, {"pick": pick, "sealed": ticked}, follow=True).context["form"]
        assert [form[name].value() or "" for name in ("label", "character", "sealed")] == [
            "Ambush",
            "",
            ticked,
        ]
    assert Roll.objects.rolled().count() == 1


@pytest.mark.parametrize(("typed", "kept"), [("The lock", "The lock"), ("Might", "Agility"), ("", "Agility")])
def test_a_stats_button_keeps_a_label_that_was_typed(community, player, player_client, typed, kept):
    make_character(player, "Wren", demo_entrants(use_system(community, "skirmish"))[0].sheet)
    pick = re.search(r'name="pick"[^>]*value="([^"]*Agility[^"]*)"', player_client.get(ROLLER).text)[1]
    page = player_client.post(ROLLER, {"pick": html.unescape(pick), "label": typed}, follow=True)
    assert page.context["form"]["label"].value() == kept


def test_removing_a_saved_roll_keeps_what_was_typed(player_client):
    page = player_client.post(ROLLER, {"forget": "1", "label": "Climb", "expression": "2d6"}, follow=True)
    assert [page.context["form"][name].value() for name in ("label", "expression")] == ["Climb", "2d6"]


@pytest.mark.parametrize("key", systems.MODULES)
def test_dice_can_name_a_stat_which_is_signed_with_the_sheets_version(key, community, player, player_client):
    community.system_key = key
    community.save()
    entrant = next(each for each in systems.system(key).demo().battles[0].entrants if not each.npc)
    wren = make_character(player, "Wren", entrant.sheet)
    name, value = next(iter(stats_of(wren).items()))
    roll = post_roll(player_client, f"1d1+{name}", character=wren.pk)
    body = body_of(roll)
    assert (body["totals"], body["stats"]) == ([str(1 + value)], {name: str(value)})
    assert body["sheet_version"] == wren.approved.number
    page = player_client.get(roll.get_absolute_url()).text
    assert all(
        words in page for words in ("<b>Verified.</b>", f"From version {wren.approved.number} of the sheet")
    )


def test_only_its_player_previews_a_characters_stats(player, player_client, rival_client, client):
    wren = make_character(player, "Wren")
    query = {"expression": f"1d6+{next(iter(stats_of(wren)))}", "character": wren.pk}
    pages = [each.get("/roll/preview/", query).text for each in (player_client, rival_client, client)]
    assert ["Understood as" in page for page in pages] == [True, False, False]


def test_a_saved_roll_keeps_the_stats_name_and_not_its_value(player, player_client):
    wren = make_character(player, "Wren")
    typed = f"1d6+{next(iter(stats_of(wren)))}"
    player_client.post(ROLLER, {"expression": typed, "character": wren.pk, "save": ""})
    assert player.saved_rolls.get().expression == typed


@pytest.mark.parametrize(
    ("text", "outcome"),
    [("1d1+5 vs 15", "Failure vs 15"), ("1d1+7 {Miss; 7: Weak hit; 10: Hit}", "Weak hit")],
)
def test_the_outcome_is_on_the_page_and_in_the_post(player_client, text, outcome):
    reply = player_client.get(post_roll(player_client, text).get_absolute_url())
    assert f"<bdi>{outcome}</bdi>" in reply.text
    assert f"({outcome.lower()})" in reply.context["texts"]["plain"].lower()


def test_a_stat_has_a_short_name_unless_another_starts_the_same(player):
    stats = stats_of(make_character(player, "Wren"))
    assert (stats["Str"], "Res" in stats) == (stats["Strength"], False)
