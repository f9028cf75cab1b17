"""Identifiers for addresses that only their holders should find."""

import secrets
import string

ALPHABET = string.ascii_letters + string.digits
ID_LENGTH = 16  # 95 bits


def new_id() -> str:
    """Letters and digits only, so that no forum's parser cuts a link short."""
    number = secrets.randbelow(len(ALPHABET) ** ID_LENGTH)
    characters = []
    for _ in range(ID_LENGTH):
        number, index = divmod(number, len(ALPHABET))
        characters.append(ALPHABET[index])
    return "".join(characters)
