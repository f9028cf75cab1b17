"""Who is being waited for, and for what. Offers, prompts and standing orders all read this."""

from typing import Literal

from pbpsite.rules.systems.ezarion.actions import proposals
from pbpsite.rules.systems.ezarion.combat import fates
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Feat, Roll

Ask = Literal["mercy", "ticket", "consent", "luck", "feat", "defence", "save", "turn"]


def asks(state: Battle) -> dict[str, Ask]:
    """Only the most urgent kind of matter is open at a time, so nobody is asked two things at once."""
    if state.winner is not None:
        judges: dict[str, Ask] = {fates.judge(state, loser).name: "mercy" for loser in fates.unjudged(state)}
        return judges | {each.name: "ticket" for each in state.fighters if each.fate == "doomed"}
    if state.proposal:
        return {each.name: "consent" for each in proposals.deciders(state, state.proposal)}
    if state.feats:
        return {feat.fighter: "luck" if feat.open_roll else "feat" for feat in state.feats}
    if state.pending:
        return dict(map(_about, state.pending))
    return {state.turn: "turn"} if state.turn_open else {}


def asked(state: Battle, fighter: Combatant) -> Ask | None:
    return asks(state).get(fighter.name)


def matter(state: Battle, fighter: Combatant) -> Feat | Attack:
    """The feat or attack that this fighter is being asked about."""
    feat = next((feat for feat in state.feats if feat.fighter == fighter.name), None)
    return feat or next(attack for attack in state.pending if _about(attack)[0] == fighter.name)


def open_roll(state: Battle, fighter: Combatant) -> Roll:
    """The roll that a fighter who is being asked about Luck may replace."""
    roll = matter(state, fighter).open_roll
    if roll is None:
        raise LookupError(f"{fighter.name} has no open roll.")
    return roll


def _about(attack: Attack) -> tuple[str, Ask]:
    if attack.stage == "aim":
        return attack.source, "luck"
    return attack.target, "luck" if attack.open_roll else attack.stage
