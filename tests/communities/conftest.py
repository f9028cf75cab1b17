from datetime import timedelta

import pytest
from django.utils import timezone

from pbpsite.communities.services import invitations


@pytest.fixture
def invitation(gm):
    return invitations.invite(gm, timedelta(days=7), timezone.now())


@pytest.fixture
def subscriber(player):
    user = player.user
    user.email, user.email_confirmed, user.wants_email = "ash@example.org", True, True
    user.save()
    return user
