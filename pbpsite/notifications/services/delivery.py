"""The queue of e-mails and Discord posts. Any number of servers can work through it at once."""

import logging
import smtplib
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Min, Q, QuerySet

from pbpsite.communities.models import Community
from pbpsite.notifications import discord, mail
from pbpsite.notifications.models import Delivery, Webhook
from pbpsite.notifications.services.notices import announce
from pbpsite.web.text import absolute_url

logger = logging.getLogger(__name__)

BATCH = 20
CLAIM = timedelta(minutes=15)  # outlasts a batch of timeouts. If the claimant dies, another sends it after
FIRST_RETRY = timedelta(minutes=1)
MOST_ATTEMPTS = 12  # each wait doubles, so about 34 hours
IMPOSSIBLE_WAIT = timedelta(hours=25)  # longer than any that is set here, unless the clock was wrong


def send_mail(now: datetime) -> None:
    if not settings.EMAIL_ENABLED:
        return
    for delivery in _due(now).exclude(user=None).select_related("user")[:BATCH]:
        if _claim(delivery, now):
            _mail(delivery, now)


def send_announcements(now: datetime) -> None:
    """Only the oldest post of each channel is ever tried, so one that waits holds back those after it."""
    oldest = Delivery.objects.exclude(webhook=None).values("webhook").annotate(oldest=Min("pk"))
    due = _due(now).filter(pk__in=oldest.values("oldest")).select_related("webhook")
    for _ in range(BATCH):
        delivery = due.first()
        if delivery is None or delivery.webhook is None:
            return
        if _claim(delivery, now):
            _post(delivery, delivery.webhook, now)


def _mail(delivery: Delivery, now: datetime) -> None:
    try:
        if message := mail.compose(delivery):
            message.send()
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors
        _failed(delivery, now, f"{type(error).__name__}: {error}", for_good=_is_permanent(error))
    else:
        delivery.delete()


def _is_permanent(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, smtplib.SMTPResponseException) and error.smtp_code >= 500


def _post(delivery: Delivery, webhook: Webhook, now: datetime) -> None:
    # Finds nothing if the owner has put in a new address meanwhile.
    channel = Webhook.objects.filter(pk=webhook.pk, address=webhook.address)
    try:
        pause = discord.post(webhook.address, delivery.text, absolute_url(delivery.url))
    except discord.Gone:
        with transaction.atomic():
            if channel.update(gone=True):
                webhook.deliveries.all().delete()
    except discord.SlowDown as slow_down:  # which is not a failed attempt
        webhook.deliveries.filter(pk=delivery.pk).update(due_at=now + slow_down.wait)
    except discord.Failed as error:
        channel.update(trouble=str(error))
        _failed(delivery, now, str(error), for_good=isinstance(error, discord.Refused))
    else:
        with transaction.atomic():
            channel.update(trouble="")
            delivery.delete()
            if pause:
                webhook.deliveries.update(due_at=now + pause)


def _due(now: datetime) -> QuerySet[Delivery]:
    due = Q(due_at__lte=now) | Q(due_at__gt=now + IMPOSSIBLE_WAIT)
    return Delivery.objects.filter(due).order_by("due_at", "pk")


def _claim(delivery: Delivery, now: datetime) -> bool:
    """Whether this server was the one to move its time on."""
    return bool(Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at).update(due_at=now + CLAIM))


def _failed(delivery: Delivery, now: datetime, reason: str, *, for_good: bool) -> None:
    attempts = delivery.attempts + 1
    if for_good or attempts >= MOST_ATTEMPTS:
        logger.error("Could not send %s, and gave up: %s", delivery, reason)
        delivery.delete()
    else:
        logger.warning("Could not send %s (attempt %d of %d): %s", delivery, attempts, MOST_ATTEMPTS, reason)
        due_at = now + FIRST_RETRY * 2**delivery.attempts
        Delivery.objects.filter(pk=delivery.pk).update(attempts=attempts, due_at=due_at)


@transaction.atomic
def connect(community: Community, address: str) -> None:
    disconnect(community)  # or a post that waits for the old channel would hold up the new
    Webhook.objects.create(community=community, address=address)
    announce(community, f"News of {community} will be posted here.", community.get_absolute_url())


def disconnect(community: Community) -> None:
    Webhook.objects.filter(community=community).delete()
