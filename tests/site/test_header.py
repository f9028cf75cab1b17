"""The header counts by plain SQL, which must agree with the pages that it leads to."""

import pytest
from django.utils import timezone

from battles.models import Battle, Wait
from battles.models.clock import Hold
from pbpsite.communities.models import Member, Role, Standing
from pbpsite.notifications.models import Notice


def header_of(client):
    return client.get("/roll/").context["header"]()


@pytest.mark.parametrize("standing", Standing)
def test_the_header_counts_the_battles_that_wait_on_a_member(
    standing, community, player, rival, player_client
):
    for member in (player, rival):
        for hold in Hold:
            for kinds in (*([kind] for kind in Wait.For), Wait.For):
                battle = Battle.objects.create(community=community, host=rival, settings={})
                for kind in kinds:
                    battle.waits.create(member=member, kind=kind, hold=hold, since=timezone.now())
    Member.objects.filter(pk=player.pk).update(standing=standing)
    listed = {wait.battle_id for wait in Wait.objects.on(player.user_id)}
    assert bool(listed) == (standing == Standing.ACTIVE)
    assert header_of(player_client)["waiting"] == len(listed)


def test_the_header_offers_the_desk_to_gms_alone(player, player_client):
    for role in Role:
        for standing in Standing:
            Member.objects.filter(pk=player.pk).update(role=role, standing=standing)
            assert header_of(player_client)["is_gm"] == Member.objects.gms().exists()


def test_the_header_counts_unread_notices(player, rival, player_client):
    for member in (player, player, rival):
        for read in (False, True):
            Notice.objects.create(user=member.user, text="News", url="/", read=read)
    assert header_of(player_client)["unread"] == player.user.notices.unread().count() == 2
