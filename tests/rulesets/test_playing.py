"""What a rule set's own parts do on the site's pages."""

import html
import re

import pytest
from django.core.cache import cache

from battles.models import Battle
from battles.services.seats import Pick
from pbpsite.rules.battle import stored
from pbpsite.rules.rulesets import library
from pbpsite.rules.rulesets.format.ruleset import Passage
from pbpsite.rules.rulesets.renaming import rename
from tests.api.conftest import Bot
from tests.battles.room import begin, stage
from tests.characters.cast import make_character, text, use_system
from tests.rulesets.conftest import RULES, publish

MARKUP = "<i>[b]x"


@pytest.fixture
def table(community, gm, player, rival):
    use_system(community, "open")
    marlo, tamsin = (
        make_character(who, name, {"body": 3}, gm=gm) for who, name in ((player, "Marlo"), (rival, "Tamsin"))
    )
    return begin(gm, Pick(marlo, "A"), Pick(tamsin, "B"), gm=gm)


def test_at_the_open_table_a_check_has_its_outcome_and_a_change_waits_for_consent(
    table, player, rival, faces
):
    faces += [12]
    change = {"fighter": "Tamsin", "loses": 6, "condition": "Soaked"}
    table.play(player, "Marlo", "act", words="Swings the oar", check="body", changes=[change])
    post = text(table.get(player))
    assert all(words in post for words in ("Swings the oar", "rolls 15 for Body", "Success."))
    assert table.state["Tamsin"].pools["hp"].now == 20
    assert table.act(player, "Tamsin", "accept").status_code != 302
    table.play(rival, "Tamsin", "accept")
    assert (table.state["Tamsin"].pools["hp"].now, table.state["Tamsin"].effects[0].name) == (14, "Soaked")


def test_a_check_is_a_button_whose_roll_shows_its_outcome(community, gm, player, player_client, faces):
    use_system(community, "moves")
    juniper = make_character(player, "Juniper", {"bold": 2}, gm=gm)
    page = player_client.get(juniper.get_absolute_url())
    assert "Bold <small>2d6+2</small>" in page.text
    roller = html.unescape(re.search(r'href="(/c/arena/roll/\?[^"]*)"', page.text)[1])
    form = player_client.get(roller).context["form"]
    for expression, outcome in ((form["expression"].value(), "Weak hit"), ("2d6+Bol vs 8", "Success")):
        faces += [3, 3]
        sent = {"expression": expression, "character": juniper.pk, "form_key": outcome.replace(" ", "") * 3}
        permalink = player_client.post("/c/arena/roll/", sent, follow=True)
        assert re.search(rf"\[b\]8\[/b\].{{0,20}}{outcome}", permalink.text, re.IGNORECASE)


def test_a_form_has_only_the_fields_of_its_kind_of_character(community, gm_client):
    use_system(community, "moves")
    forms = [gm_client.get(f"/c/arena/{kind}/new/").text for kind in ("characters", "bestiary")]
    assert [('name="bold"' in form, 'name="harm"' in form) for form in forms] == [
        (True, False),
        (False, True),
    ]


def test_under_creatures_nothing_that_is_served_depends_on_a_secret_choice(community, gm, player, rival):
    planned = use_system(community, "creatures").demo().battles[0]
    room, (first, second) = stage(planned, gm, [player, rival]), planned.entrants
    move = first.sheet["moves"][0]["name"]
    room.play(player, first.name, "move", move=move, targets=[second.name])

    def served():
        cache.clear()
        paths = ["", "/1/", "/log/1/", "/transcript/plain/", "/tools/", ".json"]
        pages = [room.get(who, path) for who in (gm, rival) for path in paths]
        pages += [room.get(rival, f"/odds/?as={second.name}"), Bot(gm).get(f"battles/{room.id}/")]
        return [re.sub(r'value="[^"]{12,}"|csrf[^>]*', "", page.getvalue().decode()) for page in pages]

    served()  # only a first look tells what was missed
    before, state = served(), room.state
    assert state.choices[first.name].salt not in "".join(before)
    choice = state.choices[first.name]
    choice.do, choice.args, choice.label = "guard", {}, "Guard"
    Battle.objects.update(state=stored.dumps(state))
    assert served() == before


def test_an_owners_words_stay_text_on_every_page_and_in_the_post(skirmish, gm, player, rival, owner_client):
    def marked_up(ruleset):
        for kind in ("sheet", "pools", "actions", "conditions", "checks"):
            for index, part in enumerate(getattr(ruleset, kind)):
                program = library.from_json(stored.dumps(ruleset)).program
                ruleset = rename(program, (kind, index, "label"), part.label + MARKUP)
        ruleset.name = ruleset.blurb = MARKUP
        ruleset.words = [Passage(title=MARKUP, text=MARKUP)]
        return ruleset

    publish(owner_client, gm.community, marked_up)
    room = stage(gm.community.system.demo().battles[0], gm, [player, rival])
    seat = room.battle.seats.get(name=room.state.waiting[0])
    room.play(seat.member, seat.name, "brace")
    addresses = [
        "/",
        "/c/arena/",
        RULES,
        f"{RULES}versions/2/",
        "/c/arena/characters/new/",
        "/c/arena/catalog/new/",
    ]
    for address in (*addresses, seat.character.get_absolute_url(), room.url, f"{room.url}/1/"):
        page = owner_client.get(address).text
        assert (html.escape(MARKUP) in page, MARKUP in page) == (True, False), address
    assert "[b]x" not in room.get(gm, "/transcript/bbcode/").getvalue().decode()
