"""Ailments, Repel, and how long things last."""

from fractions import Fraction

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.systems.suhuba.sheets.spells import ELEMENTS, REPEL_TURNS
from pbpsite.rules.systems.suhuba.state import AILMENT, REPEL, TURN, Fighter, Game


def status_effect(element: str, caster: str) -> Effect:
    status = ELEMENTS[element]
    return Effect(
        name=status.name,
        kind="" if status.on_caster else AILMENT,
        source=caster,
        harmful=not status.on_caster,
        stats={status.stat: status.by} if status.stat else {},
        damage=Fraction(status.damage),
        loses=TURN if status.paralyses else "",
        note="may Power Up" if status.paralyses else "",
        turns=status.turns,
        fresh=status.on_caster,
    )


def afflict(play: Game, bearer: Fighter, effect: Effect) -> None:
    """Put any spell's or special's effect on a fighter, unless something keeps it off."""
    if _repelled(effect) and bearer.effect(REPEL):
        play.say(f"Repel keeps {effect.name} off {bearer.name}.", tone="good")
    elif effect.kind == AILMENT and (ailment := bearer.effect(AILMENT)):
        play.say(f"{bearer.name} already has {ailment.name}, so {effect.name} does not take.")
    else:
        if "defense" in effect.stats:
            # Defence is used on other people's turns, so it lasts whole rounds from this moment.
            effect.edge, effect.fresh = "start", False
            effect.clock = "" if play.state.turn == bearer.name else play.state.turn
        effects.add(play, bearer, effect)


def repel(play: Game, caster: Fighter, bearer: Fighter) -> None:
    effects.end(play, bearer, _repelled)
    ward = Effect(name="Repel", kind=REPEL, source=caster.name, note="no ailments", turns=REPEL_TURNS)
    ward.fresh = bearer is caster
    effects.add(play, bearer, ward)


def end_spent_forms(play: Game, bearer: Fighter) -> None:
    """An entry with "Ends below HP" takes all of its effects with it."""
    spent = {effect.name for effect in bearer.effects if bearer.hp < effect.stats.get("ends_below", 0)}
    if spent:
        effects.end(play, bearer, lambda effect: effect.name in spent)


def _repelled(effect: Effect) -> bool:
    return effect.kind == AILMENT or bool(effect.damage)
