"""Suhuba's wording in the room, and the post layout that its players use."""

from collections.abc import Iterable, Mapping, Sequence

from pbpsite.posts.lines import Bold, Line, Span
from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.state import Effect
from pbpsite.rules.catalog.offers import remaining
from pbpsite.rules.descriptions import display
from pbpsite.rules.inputs.fields import Options
from pbpsite.rules.numbers import count, show, signed
from pbpsite.rules.systems.suhuba.actions import turn
from pbpsite.rules.systems.suhuba.catalog import FAMILIAR, ITEM, SPECIAL
from pbpsite.rules.systems.suhuba.combat import reach
from pbpsite.rules.systems.suhuba.combat.strikes import amount
from pbpsite.rules.systems.suhuba.sheets.sheet import BASE_DEFENSE, BONUSES
from pbpsite.rules.systems.suhuba.sheets.spells import ELEMENTS
from pbpsite.rules.systems.suhuba.state import GUARD, TURN, Battle, Fighter, Hit
from pbpsite.rules.systems.suhuba.stats import STATS

HEADINGS = {SPECIAL: "Specials", ITEM: "Items", FAMILIAR: "Familiar"}
BUDGETS = {turn.FULL: "one full action or two halves", turn.HALF: "one half action left"}


class Display(display.Display[Battle, Fighter]):
    stats: Options = BONUSES

    def notes(self, state: Battle, fighter: Fighter) -> list[str]:
        sheet = fighter.sheet
        uses = (f"{spell.name}: {fighter.uses_left(spell)} of {spell.uses} left" for spell in sheet.carried)
        return [f"Stage {sheet.stage}", *uses]

    def status(self, state: Battle, fighter: Fighter) -> list[str]:
        if not fighter.standing:
            return []
        weapon = fighter.sheet.weapon + (" thrown" if fighter.thrown else "")
        if state.duel:
            return [weapon.capitalize()] if fighter.thrown else []
        return [f"{reach.whereabouts(state, fighter).capitalize()} ({weapon})"]

    def board(self, state: Battle) -> list[str]:
        facts = [f"{trip.source} is trying to trip {trip.target}." for trip in state.trips]
        if state.duel and state.fighters[0].steps:
            facts.append(f"The fighters are {reach.whereabouts(state, state.fighters[0])}.")
        return facts

    def prompt(self, state: Battle, fighter: Fighter) -> str:
        if trips := state.trips_on(fighter):
            return f"{fighter.name} to roll against {trips[0].source}'s trip."
        if fighter.loses(TURN):
            return f"{fighter.name} is paralysed, and can only Power Up."
        if hits := state.hits_on(fighter):
            what, them = ("the hit", "it") if len(hits) == 1 else (f"{len(hits)} hits", "them")
            then = "" if state.now.outlook.out else " and act"
            return f"{fighter.name} to dodge {what}, or take {them}{then}."
        left = turn.halves_left(state, fighter)
        return f"{fighter.name} to act: {BUDGETS.get(left) or count(left, 'half action')}."

    def incoming(self, state: Battle, hit: Hit) -> str:
        extras = [ELEMENTS[hit.element].threat] if hit.element else []
        extras += [_threat(each.effect) for each in hit.riders if each.effect and each.on == hit.target]
        target = "" if state.duel else f" on {hit.target}"
        threat = " and ".join([f"{amount(hit)} damage", *extras])
        return f"{hit.source}'s {hit.name} is incoming{target}: {threat}."

    def block(self, state: Battle, fighter: Fighter, effects: Sequence[str]) -> list[Line]:
        status = ", ".join(filter(None, [*effects, *self.status(state, fighter), fighter.out]))
        stats = (
            f"Attk: ({signed(fighter.stat('attack'))})",
            f"Def: ({_defense(fighter)})",
            f"Magic: ({signed(fighter.stat('magic'))})",
            f"Spd: 1-{fighter.sheet.base_speed} ({signed(fighter.stat('speed'))})",
        )
        lines: list[Line] = [
            [Bold(fighter.name), f" - {fighter.sheet.title}"],
            [f"Health: {_health(fighter)}"],
            [" || ".join(stats)],
        ]
        if status:
            lines.append(["Status: ", status])
        return lines

    def post(self, draft: display.PostParts[Battle, Fighter]) -> list[Line]:
        state = draft.state
        if draft.author:
            shown = [fighter for fighter in state.fighters if not draft.concealed(fighter)]
            opening = _spaced(_opening(draft, mover) for mover in draft.movers)
            summary = _listed("Health now", {fighter.name: _health(fighter) for fighter in shown})
        else:
            opening, summary = _spaced(map(draft.block, state.fighters)), []
        board = [[fact] for fact in self.board(state)]
        return [*opening, [], *draft.story, [], *summary, *board, *draft.closing]


def _opening(draft: display.PostParts[Battle, Fighter], author: Fighter) -> list[Line]:
    enemies = [enemy for enemy in draft.state.enemies(author) if not draft.concealed(enemy)]
    defenses = {enemy.name: f"({_defense(enemy)})" for enemy in enemies}
    lines = [*draft.block(author), *_listed("Opponent's defense", defenses)]
    if draft.concealed(author):
        return lines
    for kind, label in HEADINGS.items():
        held = {each.name: f"({_readiness(author, each)})" for each in author.abilities if each.kind == kind}
        lines += _listed(label, held)
    uses = {spell.name: f"{author.uses_left(spell)}/{spell.uses}" for spell in author.sheet.carried}
    return [*lines, *_listed("Spell uses", uses)]


def _spaced(blocks: Iterable[Sequence[Line]]) -> list[Line]:
    """With a blank line between one block and the next."""
    return [line for block in blocks for line in [[], *block]][1:]


def _threat(effect: Effect) -> str:
    """What a special's effect would do, since its name may be only the special's own."""
    if effect.stats:
        return ", ".join(f"{STATS[key]} {signed(by)}" for key, by in effect.stats.items())
    if effect.damage:
        return f"{show(effect.damage)} more a turn"
    return "lost actions" if effect.loses else effect.name


def _readiness(fighter: Fighter, ability: Ability) -> str:
    if turns := fighter.turns_until(ability.name):
        return f"ready in {count(turns, 'turn')}"
    return (remaining(fighter, ability) or "ready") if ability.usable else "passive"


def _health(fighter: Fighter) -> str:
    return f"{show(fighter.hp)}/{show(fighter.pools['hp'].most)}"


def _defense(fighter: Fighter) -> str:
    bonus = fighter.stat("defense")
    term = f" {'-' if bonus < 0 else '+'} {abs(bonus)}"
    return f"{BASE_DEFENSE}{term * (2 if bonus > 0 and fighter.effect(GUARD) else 1)}"


def _listed(label: str, figures: Mapping[str, str]) -> list[Line]:
    """One line of names, each with its figure, or no line."""
    spans: list[Span] = []
    for name, figure in figures.items():
        spans += [", " if spans else f"{label}: ", name, f" {figure}"]
    return [spans] if spans else []
