"""Luck: one optional re-roll of a low die, which then stands."""

from collections.abc import Iterator

from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.actions import asks, feats
from pbpsite.rules.systems.ezarion.combat import attacks, defence, rolls, saves
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Feat, Game, Roll


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    roll = asks.open_roll(state, fighter)
    face, hint = roll.face, f"{_stakes(state, fighter, roll)} The new die stands, even if it is worse."
    yield Offer("reroll", f"Re-roll the {face}", _reroll, group="Luck", hint=hint, rule="luck")
    yield Offer("keep", f"Keep the {face}", keep, group="Luck", rule="luck", default=True)


def keep(play: Game, fighter: Combatant) -> None:
    roll = asks.open_roll(play.state, fighter)
    play.say(f"{fighter.name} keeps the {roll.face}.")
    _stand(play, fighter, roll)


def _reroll(play: Game, fighter: Combatant) -> None:
    _stand(play, fighter, rolls.again(play, fighter, asks.open_roll(play.state, fighter)))


def _stand(play: Game, fighter: Combatant, roll: Roll) -> None:
    matter = asks.matter(play.state, fighter)
    if isinstance(matter, Feat):
        feats.stand(play, matter, roll)
    elif matter.stage == "aim":
        attacks.stand(play, roll)
    elif matter.stage == "defence":
        defence.stand(play, matter, roll)
    else:
        saves.stand(play, matter, roll)


def _stakes(state: Battle, fighter: Combatant, roll: Roll) -> str:
    matter = asks.matter(state, fighter)
    if isinstance(matter, Feat):
        return rolls.prospect(state, roll.bonus, matter.difficulty)
    if matter.stage == "aim":
        return f"Your attack totals {matter.total}."
    if matter.stage == "save":
        return rolls.prospect(state, roll.bonus, saves.needed(state, matter))
    lessens = " A higher die also lessens the damage." if matter.physical else ""
    return defence.prospect(state, matter, roll.bonus) + lessens
