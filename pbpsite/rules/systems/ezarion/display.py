"""Ezarion's wording for the room and the post. Totals are called aloud; what makes them up is not."""

from collections.abc import Sequence

from pbpsite.rules.display import Display
from pbpsite.rules.numbers import count, show
from pbpsite.rules.systems.ezarion import asks, fates, feats, hands, saves
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant
from pbpsite.rules.systems.ezarion.stats import MODIFIABLE, STATS


class EzarionDisplay(Display[Battle, Combatant]):
    pools = {"hp": "HP", "mana": "Mana"}
    stats = {key: label for key, label in STATS.items() if key in MODIFIABLE}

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
        effects = " and ".join(map(saves.threat, hit.threats))
        if hit.stage == "save":
            damage = f" Its {show(hit.damage)} damage lands whatever the save." if hit.damage else ""
            return f"{hit.title} threatens {hit.target} with {effects}.{damage}"
        unsettled = ", unless Luck changes it" if hit.stage == "aim" else ""
        carrying = effects and f" It carries {effects}."
        return f"{hit.title} is incoming on {hit.target}, with a total of {hit.total}{unsettled}.{carrying}"


def _task(state: Battle, fighter: Combatant) -> str:
    match asks.asked(state, fighter):
        case "defence":
            attack = state.hits_on(fighter)[0]
            task = f"tank or dodge {attack.title} ({attack.total})."
        case "save":
            attack = state.hits_on(fighter)[0]
            task = (
                f"save against {saves.threat(attack.riders[0])} ({saves.needed(state, attack)}) or accept it."
            )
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
