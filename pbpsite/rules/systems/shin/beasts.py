"""Monsters that wait further along the path, and beasts that do not die at 0 HP."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pbpsite.rules.fields import Choice, Number
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.state import Pool
from pbpsite.rules.systems.shin.sheet import MOST_HP, STATS, WEAPON_NAMES
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game

SLAIN = "slain"


def wake(play: Game, beast: Combatant) -> None:
    if beast.dormant and beast.standing:
        beast.dormant = False
        play.say(f"{beast.name} wakes.")


def rouse_if_alone(play: Game) -> None:
    """If only waiting monsters were left, nobody would ever have a turn."""
    if all(fighter.dormant for fighter in play.state.standing()):
        for beast in play.state.standing():
            wake(play, beast)


def undecided(state: Battle) -> list[Combatant]:
    return [beast for beast in state.standing() if beast.at_zero == "undecided"]


def question(state: Battle) -> str:
    return " ".join(f"{beast.name} is at 0 HP. Does it live, change or die?" for beast in undecided(state))


def fates(beast: Combatant) -> Iterator[Offer]:
    offer = partial(Offer, fixed={"fighter": beast.name}, group=beast.name, urgent=True)
    hp = {
        "hp": Number("With HP", 0, MOST_HP, default=0, help="At 0, you are asked again when it is next hurt.")
    }
    yield offer("keep_alive", "Keep alive", _keep_alive, hp, hint="It fights on.")
    yield replace(second_form(beast), group=beast.name, urgent=True)
    yield offer("let_die", "Let die", _let_die, hint="It is slain, and the battle goes on.")


def second_form(beast: Combatant) -> Offer:
    fields = {
        "hp": Number("New HP", 1, MOST_HP, default=max(1, int(beast.pools["hp"].most))),
        **{key: Number(label, optional=True, help="Blank keeps it.") for key, label in STATS.items()},
        "weapon": Choice("New weapon", WEAPON_NAMES, optional=True),
        "last": Choice("At 0 HP", {"dies": "It dies", "ask": "Ask a GM"}, default="dies"),
    }
    hint = "It rises with full pools and new stats, rid of harmful effects."
    fixed = {"fighter": beast.name}
    return Offer("second_form", "Start a second form", _transform, fields, fixed=fixed, hint=hint)


def _keep_alive(play: Game, fighter: str, hp: int) -> None:
    beast = play.state[fighter]
    pool = beast.pools["hp"]
    if hp > pool.most:
        raise Invalid.because(f"Its maximum is {show(pool.most)}. For more, start a second form.", "hp")
    pool.give(hp)
    beast.at_zero = "" if hp else "kept"
    play.say(f"{fighter} refuses to die.", f"HP {hp}")


def _transform(play: Game, fighter: str, hp: int, weapon: str | None, last: str, **stats: int | None) -> None:
    beast = play.state[fighter]
    beast.pools = {"hp": Pool.full(hp), "sp": Pool.full(beast.pools["sp"].most)}
    beast.base |= {key: value for key, value in stats.items() if value is not None}
    beast.effects = [effect for effect in beast.effects if effect.passive or not effect.harmful]
    beast.sheet.weapon, beast.sheet.undying = weapon or beast.sheet.weapon, last == "ask"
    numbers = ", ".join(f"{label} {beast.base[key]}" for key, label in STATS.items())
    play.say(f"{fighter} rises in a new form.", f"HP {hp}, {numbers}")
    play.system.review(play, beast)


def _let_die(play: Game, fighter: str) -> None:
    play.system.put_out(play, play.state[fighter], SLAIN)
