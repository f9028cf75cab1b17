"""The major actions of a battle on foot."""

from collections.abc import Iterator, Sequence

from pbpsite.rules.catalog.entries import Cost
from pbpsite.rules.fields import Fields, Text
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.trainee import guard, specials
from pbpsite.rules.systems.trainee.catalog import CATALOG
from pbpsite.rules.systems.trainee.fleeing import flee_offer, must_flee, too_tired
from pbpsite.rules.systems.trainee.sheet import Power
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game
from pbpsite.rules.systems.trainee.stats import DIE, PIERCE, SUCCESS
from pbpsite.rules.systems.trainee.strikes import Strike
from pbpsite.rules.systems.trainee.turn import action, passing, sentence

USING = {"using": Text("With", 100, optional=True, help="A weapon, a power or whatever is to hand.")}
DEED = {"deed": Text("What you do", 300)}


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    tired, aim = too_tired(fighter), _aim(state, state.enemies(fighter), state.enemies(fighter))
    if fighter.exhausted:
        yield flee_offer(fighter)
    striking = {"why_not": tired, "group": "Attack", "attack": True}
    hint = f"d20 plus a quarter of your {{}} hits on {SUCCESS} or more."
    yield action("attack", "Attack", _attack, aim, hint=hint.format("Strength"), rule="attacks", **striking)
    plain = {"power": None}
    yield action(
        "magic", "Magic", _magic, aim, fixed=plain, hint=hint.format("Magic"), rule="magic", **striking
    )
    for power in fighter.powers:
        yield _power_offer(state, fighter, power)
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
    leaving = tired if must_flee(fighter) else ""
    hint = "Anything else that takes five seconds or more."
    yield action(
        "other", "Something else", _other, DEED, why_not=leaving, group="Other", hint=hint, rule="turns"
    )
    yield passing(leaving)
    if not fighter.exhausted:
        yield flee_offer(fighter)


def _power_offer(state: Battle, fighter: Combatant, power: Power) -> Offer:
    enemies = state.enemies(fighter)
    present = [each for each in state.fighters if each.standing or (power.heals and not each.gone)]
    likely = [fighter] if power.helpful else enemies
    return action(
        "magic",
        power.name,
        _magic,
        _aim(state, enemies if power.damage else present, likely, power.most_targets),
        fixed={"power": power.name},
        why_not=too_tired(fighter) or CATALOG.shortfall(fighter, Cost("stamina", power.stamina)),
        group="Powers",
        cost=f"{power.stamina} Stamina" if power.stamina else "",
        hint=specials.describe(power),
        rule="magic",
        attack=power.harmful,
    )


def _aim(state: Battle, open_to: Sequence[Combatant], likely: Sequence[Combatant], most: int = 1) -> Fields:
    names = {each.name for each in open_to}
    barred = {
        each.name: f"{each.name} is out: {each.out}."
        for each in state.fighters
        if each.out and each.name not in names
    }
    return {"targets": targets(open_to, most, barred=barred, default=likely[0] if len(likely) == 1 else None)}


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
