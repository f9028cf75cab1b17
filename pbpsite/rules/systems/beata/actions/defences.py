"""Answering a pending hit: Block, Protection, Dodge, Redirection, an immunity, or shielding an ally."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import ceil

from pbpsite.rules.battle.state import hits_by_name
from pbpsite.rules.numbers import show
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.combat import facts, health, hits, turn
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working, noted

SHIELDS = ("block", "protect")
Objection = Callable[[Attack], str]  # why an answer is of no use against a hit


def useless(move: Move, fighter: Combatant, hit: Attack) -> str:
    """Why this defence cannot answer this hit."""
    ace = hit.move == "ace"
    if move.key == "dodge" and ace:
        return "An Ace Attack cannot be dodged."
    if move.key == "redirect" and not hit.damages:
        return "Only an attack that deals damage can be redirected."
    if move.key == "redirect" and ace and fighter.level("gift") < charts.HIGHEST:
        return f"Only Gift Power {charts.HIGHEST} can redirect an Ace Attack."
    if hit.blunted and move.key in SHIELDS and not _steps_in(move, fighter, hit):
        return "That Ace Attack has already cut through a Protection."
    return ""


def averted(move: Move, fighter: Combatant, hit: Attack) -> Fraction:
    """How much damage this defence would spare the hit's target."""
    cuts_through = hit.move == "ace" and move.key in SHIELDS and not _steps_in(move, fighter, hit)
    return Fraction(charts.ACE_BLUNTED) if cuts_through else hit.harm


def defend(
    move: Move,
    play: Game,
    fighter: Combatant,
    targets: Sequence[str] = (),
    against: str | None = None,
) -> None:
    """One defence answers one hit. On the fighter's own turn, the others then land."""
    state = play.state
    target = state[targets[0]] if targets else fighter
    hit = _chosen(state.hits_on(target), against, partial(useless, move, fighter))
    _spend(state, fighter, move, target)
    text = f"{fighter.name} uses {move.name} against {hits.title(hit)}"
    if target is fighter:
        play.say(f"{text}.")
    else:
        play.say(f"{text}, shielding {target.name}.", facts={facts.EFFECT: f"shields {target.name}"})
    facts.note_move(play, fighter.name, move.name)
    if _steps_in(move, fighter, hit):
        hits.turn_onto(hit, fighter)
        hits.land_pending(play, [hit])
    else:
        {"dodge": _dodge, "redirect": _redirect}.get(move.key, _stop)(play, fighter, hit)
    if state.has_turn(fighter):
        hits.take_all(play, fighter)


def _spend(state: Battle, fighter: Combatant, move: Move, target: Combatant) -> None:
    turn.record(fighter, move)
    if target is not fighter:
        fighter.turn.spent = f"shielding {target.name}"
    elif state.settings.defence_uses_move:
        fighter.turn.spent = move.name
    else:
        fighter.turn.defended = True


def beyond_immunity(hit: Attack) -> str:
    return "An Ace Attack cannot be avoided in full, even by an immunity." if hit.move == "ace" else ""


def claim_immunity(play: Game, fighter: Combatant, against: str | None = None) -> None:
    hit = _chosen(play.state.hits_on(fighter), against, beyond_immunity)
    play.state.pending.remove(hit)
    told = {facts.EFFECT: f"immune to {hits.title(hit)}"}
    play.say(f"{fighter.name} claims immunity to {hits.title(hit)}.", tone="miss", facts=told)


def _chosen(pending: Sequence[Attack], against: str | None, why_not: Objection) -> Attack:
    """Left unsaid, it is the oldest that can be answered."""
    for name, hit in hits_by_name(pending).items():
        if against in (None, name) and not why_not(hit):
            return hit
    raise Invalid.because(f"No hit from {against} can be answered that way.", "against")


def _steps_in(move: Move, fighter: Combatant, hit: Attack) -> bool:
    """Blocking for an ally takes the whole hit, even an Ace."""
    return move.key == "block" and hit.target != fighter.name


def _stop(play: Game, _fighter: Combatant, hit: Attack) -> None:
    if hit.move == "ace":
        before = hit.damage
        hit.damage, hit.blunted = max(Fraction(0), before - charts.ACE_BLUNTED), True
        working = Working(before, show(before)).plus(-charts.ACE_BLUNTED).equals(hit.damage)
        told = {facts.EFFECT: f"{charts.ACE_BLUNTED} less from {hits.title(hit)}"}
        play.say(f"{hits.title(hit)} cuts through, a little weaker.", working, facts=told)
    else:
        _avoid(play, hit, "stopped")


def _dodge(play: Game, fighter: Combatant, hit: Attack) -> None:
    dodged, working = stats.d10(play, fighter, "dodge", charts.DODGES_ON)
    if dodged:
        _avoid(play, hit, f"dodged by {fighter.name}", working)
    else:
        play.say(f"{fighter.name} fails to dodge.", working, facts={facts.EFFECT: "the Dodge fails"})


def _redirect(play: Game, _fighter: Combatant, hit: Attack) -> None:
    half, attacker = ceil(hit.damage / 2), play.state.present(hit.source)
    play.state.pending.remove(hit)
    told = {facts.DAMAGE: f"{half} to {hit.source}"} if attacker else {}
    play.say(f"{hits.title(hit)} is thrown back.", tone="miss", facts=told)
    if attacker:
        health.hurt(play, attacker, half, "Redirection", noted(f"half of {show(hit.damage)}, rounded up"))


def _avoid(play: Game, hit: Attack, how: str, working: Working = NO_WORKING) -> None:
    play.state.pending.remove(hit)
    told = f"{hits.title(hit)} is {how}"
    play.say(f"{told}.", working, "miss", {facts.EFFECT: told})
