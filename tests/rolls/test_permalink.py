import gzip
import html
import json
import re

import pytest

from battles.rolls.models import Roll
from characters.models import Character
from pbpsite.dice.proof.verification import verify
from tests.characters.cast import make_character
from tests.rolls.making import body_of, make_battle_roll, make_roll, manage, post_roll


def verdict(client, roll):
    return verify(client.get(f"/r/{roll.code}.json").content, client.get("/keys.json").json()["keys"]).verdict


def test_a_visitor_sees_the_result_and_a_verdict(player, client):
    roll = make_roll(player, "1d20+5 adv Climb", [17, 3])
    page = client.get(roll.get_absolute_url()).text
    for words in (
        "Ash: Climb",
        "d20: 3, dropped",
        "= 22",
        "<b>Verified.</b>",
        "Number 1",
        "summary_large_image",
    ):
        assert words in page
    assert f'og:image" content="http://testserver/r/{roll.code}/card.png"' in page
    assert verdict(client, roll) == "verified"


def test_a_battle_roll_shows_its_working_and_its_battle(player, client):
    page = client.get(make_battle_roll(player, automatic="standing order").get_absolute_url()).text
    for words in (
        "Ash: Strike",
        "d20 12 + 3 = 15",
        "Bo takes 7",
        f'"/b/{"B" * 16}"',
        "standing order",
        "targets",
    ):
        assert words in page


def test_a_roll_without_a_nonce_says_so(player_client, client):
    assert "without a nonce" in client.get(post_roll(player_client).get_absolute_url()).text


def test_a_damaged_roll_is_not_called_verified(player, client):
    roll = make_roll(player, "1d20 Climb")
    Roll.objects.filter(pk=roll.pk).update(body=roll.body.replace("Climb", "Swim"))
    assert "Not verified" in client.get(roll.get_absolute_url()).text


def test_renaming_a_character_changes_no_roll(player, rival, client):
    wren = make_character(player, "Wren")
    mine, theirs = make_roll(player, "d20", [4], character=wren), make_roll(rival, "d20", [19])
    Character.objects.update(name="Lark")
    assert "<h1>Wren</h1>" in client.get(mine.get_absolute_url()).text
    assert "= 4<" in client.get(mine.get_absolute_url()).text
    assert "= 19<" in client.get(theirs.get_absolute_url()).text
    assert verdict(client, mine) == verdict(client, theirs) == "verified"


@pytest.mark.parametrize("stray", ["]", ")", ".", "/", "%5D", ").", "][img]x[/img]", "%E2%81%A0", "%0A"])
@pytest.mark.parametrize("ending", ["", ".png", ".json"])
def test_a_link_with_stray_punctuation_opens(player, client, ending, stray):
    address = make_roll(player).get_absolute_url() + ending
    assert client.get(address + stray, follow=True).redirect_chain == [(address, 301)]


@pytest.mark.parametrize("ending", ["", ".png", ".json", "/card.png"])
def test_an_unknown_roll_is_not_found(client, db, ending):
    assert client.get(f"/r/{'a' * 16}{ending}").status_code == 404


def test_a_label_stays_text_in_the_page_and_the_post(player, client):
    roll = make_roll(player, "2d20kh1*2", [17, 3], label="Jab [left] [/url] <script>")
    reply = client.get(roll.get_absolute_url())
    assert "<script>" not in reply.text
    post = html.unescape(re.search(r'id="text-bbcode"[^>]*>([^<]*)<', reply.text)[1])
    assert post.endswith(f"[/b] 2d20kh1×2: 17, 3 = [b]34[/b] - [url={roll.permalink}]view roll[/url]")
    assert post.count("[") == 6


def test_a_neighbours_label_stays_text(player, client):
    make_roll(player, "5d10<=3", label="<script>")
    page = client.get(make_roll(player, "5d10<=3").get_absolute_url()).text
    assert "&lt;script&gt;" in page
    assert "5d10<" not in page


def test_a_page_seen_before_costs_one_query(player, client, django_assert_num_queries):
    address = make_roll(player).get_absolute_url()
    page = client.get(address).content
    with django_assert_num_queries(1):
        assert gzip.decompress(client.get(address, headers={"Accept-Encoding": "gzip"}).content) == page


def test_a_page_seen_before_shows_each_change_at_once(player, community, client, gm_client):
    address = make_roll(player).get_absolute_url()
    client.get(address)
    later = make_roll(player, "1d6 Rude")
    assert "Rude" in client.get(address).text
    manage(gm_client, later, "void", reason="Twice")
    assert ">Void<" in client.get(address).text
    manage(gm_client, later, "withhold")
    assert "Rude" not in client.get(address).text
    assert later.code in client.get(address).text
    community.public = False
    community.save()
    assert later.code not in client.get(address).text


def test_outsiders_to_a_private_community_learn_only_how_many_and_when(
    private_community, player, client, outsider_client, rival_client
):
    earlier, roll = make_roll(player, "1d20+77 Plot"), make_roll(player, "1d20")
    for stranger in (client, outsider_client):
        page = stranger.get(roll.get_absolute_url()).text
        assert "Another roll" in page
        assert not any(words in page for words in ("Plot", "1d20+77", earlier.signed_id, "/c/arena"))
    assert "Plot" in rival_client.get(roll.get_absolute_url()).text


def test_a_private_receipt_does_not_open_the_roll_before_it(private_community, player, client):
    earlier, roll = make_roll(player), make_roll(player)
    receipt = client.get(f"/r/{roll.code}.json")
    assert earlier.code not in receipt.text
    assert client.get(f"/r/{json.loads(receipt.json()['previous']['header'])['id']}").status_code == 404
    assert verdict(client, roll) == "verified"


def test_no_page_shows_the_pending_secret(player, player_client):
    roll = make_roll(player)
    paths = [f"/r/{roll.code}", f"/r/{roll.code}.json", "/c/arena/roll/", "/c/arena/rolls/export.json"]
    paths.append(f"/c/arena/rolls/streams/{roll.stream_id}.json")
    shown = b"".join(player_client.get(path).getvalue() for path in paths)
    assert body_of(make_roll(player))["secret"].encode() not in shown


@pytest.mark.parametrize("ending", ["", ".png", "/card.png"])
def test_a_browsers_copy_holds_only_until_the_roll_is_voided(player, client, gm_client, ending):
    roll = make_roll(player)
    first = client.get(roll.get_absolute_url() + ending)
    held = {"If-None-Match": first["ETag"]}
    assert first["Cache-Control"] == "no-cache"
    assert client.get(roll.get_absolute_url() + ending, headers=held).status_code == 304
    manage(gm_client, roll, "void", reason="No")
    assert client.get(roll.get_absolute_url() + ending, headers=held).content not in (b"", first.content)


def test_each_address_on_a_visitors_page_is_this_rolls_own(player, client):
    for roll in (make_roll(player), make_roll(player)):
        page = client.get(roll.get_absolute_url()).text
        own = [f"/r/{roll.code}.json", f"/r/{roll.code}.png", f"/account/sign-in/?next=/r/{roll.code}"]
        for address in (*own, "/c/arena/", f"/c/arena/rolls/streams/{roll.stream_id}.json"):
            assert f'="{address}"' in page
