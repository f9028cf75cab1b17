"""The Ed25519 key that signs rolls. Its private half never enters the database."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings

from battles.rolls.models import PublicKey
from pbpsite.dice.proof.receipts import Signer


class KeyProblem(Exception):
    """The site cannot sign. The message tells its host what to do."""


def signing_key() -> Signer:
    """The key to sign with now. The file is read each time, so a rotation needs no restart."""
    return _parse(stored_key())


def public_keys() -> list[str]:
    """In hex, every key that the site has signed with, oldest first."""
    return list(PublicKey.objects.order_by("pk").values_list("key", flat=True))


def key_file() -> Path:
    return Path(settings.DATA_DIR, "signing.key")


def stored_key() -> str:
    """The private key in hex, or "" if the site has none."""
    try:
        return settings.SIGNING_KEY or key_file().read_text(encoding="ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


@lru_cache(maxsize=1)
def _parse(private: str) -> Signer:
    try:
        return Signer(bytes.fromhex(private))
    except ValueError:
        source = "PBP_SIGNING_KEY" if settings.SIGNING_KEY else key_file()
        raise KeyProblem(f"{source} does not hold a signing key, which is 64 hexadecimal digits.") from None
