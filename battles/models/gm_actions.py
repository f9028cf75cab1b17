"""What a GM can do to a battle, as data, so that the same action can be done at once or put to consent."""

from typing import Any

import msgspec

from pbpsite.rules.commands import Command


class _GmAction(msgspec.Struct, tag=str.lower, frozen=True):
    pass


class Power(_GmAction, frozen=True):
    """One of the engine's GM powers or, with a fighter in `by`, a move made for an absent player."""

    command: Command


class Undo(_GmAction, frozen=True):
    to: int


class Admit(_GmAction, frozen=True):
    character: str
    member: int
    side: str
    hidden: bool = False
    options: dict[str, Any] = {}
    npc: bool = False
    copies: int = 1
    name: str = ""


class Give(_GmAction, frozen=True):
    fighter: str
    entry: str  # of the community's catalog
    quantity: int = 1


class HandOver(_GmAction, frozen=True):
    member: int


class Timing(_GmAction, frozen=True):
    hours: int | None
    at_deadline: str


class RevealAll(_GmAction, frozen=True):
    pass


class Verdict(_GmAction, frozen=True):
    dispute: int
    upheld: bool
    undo: bool = False


GmAction = Power | Undo | Admit | Give | HandOver | Timing | RevealAll | Verdict


def read_gm_action(text: str) -> GmAction:
    gm_action: GmAction = msgspec.json.decode(text, type=GmAction)
    return gm_action


def gives_a_stake(gm_action: GmAction) -> bool:
    return isinstance(gm_action, Admit) and not gm_action.npc


def outlasts_moves(gm_action: GmAction) -> bool:
    """Others were asked to agree to a change in the battle as it stood, so most proposals lapse."""
    return isinstance(gm_action, Admit | HandOver | Timing | RevealAll)


def only_moves_things_on(gm_action: GmAction) -> bool:
    """It gets round someone's absence, and changes nobody's numbers or past."""
    match gm_action:
        case Power(command):
            return command.by is not None or command.do in {"skip", "remove", "pause", "resume", "end"}
        case Verdict():
            return not (gm_action.upheld and gm_action.undo)
    return isinstance(gm_action, Admit | HandOver | Timing | RevealAll)


def changes(gm_action: GmAction) -> list[str]:
    """The fighters whose numbers it changes, as far as it names them."""
    if isinstance(gm_action, Give):
        return [gm_action.fighter]
    if isinstance(gm_action, Power) and not only_moves_things_on(gm_action):
        return [gm_action.command.args.get("fighter", ""), *gm_action.command.args.get("fighters", ())]
    return []
