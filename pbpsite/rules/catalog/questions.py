"""Free-text entries. The rules cannot read them, so the battle waits for an opponent or a GM."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import effects
from pbpsite.rules.battle.play import Play
from pbpsite.rules.battle.state import AnyState, Effect, Fighter, Question
from pbpsite.rules.catalog import amounts
from pbpsite.rules.inputs.fields import Choice, Group, Number, Rows, Text, Values, options
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.system import AnySystem


def ask(play: Play[Any], user: Fighter, ability: Ability, targets: Sequence[Fighter]) -> None:
    if ability.text:
        play.say(f"{ability.name}: {' '.join(ability.text.split())}")
    if ability.dice:
        amount = amounts.roll(play, user, ability.dice, next(iter(targets), None))
        play.say(f"{ability.name} rolls {show(amount.value)}.", amount)
    names = [target.name for target in targets]
    play.state.questions.append(Question(by=user.name, ability=ability.name, targets=names))


def awaited(state: AnyState) -> list[str]:
    """An enemy that it was aimed at, or else any enemy who takes turns: never the user's own side."""
    if not state.questions:
        return []
    question = state.questions[0]
    enemies = [fighter.name for fighter in state.enemies(state[question.by]) if fighter.name in state.order]
    return sorted(enemies, key=lambda name: name not in question.targets)[:1] or [question.by]


def prompt(state: AnyState) -> str:
    question = state.questions[0]
    judge = "A GM" if state[state.waiting[0]].npc else f"{state.waiting[0]} or a GM"
    return f"{judge} to settle what {question.by}'s {question.ability} does."


def offers(system: AnySystem, state: AnyState, fighter: Fighter) -> Iterator[Offer]:
    if fighter.name not in state.waiting:
        return
    question = state.questions[0]
    present = options([each.name for each in state.fighters if not each.gone and system.can_be_hurt(each)])
    result = {
        "fighter": Choice("Fighter", present),
        "damage": Number("Damage", default=0, fractional=system.fractional),
        "healing": Number("Healing", default=0, fractional=system.fractional),
        "effect": Text("Effect", optional=True),
        "turns": Number("Turns", 1, 99, optional=True),
    }
    fields = {"results": Rows("Results", Group("Result", result))}
    hint = "Enter what it does to each fighter, or nothing if it changes no numbers."
    label = f"Settle {question.ability}"
    yield Offer("settle", label, _settle, fields, hint=hint, rule=system.catalog.rule, default=True)


def _settle(play: Play[Any], judge: Fighter, results: list[Values]) -> None:
    question = play.state.questions.pop(0)
    play.say(f"{judge.name} settles {question.by}'s {question.ability}{'' if results else ': no change'}.")
    for result in results:
        fighter = play.state[result["fighter"]]
        if result["damage"]:
            play.system.hurt(play, fighter, Fraction(result["damage"]), question.ability)
        if result["healing"]:
            play.system.heal(play, fighter, Fraction(result["healing"]), question.ability)
        if result["effect"]:
            effects.add(
                play, fighter, Effect(name=result["effect"], source=question.by, turns=result["turns"])
            )
