"""Summons: fighters with an owner, who strike on the owner's turn and have no turn of their own."""

from collections.abc import Sequence
from fractions import Fraction

from pbpsite.rules.battle.state import Pool
from pbpsite.rules.joining import entrants
from pbpsite.rules.systems.beata import stats
from pbpsite.rules.systems.beata.combat import facts, hits, mind, turn
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import Move
from pbpsite.rules.systems.beata.sheets.sheet import Sheet
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant, Game
from pbpsite.rules.working import Working


def summon(move: Move, play: Game, owner: Combatant, name: str) -> None:
    state, small = play.state, move.key == "summon_small"
    hits.take_all(play, owner)
    # Small summons have no end, so the fallen make way for each new one.
    state.fighters = [
        each for each in state.fighters if each.standing or not (each.small and each.owner == owner.name)
    ]
    name = entrants.free_name(state, name)
    turn.make_move(play, owner, move, f"{owner.name} summons {name}.", f"summons {name}")
    creature = Combatant(
        name=name,
        side=owner.side,
        owner=owner.name,
        npc=owner.npc,
        small=small,
        sheet=Sheet(moves=[]),
        pools={"sp": Pool.full(0), "hp": Pool.full(1 if small else charts.BIG_SUMMON_HP)},
        strength=int(stats.from_chart(play, owner, move).value),
    )
    state.fighters.append(creature)


def at_cap(state: Battle, owner: Combatant) -> str:
    cap = state.settings.small_summon_cap
    if sum(each.small for each in state.summons(owner)) >= cap:
        return f"{owner.name} can have at most {cap} small summons at a time."
    return ""


def strike(play: Game, owner: Combatant, targets: Sequence[str], summons: Sequence[str] = ()) -> None:
    """Those named, or else all that are ready. Once the target falls, the rest keep their strike."""
    state = play.state
    hits.take_all(play, owner)
    target = state[targets[0]]
    for each in turn.strikers(state, owner):
        if (not summons or each.name in summons) and mind.may_attack(state, each, target):
            _strike(play, each, target)


def strike_alone(play: Game, creature: Combatant, targets: Sequence[str]) -> None:
    strike(play, play.state.master(creature), targets, [creature.name])


def _strike(play: Game, creature: Combatant, target: Combatant) -> None:
    creature.may_strike = False
    can_see = not creature.effect("dazzle") or turn.sees_straight(play, creature)
    if can_see and hits.finds(play, creature, target):
        strength = Working(creature.strength, f"{creature.strength} from the chart")
        damage = stats.modified(play, creature, strength, "strike")
        hit = Attack(
            source=creature.name,
            master=creature.owner,
            target=target.name,
            name="strike",
            damage=Fraction(damage.value),
        )
        hits.send(play, hit, damage)
    facts.note_move(play, creature.owner, "Summon's strike")
