"""The end of a lethal fight. Nobody dies unless a winner chooses it, and a ticket can still save them."""

from collections.abc import Iterator

from pbpsite.rules.battle.state import DRAW
from pbpsite.rules.inputs.fields import Text
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.sheets.sheet import LONGEST_WOUND
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Game

UNNAMED_WOUND = "A permanent, disabling wound"
WOUND = {"wound": Text("The wound", LONGEST_WOUND, default=UNNAMED_WOUND, help="It stays on the sheet.")}


def unjudged(state: Battle) -> list[Combatant]:
    """To forfeit is to lose, or it would be a free death ticket. Whoever a GM removed is not at risk."""
    if not state.settings.lethal or state.winner in (None, DRAW):
        return []
    losers = (fighter for fighter in state.fighters if fighter.side != state.winner)
    return [loser for loser in losers if not (loser.fate or loser.exempt or loser.out == "removed")]


def judge(state: Battle, loser: Combatant) -> Combatant:
    """The winner who last hit them, or else the first one standing."""
    return min(state.standing(), key=lambda winner: winner.name != loser.last_hit_by)


def at_mercy_of(state: Battle, winner: Combatant) -> list[Combatant]:
    return [loser for loser in unjudged(state) if judge(state, loser) is winner]


def mercy_offers(state: Battle, winner: Combatant) -> Iterator[Offer]:
    hint = "They die for good, unless they spend a death ticket."
    for place, loser in enumerate(at_mercy_of(state, winner)):
        name, fixed = loser.name, {"loser": loser.name}
        yield Offer(
            "spare", f"Spare {name}", spare, fixed=fixed, group="Fate", rule="death", default=not place
        )
        yield Offer("kill", f"Kill {name}", _kill, fixed=fixed, group="Fate", hint=hint, rule="death")


def ticket_offers() -> Iterator[Offer]:
    hint = "You live, with a permanent and disabling wound."
    yield Offer(
        "ticket", "Spend a death ticket", escape, WOUND, group="Fate", hint=hint, rule="death", default=True
    )
    hint = "This character's story ends."
    yield Offer("die", "Accept death", _die, group="Fate", hint=hint, rule="death", personal=True)


def spare(play: Game, winner: Combatant, loser: str) -> None:
    play.state[loser].fate = "spared"
    play.say(f"{winner.name} spares {loser}.", tone="good")


def _kill(play: Game, winner: Combatant, loser: str) -> None:
    victim = play.state[loser]
    play.say(f"{winner.name} moves to kill {loser}.", tone="hit")
    if victim.tickets:
        victim.fate = "doomed"
    else:
        _die(play, victim)


def escape(play: Game, fighter: Combatant, wound: str = UNNAMED_WOUND) -> None:
    fighter.tickets = max(0, fighter.tickets - 1)
    fighter.fate, fighter.wound, fighter.out, fighter.gone = "escaped", wound, "escaped death", True
    play.say(f"{fighter.name} spends a death ticket and lives, at a price: “{wound}”", tone="good")


def _die(play: Game, fighter: Combatant) -> None:
    fighter.fate, fighter.out, fighter.gone = "dead", "dead", True
    play.say(f"{fighter.name} dies.", tone="out")


def reopen(state: Battle) -> None:
    """If a GM restarts the fight or lifts its lethality, only a death or a spent ticket stands."""
    for fighter in state.fighters:
        if fighter.fate in ("spared", "doomed"):
            fighter.fate = ""
