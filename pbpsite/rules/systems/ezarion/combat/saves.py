"""Saving throws: optional, one for each effect, and never against an attack's damage."""

from collections.abc import Iterator

from pbpsite.rules.battle.state import Rider
from pbpsite.rules.catalog import riders
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.combat import rolls
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game, Roll
from pbpsite.rules.working import NO_WORKING, Working, noted


def threat(rider: Rider) -> str:
    return rider.effect.name if rider.effect else rider.name


def needed(state: Battle, attack: Attack) -> int:
    """For the next effect: its own number, or else the community's, or else the attack's total."""
    return attack.threats[0].save or state.settings.save_against or attack.total


def offers(state: Battle, attack: Attack) -> Iterator[Offer]:
    name = threat(attack.riders[0])
    bonus = rolls.bonus(state[attack.target], "resistance")
    hint = f"Roll Resistance to shake it off. {rolls.prospect(state, bonus, needed(state, attack))}"
    yield Offer("save", f"Save against {name}", _save, group="Save", hint=hint, rule="effects", default=True)
    yield Offer("accept", f"Accept {name}", accept, group="Save", hint="Make no save.", rule="effects")
    several = len(attack.riders) > 1
    yield Offer("take", "Accept every effect", _take, group="Save", rule="effects", listed=several)


def _save(play: Game, fighter: Combatant) -> None:
    attack = play.state.hits_on(fighter)[0]
    roll = _roll(play, fighter, threat(attack.riders[0]))
    if roll.total < needed(play.state, attack) and rolls.may_reroll(play, fighter, roll):
        attack.open_roll = roll
    else:
        stand(play, attack, roll)


def stand(play: Game, attack: Attack, roll: Roll) -> None:
    against, rider = needed(play.state, attack), attack.riders.pop(0)
    attack.open_roll = None
    if not _judge(play, play.state[attack.target], roll, against, threat(rider)):
        attack.due.append(rider)
    move_on(play, attack)


def accept(play: Game, fighter: Combatant) -> None:
    attack = play.state.hits_on(fighter)[0]
    rider = attack.riders.pop(0)
    play.say(f"{fighter.name} makes no save against {threat(rider)}.")
    attack.due.append(rider)
    move_on(play, attack)


def _take(play: Game, fighter: Combatant) -> None:
    attack = play.state.hits_on(fighter)[0]
    while attack.riders:
        accept(play, fighter)


def move_on(play: Game, attack: Attack, working: Working = NO_WORKING) -> None:
    """Once no effect is left to save against, the attack's damage and effects land together."""
    if attack.riders:
        return
    play.state.pending = [other for other in play.state.pending if other is not attack]
    if attack.damage:
        play.system.hurt(play, play.state[attack.target], attack.damage, attack.title, working)
    riders.land(play, attack.due)


def at_once(play: Game, fighter: Combatant, against: int, name: str) -> bool:
    """A save that comes with no attack to wait on. A re-roll cannot worsen a failure, so Luck is used."""
    roll = _roll(play, fighter, name)
    if roll.total < against and rolls.may_reroll(play, fighter, roll):
        roll = rolls.again(play, fighter, roll)
    return _judge(play, fighter, roll, against, name)


def _roll(play: Game, fighter: Combatant, name: str) -> Roll:
    roll = rolls.throw(play, rolls.modifiers(play, fighter, "resistance"))
    play.say(f"{fighter.name} rolls to save against {name}.", roll.working(fighter))
    return roll


def _judge(play: Game, fighter: Combatant, roll: Roll, against: int, name: str) -> bool:
    saved = roll.total >= against
    verb = "shakes off" if saved else "fails to shake off"
    play.say(
        f"{fighter.name} {verb} {name}.",
        noted(f"{roll.total} against {against}", fighter),
        "good" if saved else "",
    )
    return saved
