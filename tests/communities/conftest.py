from datetime import timedelta

import pytest
from django.utils import timezone

from pbpsite.communities import services as communities


@pytest.fixture
def invitation(gm):
    return communities.invite(gm, timedelta(days=7), timezone.now())


@pytest.fixture
def subscriber(player):
    user = player.user
    user.email, user.email_confirmed, user.wants_email = "ash@example.org", True, True
    user.save()
    return user
