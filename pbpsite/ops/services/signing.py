"""Making and replacing the key that signs rolls."""

import secrets
from datetime import datetime

from django.db import transaction

from battles.rolls.keys import KeyProblem, key_file, signing_key, stored_key
from battles.rolls.models import PublicKey
from pbpsite.dice.proof.receipts import Signer
from pbpsite.ops import datadir


def ensure_key() -> None:
    """Give a new site its key. A site that has had one must still have it."""
    if not PublicKey.objects.exists():
        if not stored_key():
            datadir.write_key(key_file(), secrets.token_hex(32))
        PublicKey.objects.get_or_create(key=signing_key().public_key)
    elif not stored_key():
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
    public = Signer(bytes.fromhex(private)).public_key
    # Listed before it can sign, so that no roll is ever under a key that the site does not vouch for.
    with transaction.atomic():
        PublicKey.objects.filter(retired_at=None).update(retired_at=now)
        PublicKey.objects.create(key=public, created_at=now)
    datadir.write_key(key_file(), private)
    return public
