"""Connecting a community to a Discord channel."""

from django.db import transaction

from pbpsite.communities.models import Community
from pbpsite.notifications.models import Webhook
from pbpsite.notifications.services.notices import announce


@transaction.atomic
def connect(community: Community, address: str) -> None:
    disconnect(community)  # or a post that waits for the old channel would hold up the new
    Webhook.objects.create(community=community, address=address)
    announce(community, f"News of {community} will be posted here.", community.get_absolute_url())


def disconnect(community: Community) -> None:
    Webhook.objects.filter(community=community).delete()
