"""The administrator can withhold the words that an owner puts on every sheet and post."""

import pytest
from django.urls import reverse

from characters.models import profiles
from characters.services import staff
from pbpsite.site.models import Withholding
from tests.battles.conftest import duel, make_duel, mira, vex  # noqa: F401
from tests.battles.test_post_style import SENT
from tests.characters.cast import address, edited, rewrite, text


@pytest.fixture
def withhold(make_user, client_for):
    client = client_for(make_user("Root", is_administrator=True))

    def withhold(link):
        assert "Slur" in text(client.post(reverse("withholding"), {"link": link}))
        client.post(reverse("withholding"), {"link": link, "confirm": ""})
        return lambda: client.post(reverse("restore_withheld", args=[Withholding.objects.get().pk]))

    return withhold


def test_profile_labels(withhold, community, owner_client, player_client, client, vex):  # noqa: F811
    page, sheet = "/c/arena/settings/profiles/", vex.get_absolute_url()
    staff.define_profile(community, [profiles.ProfileField("age", "Slur")], approval=False)
    rewrite(player_client, vex, **{"profile:age": "Thirty"})
    restore = withhold(page)
    for reply in (client.get(sheet), client.get(f"{sheet}.json"), player_client.get(address(vex, "edit"))):
        assert "Slur" not in text(reply)
        assert "Thirty" in text(reply)
    assert "cannot change" in text(owner_client.post(page, edited(owner_client.get(page).context["form"])))
    restore()
    assert "Slur" in text(client.get(sheet))


def test_the_heading_of_posts(withhold, owner_client, player, duel):  # noqa: F811
    page = "/c/arena/settings/posts/"
    owner_client.post(page, SENT | {"heading": "Slur"})
    duel.play(player, "Vex", "pass")
    assert "Slur" in duel.get(player).text
    restore = withhold(page)
    assert "Slur" not in duel.get(player).text
    assert "cannot change" in text(owner_client.post(page, SENT | {"heading": "Slur again"}))
    restore()
    assert "Slur" in duel.get(player).text
