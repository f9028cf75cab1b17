"""Cards, prompts, and the block that closes each forum post."""

from collections.abc import Sequence

from pbpsite.posts.lines import Bold, Line
from pbpsite.rules.descriptions.display import Display, PostParts
from pbpsite.rules.inputs.fields import Options
from pbpsite.rules.numbers import count, show
from pbpsite.rules.systems.beata.actions import answer_offers, environment
from pbpsite.rules.systems.beata.combat import facts, health, hits, limits, turn
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import MOVES
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant


class BeataDisplay(Display[Battle, Combatant]):
    pools: Options = health.POOLS
    stats: Options = charts.RANKS

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if fighter.owner:
            return [f"Strikes for {fighter.strength}"] if fighter.standing else []
        notes = [f"Immunities: {fighter.sheet.immunities}"] if fighter.sheet.immunities else []
        for move in MOVES.values():
            if move.once and fighter.used.get(move.name):
                notes.append(f"{move.name}: used")
            elif turns := fighter.turns_until(move.name):
                notes.append(f"{move.name}: ready in {count(turns, 'turn')}")
            elif move.not_twice and move.key in fighter.last_moves:
                notes.append(f"{move.name}: not twice in a row")
        return notes

    def status(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if fighter.owner:
            return ["Small summon" if fighter.small else "Big summon"]
        spent = fighter.turn.spent and f"Move spent on {fighter.turn.spent}"
        return list(filter(None, [fighter.form and f"Form: {fighter.form}", spent]))

    def board(self, state: Battle) -> Sequence[str]:
        place = environment.current(state)
        if place is None:
            return []
        return [f"{place.name} suits {', '.join(each.name for each in environment.gainers(state))}."]

    def prompt(self, state: Battle, fighter: Combatant) -> str:
        pending = state.hits_on(fighter)
        if answer_offers.must_shake_off(state, fighter):
            return f"{fighter.name} to roll against the Dazzle."
        if pending:
            what = hits.title(pending[0]) if len(pending) == 1 else f"{len(pending)} hits"
            if limits.no_defence(state, fighter):
                return f"{fighter.name} cannot defend, and is to take {what}."
            return (
                f"{fighter.name} to defend against {what}, or take {'it' if len(pending) == 1 else 'them'}."
            )
        if limits.no_move(fighter):
            return f"{fighter.name} to send the summons in, or end the turn."
        summons = ", with summons ready to strike" if turn.strikers(state, fighter) else ""
        return f"{fighter.name} to move{summons}."

    def incoming(self, state: Battle, hit: Attack) -> str:
        return hits.incoming(hit)

    def block(self, state: Battle, fighter: Combatant, effects: Sequence[str]) -> Sequence[Line]:
        name = Bold(f"{fighter.owner}'s {fighter.name}:" if fighter.owner else f"{fighter.name}:")
        notes = " · ".join(filter(None, [*effects, *self.status(state, fighter), fighter.out]))
        if fighter.small:  # one hit destroys it, so it has no numbers to track
            return [[name, f" {notes}"]]
        pools: list[Line] = [
            [f"{show(pool.now)}/{show(pool.most)} {self.pools[key]}"]
            for key, pool in self.shown_pools(fighter).items()
        ]
        return [[name], *pools, *([[notes]] if notes else [])]

    def post(self, draft: PostParts[Battle, Combatant]) -> Sequence[Line]:
        """The rulebook puts its block at the very bottom."""
        said = [[line.text] for line in draft.log]  # this turn's own hits are in the story already
        lines: list[Line] = [*draft.story, [], *(line for line in draft.closing if line not in said), []]
        lines += facts.gathered(draft.log, draft.author, draft.state.pending)
        fighters = [each for each in draft.state.fighters if each.standing or not each.owner]
        for fighter in fighters:
            lines += [] if fighter.small else [[], *draft.block(fighter)]
        if swarm := [line for fighter in fighters if fighter.small for line in draft.block(fighter)]:
            lines += [[], *swarm]
        return lines
