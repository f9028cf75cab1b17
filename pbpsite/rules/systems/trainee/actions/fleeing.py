"""At 0 Stamina a fighter has no will to fight, and leaves unless a GM bars the way."""

from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.trainee.combat.turn import action
from pbpsite.rules.systems.trainee.state import Combatant, Game


def must_flee(fighter: Combatant) -> bool:
    return fighter.exhausted and fighter.may_flee != "blocked"


def too_tired(fighter: Combatant) -> str:
    if not fighter.exhausted:
        return ""
    limit = "can only flee" if must_flee(fighter) else "cannot fight"
    return f"{fighter.name} has no Stamina left, and {limit}."


def flee_offer(fighter: Combatant) -> Offer:
    why_not = ""
    if fighter.may_flee == "blocked":
        why_not = f"A GM has blocked {fighter.name}'s escape."
    elif not fighter.exhausted and fighter.may_flee != "allowed":
        why_not = "Only someone with no Stamina left flees, unless a GM allows it."
    return action(
        "flee",
        "Flee",
        _flee,
        why_not=why_not,
        group="Other",
        hint="Leave the battle for good.",
        rule="stamina",
        default=must_flee(fighter),
    )


def _flee(play: Game, fighter: Combatant) -> None:
    play.system.put_out(play, fighter, "fled", gone=True)
