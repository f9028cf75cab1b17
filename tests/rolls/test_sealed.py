import re

import pytest

from battles.rolls.presenters import pictures
from battles.rolls.presenters.outcome import outcome_of
from pbpsite.dice.proof.verification import verify
from tests.characters.cast import make_character
from tests.rolls.making import body_of, content_of, make_roll, manage, post_roll

LOG = "/c/arena/rolls/"


@pytest.fixture
def sealed(gm, gm_client):
    character = make_character(gm, "Spectre")
    return post_roll(gm_client, "9d6", label="Ambush", character=character.pk, sealed="on")


def test_a_player_learns_only_that_a_sealed_roll_was_made(sealed, gm, gm_client, player_client, client):
    beside = make_roll(gm, "2d6 Open")
    manage(gm_client, sealed, "void", reason="Ambush called off")
    paths = [f"/r/{sealed.code}", f"/r/{sealed.code}.json", f"/r/{beside.code}", LOG, f"{LOG}export.csv"]
    paths += [f"{LOG}export.json", f"{LOG}streams/{sealed.stream_id}.json"]
    pages = [content_of(reader.get(path)) for path in paths for reader in (player_client, client)]
    pages.append(player_client.post("/c/arena/roll/check/", {"text": sealed.permalink}).text)
    for page in pages:
        for secret in (
            "9d6:",
            "Ambush",
            "Spectre",
            "Every try",
            body_of(sealed)["secret"],
        ):
            assert secret not in page
        assert not re.search(r"\b9d6\b", page)


def test_no_filter_or_count_sees_under_a_seal(sealed, player_client, gm_client):
    for query in ({"text": "ambush"}, {"text": "9d6"}, {"character": sealed.character_id}):
        assert sealed.code not in player_client.get(LOG, query).text
        assert sealed.code not in content_of(player_client.get(f"{LOG}export.csv", query))
        assert sealed.code in gm_client.get(LOG, query).text
    assert player_client.get(f"{LOG}fairness/").context["charts"] == []


def test_sealed_pictures_are_all_alike_and_never_kept(sealed, gm, gm_client):
    other = outcome_of(make_roll(gm, "1d4", sealed=True))
    for ending, draw in ((".png", pictures.badge), ("/card.png", pictures.card)):
        reply = gm_client.get(sealed.get_absolute_url() + ending)
        assert (reply.content, reply["Cache-Control"]) == (draw(other, sealed.code), "no-store")


def test_a_gm_sees_it_but_copies_nothing_of_it(sealed, gm_client):
    reply = gm_client.get(sealed.get_absolute_url())
    assert "Spectre: Ambush" in reply.text
    assert reply.context["texts"]["plain"] == f"A sealed roll - view roll: {sealed.permalink}"


def test_another_communitys_gm_does_not(sealed, make_community, make_member, client_for):
    stranger = client_for(make_member(make_community("other"), "Sly", "gm"))
    assert "Ambush" not in stranger.get(sealed.get_absolute_url()).text
    assert "Ambush" not in stranger.post("/c/other/roll/check/", {"text": sealed.permalink}).text
    assert manage(stranger, sealed, "unseal").status_code == 403


def test_unsealing_opens_the_roll_under_the_same_signature(sealed, gm_client, player_client, client):
    keys = client.get("/keys.json").json()["keys"]
    before, badge = client.get(f"/r/{sealed.code}.json"), client.get(f"/r/{sealed.code}.png").content
    client.get(sealed.get_absolute_url())
    assert manage(player_client, sealed, "unseal").status_code == 403
    for _ in range(2):
        manage(gm_client, sealed, "unseal")
    after = client.get(f"/r/{sealed.code}.json")
    assert [verify(reply.content, keys).verdict for reply in (before, after)] == ["sealed", "verified"]
    assert before.json()["signature"] == after.json()["signature"]
    assert "Ambush" in client.get(sealed.get_absolute_url()).text
    assert client.get(f"/r/{sealed.code}.png").content != badge
    assert client.get(f"{LOG}fairness/").context["charts"][0].rolled == 9
