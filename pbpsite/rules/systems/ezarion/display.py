"""Ezarion's wording for the room and the post. Totals are called aloud; what makes them up is not."""

from collections.abc import Sequence

from pbpsite.rules.battle import effects
from pbpsite.rules.battle.state import Rider
from pbpsite.rules.descriptions.display import Display
from pbpsite.rules.numbers import count, plus, show
from pbpsite.rules.system import AnySystem
from pbpsite.rules.systems.ezarion.actions import asks, feats
from pbpsite.rules.systems.ezarion.combat import fates, hands, saves
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant
from pbpsite.rules.systems.ezarion.stats import MODIFIABLE, POOLS, STATS


class EzarionDisplay(Display[Battle, Combatant]):
    pools = POOLS
    stats = {key: label for key, label in STATS.items() if key in MODIFIABLE}

    def __init__(self, system: AnySystem) -> None:
        self._system = system

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        sheet = fighter.sheet
        lists = {"Alterations": sheet.alterations, "Wounds": sheet.wounds}
        notes = [f"{label}: {', '.join(items)}" for label, items in lists.items() if items]
        return [*notes, count(fighter.tickets, "death ticket")] if state.settings.lethal else notes

    def status(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if not fighter.standing:
            return ["spared"] if fighter.fate == "spared" else []
        return [f"holding {hands.listed(fighter.held)}"] if fighter.held else []

    def board(self, state: Battle) -> Sequence[str]:
        terms = {
            "Lethal: the winner may kill the loser, even one who forfeits.": state.settings.lethal,
            "Honor combat: no dice, and each player reports their own HP.": state.settings.mode == "honor",
        }
        rules = [f"House rule: {rule}" for rule in state.house_rules]
        return [*(term for term, applies in terms.items() if applies), *rules]

    def prompt(self, state: Battle, fighter: Combatant) -> str:
        return f"{fighter.name} to {_task(state, fighter)}"

    def incoming(self, state: Battle, hit: Attack) -> str:
        """A defender needs to know what is at stake, but a hidden NPC gives away only names and totals."""
        hidden = state[hit.source].hidden
        threats = " and ".join(map(saves.threat if hidden else self._in_full, hit.threats))
        if hit.stage == "save":
            damage = f" Its {show(hit.damage)} damage lands whatever the save." if hit.damage else ""
            return f"{hit.title} threatens {hit.target} with {threats}.{damage}"
        unsettled = ", unless Luck changes it" if hit.stage == "aim" else ""
        stakes = ("" if hidden else _damage_at_stake(hit)) + (threats and f" It carries {threats}.")
        return f"{hit.title} on {hit.target} totals {hit.total}{unsettled}.{stakes}"

    def _in_full(self, rider: Rider) -> str:
        details = rider.effect and effects.describe(self._system, rider.effect)
        return f"{saves.threat(rider)} ({details})" if details else saves.threat(rider)


def _damage_at_stake(hit: Attack) -> str:
    if not hit.damage and hit.multiplier == 1:
        return ""
    damage = f"the gap between the totals{plus(hit.damage)}" if hit.physical else f"{show(hit.damage)} damage"
    boost = "" if hit.multiplier == 1 else f", times {show(hit.multiplier)}"
    return f" A hit deals {damage}{boost}."


def _task(state: Battle, fighter: Combatant) -> str:
    match asks.asked(state, fighter):
        case "defence":
            attack = state.hits_on(fighter)[0]
            task = f"tank or dodge {attack.title} ({attack.total})."
        case "save":
            attack = state.hits_on(fighter)[0]
            threat = saves.threat(attack.riders[0])
            task = f"save against {threat} ({saves.needed(state, attack)}) or accept it."
        case "luck":
            task = f"keep the {asks.open_roll(state, fighter).face} or re-roll it with Luck."
        case "feat":
            task = f"attempt a feat: {feats.of(state, fighter).name}."
        case "consent" if state.proposal:
            task = f"agree or refuse. {state.proposal.text}"
        case "mercy":
            task = f"spare or kill {', '.join(loser.name for loser in fates.at_mercy_of(state, fighter))}."
        case "ticket":
            task = "spend a death ticket or accept death."
        case _:
            task = "act."
    return task
