"""A GM's powers beyond the common ones, in a battle on foot. Those of a flight are in `flight_powers`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from pbpsite.rules.abilities import Ability, Healing
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Number, Text, fold, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.systems.trainee import flight_powers
from pbpsite.rules.systems.trainee.combat import cascade, guard
from pbpsite.rules.systems.trainee.settings import LOCATION
from pbpsite.rules.systems.trainee.sheets.sheet import MOST_POWERS, Power
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game, MayFlee
from pbpsite.rules.systems.trainee.stats import LOW, RUSH, SUCCESS
from pbpsite.rules.working import noted

GROUP = "The battle"
MAY_FLEE = {"exhausted": "Only at 0 Stamina", "allowed": "At any time", "blocked": "Not at all"}
ITEM = {
    "name": Text("Name"),
    "quantity": Number("How many", 1, 99, default=1),
    "hp": Number("HP restored", default=0),
    "stamina": Number("Stamina restored", default=0),
    "text": Text("Or what it does", 300, optional=True, help="To be settled when it is used."),
}


def powers(state: Battle) -> Iterator[Offer]:
    if state.flight or not state.over:  # a flight that is won may yet go on
        where = {"location": Text("Location", LOCATION.longest, suggested=state.settings.location)}
        yield Offer("location", "Change the location", _relocate, where, group=GROUP, hint=LOCATION.help)
    yield from flight_powers.powers(state, state.flight) if state.flight else _on_foot(state)


def _on_foot(state: Battle) -> Iterator[Offer]:
    if not state.over:
        key, verb = ("ban_guards", "Ban") if state.settings.guard else ("allow_guards", "Allow")
        yield Offer(key, f"{verb} guarding for everyone", _toggle_guards, group=GROUP, rule="guard")
    for fighter in state.fighters:
        if fighter.standing and not state.over:
            yield from _over_a_fighter(state, fighter)
        elif fighter.out and not fighter.gone and (most := int(fighter.pools["hp"].most)):
            hp = {"hp": Number("HP to wake with", 1, most, default=1)}
            yield Offer("revive", "Revive", _revive, hp, fixed={"fighter": fighter.name}, rule="items")


def _over_a_fighter(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    offer = partial(Offer, fixed={"fighter": fighter.name})
    key, verb = ("allow_guard", "Allow") if fighter.guard_banned else ("ban_guard", "Ban")
    yield offer(key, f"{verb} guarding", _toggle_guard, rule="guard")
    if allies := options([ally.name for ally in state.allies(fighter)]):
        ally = {"ally": Choice("Nearest ally", allies, optional=True, blank_label="The next in turn order")}
        hint = "Whom their action strays onto after a critical fail."
        yield offer("nearest", "Name the nearest ally", _name_nearest, ally, hint=hint, rule="criticals")
    may_flee = {"may_flee": Choice("May flee", MAY_FLEE, default=fighter.may_flee)}
    yield offer("fleeing", "Allow or block fleeing", _rule_on_fleeing, may_flee, rule="stamina")
    hint = f"Stamina rises to {RUSH} on a roll of {SUCCESS} or more, and otherwise falls to 0."
    yield offer("force_adrenaline", "Force an adrenaline roll", _force_adrenaline, hint=hint, rule="stamina")
    key, verb = ("require_adrenaline", "Require") if fighter.rush_waived else ("waive_adrenaline", "Waive")
    hint = f"While they are waived, Stamina that falls to {LOW} or less stays as it is."
    yield offer(key, f"{verb} adrenaline rolls", _toggle_adrenaline, hint=hint, rule="stamina")
    hint = "For this battle only."
    yield offer("add_power", "Add a power", _add_power, fields_of(Power), hint=hint)
    yield offer("add_item", "Add an item", _add_item, ITEM, hint=hint)


def _relocate(play: Game, location: str) -> None:
    play.state.settings = structs.replace(play.state.settings, location=location)
    play.say(f"The location is now {location}.")


def _toggle_guards(play: Game) -> None:
    settings = play.state.settings = structs.replace(play.state.settings, guard=not play.state.settings.guard)
    play.say(f"Guarding is now {'allowed' if settings.guard else 'banned'}.")
    for fighter in play.state.fighters:
        guard.drop(play, fighter)


def _toggle_guard(play: Game, fighter: str) -> None:
    who = play.state[fighter]
    who.guard_banned = not who.guard_banned
    play.say(f"{fighter} may {'no longer guard' if who.guard_banned else 'guard again'}.")
    guard.drop(play, who)


def _name_nearest(play: Game, fighter: str, ally: str | None) -> None:
    play.state[fighter].nearest = ally or ""
    play.say(f"{fighter}'s nearest ally is now {ally or 'the next in turn order'}.")


def _rule_on_fleeing(play: Game, fighter: str, may_flee: MayFlee) -> None:
    play.state[fighter].may_flee = may_flee
    when = "at any time" if may_flee == "allowed" else "only at 0 Stamina"
    play.say(f"{fighter}'s escape is blocked." if may_flee == "blocked" else f"{fighter} may flee {when}.")


def _force_adrenaline(play: Game, fighter: str) -> None:
    cascade.roll_adrenaline(play, play.state[fighter])


def _toggle_adrenaline(play: Game, fighter: str) -> None:
    who = play.state[fighter]
    who.rush_waived = not who.rush_waived
    play.say(f"{fighter} {'no longer rolls' if who.rush_waived else 'rolls again'} for adrenaline.")


def _revive(play: Game, fighter: str, hp: int) -> None:
    play.system.heal(play, play.state[fighter], hp, "a GM")


def _add_power(play: Game, fighter: str, **values: Any) -> None:
    who, power = play.state[fighter], stored.typed(values, Power)
    _check_room(who, power.name, [each.name for each in who.powers])
    who.powers.append(power)
    play.say(f"{fighter} gains the power {power.name}.", noted(power.summary, play.state[fighter]))


def _add_item(play: Game, *, fighter: str, name: str, quantity: int, text: str, **restores: int) -> None:
    who = play.state[fighter]
    _check_room(who, name, [each.name for each in who.abilities])
    healing = [
        Healing(amount=str(by), pool=pool, revives=pool == "hp") for pool, by in restores.items() if by
    ]
    if not healing and not text:
        raise Invalid.because("Say what it restores, or what else it does.", "text")
    item = Ability(name=name, kind="item", action="major", text=text, uses=quantity, healing=healing)
    item.targets = "ally" if healing else "anyone"
    who.abilities.append(item)
    play.say(f"{fighter} is given {name}.")


def _check_room(fighter: Combatant, name: str, names: list[str]) -> None:
    if fold(name) in map(fold, names):
        raise Invalid.because(f"{fighter.name} already has one called {name}.", "name")
    if len(names) >= 2 * MOST_POWERS:
        raise Refusal(f"{fighter.name} cannot have more than {2 * MOST_POWERS} of these.")
