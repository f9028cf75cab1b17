"""Rule data as plain JSON and back, with fractions kept exact."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, TypeVar

import msgspec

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
