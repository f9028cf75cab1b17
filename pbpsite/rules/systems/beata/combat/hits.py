"""A hit's life: aimed, pending until its target answers, then landed."""

from collections.abc import Iterable

from pbpsite.rules.catalog import riders
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.combat import conditions, facts, health, mind
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import MOVES
from pbpsite.rules.systems.beata.state import Attack, Combatant, Game
from pbpsite.rules.working import NO_WORKING, Working


def finds(play: Game, attacker: Combatant, target: Combatant) -> bool:
    """Whether an attack gets past any Evasion."""
    if not target.effect("evade"):
        return True
    found, working = stats.d10(play, attacker, "aim", charts.FINDS_EVADER_ON)
    if found:
        play.say(f"{attacker.name} finds {target.name} through the Evasion.", working)
    else:
        missed = {facts.DAMAGE: f"misses {target.name}"}
        play.say(f"{attacker.name} misses {target.name}, who is evading.", working, "miss", missed)
    return found


def send(play: Game, hit: Attack, working: Working = NO_WORKING) -> None:
    """A summon cannot answer, so it takes the hit at once."""
    state = play.state
    if shield := mind.human_shield(state, hit):
        play.say(f"{shield.name} is in the way, as {hit.target}'s human shield.")
        turn_onto(hit, shield)
    told = {facts.DAMAGE: facts.damage_of(hit)} if hit.damages else {}
    if effect := _effect(hit):
        told[facts.EFFECT] = effect if hit.damages else f"{effect} ({hit.target})"
    play.say(incoming(hit), working, facts=told)
    if state[hit.target].owner:
        land(play, hit)
    else:
        facts.note(play, facts.HIT, str(state.add_hit(hit).id))


def turn_onto(hit: Attack, target: Combatant) -> None:
    for rider in hit.riders:
        if rider.on == hit.target:
            rider.on = target.name
    hit.target = target.name


def title(hit: Attack) -> str:
    return f"{hit.source}'s {hit.name}"


def incoming(hit: Attack) -> str:
    damage = f"{show(hit.damage)} damage" if hit.damages else ""
    payload = ", ".join(filter(None, [damage, _effect(hit)]))
    return f"{title(hit)} is incoming on {hit.target}{payload and f': {payload}'}."


def _effect(hit: Attack) -> str:
    turns = MOVES[hit.move].turns if hit.move else 0
    told = {
        "status": f"{hit.tick} damage a turn for {turns} turns",
        "weaken": f"weakens attacks by {charts.WEAKENING} for {turns} turns",
        "drain": f"restores {charts.DRAIN_GAIN} HP to {hit.heals}",
        "dazzle": f"dazzles for {turns} turns",
        "mind": hit.mode and mind.describe(hit.mode, hit.source),
    }.get(hit.move, "")
    extras = (rider.effect.name for rider in hit.riders if rider.effect and not rider.effect.loses)
    parts = ["straight to HP" if hit.direct else "", "stuns for a turn" if hit.stuns else "", told, *extras]
    return ", ".join(dict.fromkeys(filter(None, parts)))


def take_all(play: Game, fighter: Combatant) -> None:
    land_pending(play, play.state.hits_on(fighter))


def land_pending(play: Game, pending: Iterable[Attack]) -> None:
    for hit in pending:
        if hit in play.state.pending:  # an earlier one may have defeated its target
            play.state.pending.remove(hit)
            land(play, hit)


def land(play: Game, hit: Attack) -> None:
    target = play.state[hit.target]
    for credited in {hit.source, hit.master}:
        play.landed(credited, target.name, hit.harm)
    if hit.damages or hit.damage:
        health.hurt(play, target, hit.damage, title(hit), direct=hit.direct)
    if target.standing and target.small:
        play.system.put_out(play, target, "destroyed")
    if target.standing:
        conditions.inflict(play, target, hit)
    if hit.heals and (drinker := play.state.present(hit.heals)):
        play.system.heal(play, drinker, charts.DRAIN_GAIN, hit.name)
    riders.land(play, hit.riders)
    facts.note(play, f"{facts.LANDED} {hit.id}", facts.damage_of(hit))
    if hit.stuns and target.loses("turn"):
        facts.note(play, facts.EFFECT, f"{target.name} is stunned")


def would_defeat(fighter: Combatant, pending: Iterable[Attack]) -> bool:
    sp, hp = fighter.pools["sp"].now, fighter.hp
    for hit in pending:
        soaked = min(sp, hit.side_damage if hit.direct else hit.harm)
        sp, hp = sp - soaked, hp - hit.harm + soaked
    return hp <= 0
