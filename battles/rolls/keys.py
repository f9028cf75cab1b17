"""The Ed25519 key that signs rolls. Its private half never enters the database."""

import secrets
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.db import transaction

from battles.rolls.models import PublicKey
from pbpsite.dice.proof.receipts import Signer
from pbpsite.ops import datadir


class KeyProblem(Exception):
    """The site cannot sign. The message tells its host what to do."""


def signing_key() -> Signer:
    """The key to sign with now. The file is read each time, so a rotation needs no restart."""
    return _parse(_stored_key())


def public_keys() -> list[str]:
    """In hex, every key that the site has signed with, oldest first."""
    return list(PublicKey.objects.order_by("pk").values_list("key", flat=True))


def key_file() -> Path:
    return Path(settings.DATA_DIR, datadir.SIGNING_KEY_FILE)


def ensure_key() -> None:
    """Give a new site its key. A site that has had one must still have it."""
    if not PublicKey.objects.exists():
        if not _stored_key():
            datadir.write_key(key_file(), secrets.token_hex(32))
        PublicKey.objects.get_or_create(key=signing_key().public_key)
    elif not _stored_key():
        raise KeyProblem(
            f"this site's signing key is missing. Put it back at {key_file()} or in PBP_SIGNING_KEY. "
            "If it is lost for good, `pbpsite rotate_key` makes a new one, and old rolls still verify."
        )
    elif not PublicKey.objects.filter(key=signing_key().public_key, retired_at=None).exists():
        raise KeyProblem(
            "the signing key is not this site's current one. "
            "Copy signing.key from the server that has it, or run `pbpsite rotate_key` to make a new one."
        )


def rotate_key(now: datetime) -> str:
    """Retire the current key for a new one in the key file, and return the new public key."""
    private = secrets.token_hex(32)
    public = _parse(private).public_key
    # Listed before it can sign, so that no roll is ever under a key that the site does not vouch for.
    with transaction.atomic():
        PublicKey.objects.filter(retired_at=None).update(retired_at=now)
        PublicKey.objects.create(key=public, created_at=now)
    datadir.write_key(key_file(), private)
    return public


def _stored_key() -> str:
    return settings.SIGNING_KEY or datadir.read_key(key_file())


@lru_cache(maxsize=1)
def _parse(private: str) -> Signer:
    try:
        return Signer(bytes.fromhex(private))
    except ValueError:
        source = "PBP_SIGNING_KEY" if settings.SIGNING_KEY else key_file()
        raise KeyProblem(f"{source} does not hold a signing key, which is 64 hexadecimal digits.") from None
