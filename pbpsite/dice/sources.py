"""Where faces come from. Whatever rolls dice is handed one of these."""

import hmac
import secrets
import struct
from collections.abc import Callable, Iterable

Dice = Callable[[int], int]
"""Given a number of sides, returns a face from 1 to that number."""

_WORDS = 2**32
_split_block = struct.Struct(">8I").unpack


def proof_dice(secret: bytes, nonce: bytes) -> Dice:
    """The dice of scheme pbp-roll/1, which anyone who has the secret and the nonce can draw again."""
    words: list[int] = []
    blocks = 0

    def draw(sides: int) -> int:
        nonlocal blocks
        if not 1 <= sides <= _WORDS:
            raise ValueError(f"A die cannot have {sides} sides.")
        while True:
            if not words:
                block = hmac.digest(secret, nonce + blocks.to_bytes(4, "big"), "sha256")
                words.extend(_split_block(block)[::-1])
                blocks += 1
            word = words.pop()
            # The last, incomplete run of words would favour the low faces.
            if word < _WORDS - _WORDS % sides:
                return word % sides + 1

    return draw


def practice_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class WrongDice(Exception):
    """The faces given in advance are not the ones that were needed."""


class FixedDice:
    """Faces given in advance, to replay or to test a roll."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def __call__(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise WrongDice(f"Too few faces: {self._used} given, and a d{sides} is still to be rolled.")
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise WrongDice(f"Face number {self._used} is {face}, which a d{sides} cannot show.")
        return face

    def finish(self) -> None:
        if left := self._faces[self._used :]:
            raise WrongDice(f"Too many faces: {', '.join(map(str, left))} left over.")


class RecordedDice:
    """Passes on another source's faces, and keeps them as (sides, face) in the order drawn."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.drawn: list[tuple[int, int]] = []

    def __call__(self, sides: int) -> int:
        face = self._dice(sides)
        self.drawn.append((sides, face))
        return face
