"""The administrator can withhold whatever people write in a ledger."""

import pytest
from django.utils import timezone

from characters.purses.models import Transfer
from pbpsite.site.models import Withholding
from pbpsite.site.moderation import links, services
from tests.api.conftest import Bot
from tests.characters.cast import address
from tests.purses.cast import balance, grant, reverse
from tests.purses.test_rewards import give


def everything_read(client, character):
    """Each page, file, reply and notice that tells of their ledger."""
    paths = ["/c/arena/purses/", "/c/arena/purses/ledger.csv", address(character, "ledger")]
    paths += [each.get_absolute_url() for each in Transfer.objects.all()]
    replies = [*map(client.get, paths), Bot(character.member).get(f"characters/{character.pk}/ledger/")]
    assert {reply.status_code for reply in replies} == {200}
    notices = [notice.text for notice in character.member.user.notices.all()]
    return " ".join([*(reply.getvalue().decode() for reply in replies), *notices])


def withhold(by, *, copies=False):
    subject = links.subject_of(f"http://testserver{Transfer.objects.get().get_absolute_url()}")
    services.withhold(subject, by, timezone.now(), copies=copies)


def test_a_transfers_words_are_withheld_and_restored(client, outsider, gm_client, faces, vex, gold, den):
    den.name = "Slur den"
    den.save()
    faces += [2]
    loot = [{"table": den.pk, "to": vex.pk}]
    give(gm_client, who=[vex.pk], loot=loot, reason="Slur", link="https://forum.example/Slur")
    withhold(outsider)
    assert "Slur" not in everything_read(client, vex)
    assert "Slur" not in client.get(gold.community.rolls.rolled().get().get_absolute_url()).text
    assert balance(vex, gold) == 10
    services.restore(Withholding.objects.get(), timezone.now())
    assert Transfer.objects.get().reason == "Slur"


def test_a_withheld_transfer_hides_its_gear_even_once_reversed(client, outsider, gm_client, vex, gold):
    gm_client.post(address(vex, "hand-over/weapons"), {"name": "Slur", "damage": 3, "reason": "Forged"})
    withhold(outsider)
    reverse(gm_client, Transfer.objects.get())
    assert Transfer.objects.count() == 2
    assert "Slur" not in everything_read(client, vex)


def test_a_counters_name_is_withheld_through_a_transfer(client, outsider, gm_client, vex, gold):
    gold.name = "Slur"
    gold.save()
    give(gm_client, who=[vex.pk], each={f"counter_{gold.pk}": 7}, reason="The fair")
    withhold(outsider, copies=True)
    assert "Slur" not in everything_read(client, vex) + client.get(vex.get_absolute_url()).text


@pytest.mark.parametrize("what", ["character", "entry"])
def test_a_withheld_name_leaves_the_notices_of_ledgers(what, client, outsider, gm, vex, gold, potion):
    grant(gm, vex, potion, 1)
    named = vex if what == "character" else potion
    services.withhold(links.subject_of(named.get_absolute_url()), outsider, timezone.now(), copies=True)
    assert not [each for each in vex.member.user.notices.all() if named.name in each.text]
