"""The queue of e-mails and Discord posts. Any number of servers can work through it at once."""

import logging
import smtplib
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from pbpsite.notifications import discord, mail
from pbpsite.notifications.models import Delivery, Webhook
from pbpsite.web.links import absolute_url

logger = logging.getLogger(__name__)

BATCH = 20
CLAIM = timedelta(minutes=15)  # outlasts a batch of timeouts. If the claimant dies, another sends it after
FIRST_RETRY = timedelta(minutes=1)
MOST_ATTEMPTS = 12  # each wait doubles, so about 34 hours


def send_mail(now: datetime) -> None:
    if not settings.EMAIL_ENABLED:
        return
    for delivery in _claimed(now, "user"):
        try:
            if message := mail.compose(delivery):
                message.send()
        except (smtplib.SMTPException, OSError, ValueError) as error:
            _retry(delivery, now, f"{type(error).__name__}: {error}")
        else:
            delivery.delete()


def send_announcements(now: datetime) -> None:
    for delivery in _claimed(now, "webhook"):
        if webhook := delivery.webhook:
            _post(delivery, webhook, now)


def _post(delivery: Delivery, webhook: Webhook, now: datetime) -> None:
    try:
        discord.post(webhook.address, delivery.text, absolute_url(delivery.url))
    except discord.Gone:
        with transaction.atomic():
            # Unless the owner has just put in a new address.
            if Webhook.objects.filter(pk=webhook.pk, address=webhook.address).update(gone=True):
                webhook.deliveries.all().delete()
    except discord.SlowDown as slow_down:
        # The rest of the channel's queue waits too, and so keeps its order. This is not a failed attempt.
        resume = now + slow_down.wait
        waiting = webhook.deliveries.filter(due_at__lt=resume) | webhook.deliveries.filter(pk=delivery.pk)
        waiting.update(due_at=resume)
    except discord.Failed as error:
        _retry(delivery, now, str(error))
    else:
        delivery.delete()


def _claimed(now: datetime, recipient: str) -> Iterator[Delivery]:
    """The deliveries that are due, each only if this server was the one to move its time on."""
    due = Delivery.objects.due(now).exclude(**{recipient: None}).select_related(recipient)
    for delivery in due[:BATCH]:
        if Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at).update(due_at=now + CLAIM):
            yield delivery


def _retry(delivery: Delivery, now: datetime, reason: str) -> None:
    attempts = delivery.attempts + 1
    logger.warning("Could not send %s (attempt %d of %d): %s", delivery, attempts, MOST_ATTEMPTS, reason)
    if attempts >= MOST_ATTEMPTS:
        delivery.delete()
    else:
        due_at = now + FIRST_RETRY * 2**delivery.attempts
        Delivery.objects.filter(pk=delivery.pk).update(attempts=attempts, due_at=due_at)
