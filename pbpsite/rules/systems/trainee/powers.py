"""A GM's powers beyond the common ones, in a battle on foot. Those of a flight are in `flight_powers`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from pbpsite.rules import stored
from pbpsite.rules.catalog.entries import Ability, Healing
from pbpsite.rules.declared import fields_of
from pbpsite.rules.fields import Choice, Number, Text, fold, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.systems.trainee import cascade, flight_powers, guard
from pbpsite.rules.systems.trainee.sheet import MOST_POWERS, Power
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Game

GROUP = "The battle"
FLIGHT = {"exhausted": "only at 0 Stamina", "allowed": "at any time", "blocked": "not at all"}
ITEM = {
    "name": Text("Name"),
    "quantity": Number("How many", 1, 99, default=1),
    "hp": Number("HP restored", default=0),
    "stamina": Number("Stamina restored", default=0),
    "text": Text("Or what it does", 300, optional=True, help="To be settled when it is used."),
}


def powers(state: Battle) -> Iterator[Offer]:
    if state.flight:
        yield from flight_powers.powers(state, state.flight)
    if state.flight or not state.over:
        where = {"location": Text("Location", 100)}
        yield Offer("location", "Change the location", _relocate, where, group=GROUP)
    if state.flight:
        return
    if not state.over:
        label = "Ban guarding for everyone" if state.settings.guard else "Allow guarding"
        yield Offer(
            "ban_guards" if state.settings.guard else "allow_guards", label, _toggle_guards, group=GROUP
        )
    for fighter in state.fighters:
        if fighter.standing and not state.over:
            yield from _over_a_fighter(state, fighter)
        elif fighter.out and not fighter.gone and fighter.pools["hp"].most:
            hp = {"hp": Number("HP", 1, default=1)}
            yield Offer("revive", "Revive", _revive, hp, fixed={"fighter": fighter.name})


def _over_a_fighter(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    offer = partial(Offer, fixed={"fighter": fighter.name})
    if fighter.guard_banned:
        yield offer("allow_guard", "Allow guarding", _toggle_guard)
    else:
        yield offer("ban_guard", "Ban guarding", _toggle_guard)
    if allies := options([ally.name for ally in state.allies(fighter)]):
        ally = Choice("Nearest ally", allies, optional=True, help="Blank goes back to the turn order.")
        yield offer("nearest", "Name the nearest ally", _name_nearest, {"ally": ally}, hint="For fumbles.")
    may_flee = {"may_flee": Choice("May flee", FLIGHT, default=fighter.flight)}
    yield offer("flight", "Allow or block fleeing", _rule_on_flight, may_flee)
    yield offer("force_adrenaline", "Force an adrenaline roll", _force_adrenaline)
    if fighter.rush_waived:
        yield offer("require_adrenaline", "Require adrenaline rolls", _toggle_adrenaline)
    else:
        yield offer("waive_adrenaline", "Waive adrenaline rolls", _toggle_adrenaline)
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


def _rule_on_flight(play: Game, fighter: str, may_flee: Any) -> None:
    play.state[fighter].flight = may_flee
    play.say(f"{fighter} may flee: {FLIGHT[may_flee]}.")


def _force_adrenaline(play: Game, fighter: str) -> None:
    cascade.roll_adrenaline(play, play.state[fighter])


def _toggle_adrenaline(play: Game, fighter: str) -> None:
    who = play.state[fighter]
    who.rush_waived = not who.rush_waived
    play.say(f"{fighter} {'no longer rolls' if who.rush_waived else 'rolls again'} for adrenaline.")


def _revive(play: Game, fighter: str, hp: int) -> None:
    play.system.heal(play, play.state[fighter], hp, "a GM's revival")


def _add_power(play: Game, fighter: str, **values: Any) -> None:
    who, power = play.state[fighter], stored.typed(values, Power)
    _check_room(who, power.name, [each.name for each in who.powers])
    who.powers.append(power)
    play.say(f"{fighter} gains the power {power.name}.")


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
