"""What a GM can do to a battle, as data, so that the same deed can be done at once or put to consent."""

from typing import Any

import msgspec

from pbpsite.rules.commands import Command


class _Deed(msgspec.Struct, tag=str.lower, frozen=True):
    pass


class Power(_Deed, frozen=True):
    """One of the engine's GM powers or, with a fighter in `by`, a move made for an absent player."""

    command: Command


class Undo(_Deed, frozen=True):
    to: int


class Admit(_Deed, frozen=True):
    character: str
    member: int
    side: str
    hidden: bool = False
    options: dict[str, Any] = {}
    npc: bool = False
    copies: int = 1
    name: str = ""


class Give(_Deed, frozen=True):
    fighter: str
    entry: str  # of the community's catalog
    quantity: int = 1


class HandOver(_Deed, frozen=True):
    member: int


class Timing(_Deed, frozen=True):
    hours: int | None
    at_deadline: str


class Verdict(_Deed, frozen=True):
    dispute: int
    upheld: bool
    undo: bool = False


Deed = Power | Undo | Admit | Give | HandOver | Timing | Verdict


def read_deed(text: str) -> Deed:
    deed: Deed = msgspec.json.decode(text, type=Deed)
    return deed


def gives_a_stake(deed: Deed) -> bool:
    return isinstance(deed, Admit) and not deed.npc


def outlasts_moves(deed: Deed) -> bool:
    """Others were asked to agree to a change in the battle as it stood, so most proposals lapse."""
    return isinstance(deed, Admit | HandOver | Timing)


def only_moves_things_on(deed: Deed) -> bool:
    """It gets round someone's absence, and changes nobody's numbers or past."""
    match deed:
        case Power(command):
            return command.by is not None or command.do in {"skip", "remove", "pause", "resume", "end"}
        case Verdict():
            return not (deed.upheld and deed.undo)
    return isinstance(deed, Admit | HandOver | Timing)


def changes(deed: Deed) -> list[str]:
    """The fighters whose numbers it changes, as far as it names them."""
    if isinstance(deed, Give):
        return [deed.fighter]
    if isinstance(deed, Power) and not only_moves_things_on(deed):
        return [deed.command.args.get("fighter", ""), *deed.command.args.get("fighters", ())]
    return []
