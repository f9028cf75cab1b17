"""A permalink filled in from its stencil is the page that the template would draw."""

import re

import pytest

from tests.rolls.making import make_roll


@pytest.mark.parametrize("label", ["Climb", "<i>\"Swim\" & 'dive'</i> {{ secret }}", ""])
def test_a_visitor_reads_what_the_template_itself_would_say(player, client, outsider_client, label):
    client.get(make_roll(player, "2d6", label="An earlier roll").get_absolute_url())
    address = make_roll(player, "1d20+5", label=label).get_absolute_url()
    filled, drawn = (
        re.sub(r'<div class="actions">\s*</div>', "", each.get(address).text.partition("<main")[2])
        for each in (client, outsider_client)
    )
    assert "Verified" in filled
    assert re.sub(r"\n+", "\n", filled) == re.sub(r"\n+", "\n", drawn)
