"""Rule data as plain JSON and back, with fractions kept exact."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import zip_longest
from typing import Any, Generic, TypeVar

import msgspec

from pbpsite.rules.battle.state import Fighter, S

T = TypeVar("T")


def _write_fraction(value: Any) -> int | str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return value.numerator if value.denominator == 1 else str(value)


@lru_cache(maxsize=4096, typed=True)  # making its fractions is most of the cost of reading a state
def _read_fraction(kind: type, value: Any) -> Fraction:
    if kind is not Fraction:
        raise NotImplementedError(kind)
    return Fraction(value)


_encoder = msgspec.json.Encoder(enc_hook=_write_fraction)
_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = lru_cache(maxsize=512)(
    partial(msgspec.json.Decoder, dec_hook=_read_fraction)
)


def dumps(value: Any) -> str:
    return _encoder.encode(value).decode()


def loads(text: str | bytes, kind: type[T]) -> T:
    value: T = _decoder(kind).decode(text)
    return value


def plain(value: Any) -> Any:
    """Dicts, lists, numbers and strings only, exactly as they would come back from JSON."""
    return msgspec.json.decode(_encoder.encode(value))


def typed(value: Any, kind: type[T]) -> T:
    return loads(_encoder.encode(value), kind)


def copy(value: T) -> T:
    return typed(value, type(value))


class Snapshot(Generic[S]):
    """A state to go back to many times. Only the fighters that have changed since are copied again."""

    def __init__(self, state: S, like: "Snapshot[S] | None" = None) -> None:
        """With `like`, `state` is one that it restored. That saves copying, and gives `state` up."""
        self._kind, self._rest = type(state), _encoder.encode(msgspec.structs.replace(state, fighters=[]))
        self._kept: list[Fighter] = _twins(state.fighters, like._kept if like else [])
        self._lent: list[Fighter] = list(state.fighters) if like else []

    def restored(self) -> S:
        """Each call spoils the state that the one before returned."""
        state = loads(self._rest, self._kind)
        self._lent = _twins(self._kept, self._lent)
        state.fighters = list(self._lent)
        return state


def _twins(fighters: list[Fighter], spare: list[Fighter]) -> list[Fighter]:
    """Copies of `fighters`, taken from `spare` wherever that has an equal in the same place."""
    return [other if other == each else copy(each) for each, other in zip_longest(fighters, spare) if each]
