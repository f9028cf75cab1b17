"""Monsters that wait further along the path, and beasts that do not die at 0 HP."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pbpsite.rules.battle.state import Pool
from pbpsite.rules.inputs.fields import Choice, Number
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.shin.sheets.sheet import MOST_HP, STATS, WEAPON_NAMES
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game
from pbpsite.rules.working import noted

SLAIN = "slain"
WAITING = "It sits out every round until it is hurt or woken."
AT_ZERO = {"dies": "It dies", "ask": "A GM decides"}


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


def powers(beast: Combatant) -> Iterator[Offer]:
    """A GM's, over a beast that is still standing."""
    fixed = {"fighter": beast.name}
    if not beast.dormant:
        yield Offer("set_waiting", "Mark as waiting", _set_waiting, fixed=fixed, hint=WAITING)
    fate = {"fate": Choice("At 0 HP", AT_ZERO, default="dies" if beast.sheet.undying else "ask")}
    hint = "If a GM decides, the battle pauses there: it may live, take a second form or die."
    yield Offer("undying", "Change its fate at 0 HP", _set_fate, fate, fixed=fixed, hint=hint)


def fates(beast: Combatant) -> Iterator[Offer]:
    offer = partial(Offer, fixed={"fighter": beast.name}, group=beast.name, urgent=True)
    hp = {
        "hp": Number("With HP", 0, MOST_HP, default=0, help="At 0, you are asked again when it is next hurt.")
    }
    yield offer("keep_alive", "Keep it alive", _keep_alive, hp, hint="It fights on.")
    yield replace(second_form(beast), group=beast.name, urgent=True)
    yield offer("let_die", "Let it die", _let_die, hint="It is slain, and the battle goes on.")


def second_form(beast: Combatant) -> Offer:
    fields = {
        "hp": Number("New HP", 1, MOST_HP, default=max(1, int(beast.pools["hp"].most))),
        **{key: Number(label, optional=True, blank_word="same") for key, label in STATS.items()},
        "weapon": Choice("New weapon", WEAPON_NAMES, optional=True, blank_label="The same"),
        "last": Choice("At 0 HP", AT_ZERO, default="dies"),
    }
    hint = "It rises with full pools, rid of harmful effects. A stat left blank stays the same."
    fixed = {"fighter": beast.name}
    return Offer("second_form", "Start a second form", _transform, fields, fixed=fixed, hint=hint)


def _set_waiting(play: Game, fighter: str) -> None:
    play.state[fighter].dormant = True
    play.say(f"{fighter} is waiting, and takes no turns.")


def _set_fate(play: Game, fighter: str, fate: str) -> None:
    beast = play.state[fighter]
    beast.sheet.undying = fate == "ask"
    # As working, the answer stays secret when the beast's stats are.
    play.say(f"A GM has ruled on what happens to {fighter} at 0 HP.", noted(AT_ZERO[fate], beast))
    play.system.review(play, beast)


def _keep_alive(play: Game, fighter: str, hp: int) -> None:
    beast = play.state[fighter]
    pool = beast.pools["hp"]
    if hp > pool.most:
        raise Invalid.because(f"Its maximum is {show(pool.most)}. For more, start a second form.", "hp")
    pool.give(hp)
    beast.at_zero = "" if hp else "kept"
    play.say(f"{fighter} refuses to die.", noted(f"HP {hp}", beast))


def _transform(play: Game, fighter: str, hp: int, weapon: str | None, last: str, **stats: int | None) -> None:
    beast = play.state[fighter]
    beast.pools = {"hp": Pool.full(hp), "sp": Pool.full(beast.pools["sp"].most)}
    beast.base |= {key: value for key, value in stats.items() if value is not None}
    beast.effects = [effect for effect in beast.effects if effect.passive or not effect.harmful]
    beast.sheet.weapon, beast.sheet.undying = weapon or beast.sheet.weapon, last == "ask"
    numbers = ", ".join(f"{label} {beast.base[key]}" for key, label in STATS.items())
    play.say(f"{fighter} rises in a new form.", noted(f"HP {hp}, {numbers}", beast))
    play.system.review(play, beast)


def _let_die(play: Game, fighter: str) -> None:
    play.system.put_out(play, play.state[fighter], SLAIN)
