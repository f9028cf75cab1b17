"""The major actions of a battle on foot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pbpsite.rules.abilities import Cost
from pbpsite.rules.inputs.fields import Fields, Text
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.trainee.actions.fleeing import flee_offer, must_flee, too_tired
from pbpsite.rules.systems.trainee.catalog import CATALOG
from pbpsite.rules.systems.trainee.combat import guard, specials
from pbpsite.rules.systems.trainee.combat.strikes import Strike
from pbpsite.rules.systems.trainee.combat.turn import action, passing, sentence
from pbpsite.rules.systems.trainee.sheets.sheet import Power
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game
from pbpsite.rules.systems.trainee.stats import DIE, PIERCE, SUCCESS

STRIKES = "Attacks and powers"
USING = {"using": Text("With", 100, optional=True, help="A weapon, a power or whatever is to hand.")}
DEED = {"deed": Text("What you do", 300, help="For the post, such as: bars the door.")}


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    """The room opens on the first that is possible, so fleeing leads once Stamina is gone."""
    if fighter.exhausted:
        yield flee_offer(fighter)
    yield from _strikes(state, fighter)
    yield from _other_actions(state, fighter)
    if not fighter.exhausted:
        yield flee_offer(fighter)


def _strikes(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    aim = _aim(_foes(state, fighter), state.enemies(fighter))
    strike = partial(action, fields=aim, why_not=too_tired(fighter), group=STRIKES, attack=True)
    hint = f"A d20 plus a quarter of your {{}} hits on {SUCCESS} or more."
    yield strike("attack", "Attack", _attack, hint=hint.format("Strength"), rule="attacks")
    yield strike("magic", "Magic", _magic, fixed={"power": None}, hint=hint.format("Magic"), rule="magic")
    for power in fighter.powers:
        yield _power_offer(state, fighter, power)


def _other_actions(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    tired = too_tired(fighter)
    leaving = tired if must_flee(fighter) else ""
    yield action(
        "guard",
        "Guard",
        guard.take,
        USING,
        why_not=tired or guard.why_not(state, fighter),
        group="Other",
        hint=f"Initiative Defend: block the coming attack, unless it rolls a natural {PIERCE}-{DIE}.",
        rule="guard",
    )
    hint = "Anything else that takes five seconds or more."
    yield action(
        "other", "Something else", _other, DEED, why_not=leaving, group="Other", hint=hint, rule="turns"
    )
    yield passing(leaving)


def _power_offer(state: Battle, fighter: Combatant, power: Power) -> Offer:
    foes = _foes(state, fighter)
    friends = [each for each in state.fighters if each.side == fighter.side]
    if power.helpful:
        among, likely = friends + foes, [fighter]
    else:
        among, likely = foes if power.damage else foes + friends, state.enemies(fighter)
    return action(
        "magic",
        power.name,
        _magic,
        _aim(among, likely, power.most_targets, revives=power.heals),
        fixed={"power": power.name},
        why_not=too_tired(fighter) or CATALOG.shortfall(fighter, Cost("stamina", power.stamina)),
        group=STRIKES,
        cost=f"{power.stamina} Stamina" if power.stamina else "",
        hint=power.summary,
        rule="magic",
        attack=power.harmful,
    )


def _foes(state: Battle, fighter: Combatant) -> list[Combatant]:
    return [each for each in state.fighters if each.side != fighter.side]


def _aim(
    among: Sequence[Combatant], likely: Sequence[Combatant], most: int = 1, *, revives: bool = False
) -> Fields:
    beyond_reach = [each for each in among if each.gone or (each.out and not revives)]
    barred = {each.name: f"{each.name} is out: {each.out}." for each in beyond_reach}
    chosen = targets(among, most, barred=barred, default=likely[0] if len(likely) == 1 else None)
    return {"targets": replace(chosen, ordered=False)}  # one roll serves them all


def _attack(play: Game, fighter: Combatant, targets: list[str]) -> None:
    Strike(play, fighter, "attack", "strength").roll([play.state[name] for name in targets])


def _magic(play: Game, fighter: Combatant, targets: list[str], power: str | None) -> None:
    aimed_at = [play.state[name] for name in targets]
    if power is None:
        Strike(play, fighter, "magic", "magic").roll(aimed_at)
    else:
        chosen = next(each for each in fighter.powers if each.name == power)
        specials.Special(play, fighter, chosen).use(aimed_at)


def _other(play: Game, fighter: Combatant, deed: str) -> None:
    play.say(f"{fighter.name} acts: {sentence(deed)}")
