"""Reading what a bot sends, with the same declared fields that check the pages' forms."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import HttpRequest

from battles.rolls.services.streams import nonce_from
from pbpsite.rules.inputs.fields import Field, Fields, Values, clean
from pbpsite.rules.problems import Invalid, Refusal

MOST_BYTES = 64 * 1024
MOST_BRACKETS = 300  # so that nothing is nested deeply enough to exhaust the stack


@dataclass(frozen=True, eq=False)
class Nonce(Field):
    def blank(self) -> bytes:
        return b""

    def read(self, raw: Any) -> bytes:
        try:
            return nonce_from({"nonce": raw})
        except Refusal as refusal:
            raise Invalid.because(str(refusal)) from refusal


@dataclass(frozen=True, eq=False)
class Arguments(Field):
    """Passed on as they are: the offer that they are meant for checks them."""

    def blank(self) -> Values:
        return {}

    def read(self, raw: Any) -> Values:
        if not isinstance(raw, dict):
            raise Invalid.because(f"{self.label} must be an object.")
        return raw


def read_body(request: HttpRequest, fields: Fields) -> Values:
    body = request.body
    if len(body) > MOST_BYTES or body.count(b"[") + body.count(b"{") > MOST_BRACKETS:
        raise Invalid.because(
            f"A request holds at most {MOST_BYTES // 1024} KB and {MOST_BRACKETS} opening brackets."
        )
    try:
        sent = msgspec.json.decode(body.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Invalid.because(f"The body must be a JSON object in UTF-8: {error}") from error
    return clean(fields, sent)


def read_query(request: HttpRequest, fields: Fields) -> Values:
    return clean(fields, request.GET.dict())


@contextmanager
def problems_under(key: str) -> Iterator[None]:
    try:
        yield
    except Invalid as invalid:
        raise Invalid(invalid.under(key)) from invalid
