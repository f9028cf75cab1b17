"""Trainee wording for the room, and the post that opens with Location and Current / Base stats."""

from collections.abc import Sequence

from pbpsite.posts.lines import Bold, Line
from pbpsite.rules.descriptions.display import Display, PostParts
from pbpsite.rules.numbers import Exact, show, signed
from pbpsite.rules.systems.trainee.actions.fleeing import must_flee
from pbpsite.rules.systems.trainee.combat import stations
from pbpsite.rules.systems.trainee.combat.flight import airworthy
from pbpsite.rules.systems.trainee.state import Battle, Combatant, Flight
from pbpsite.rules.systems.trainee.stats import LOW, SHOWN, STATS

BLOCK = {"hp": "Hp", **SHOWN, "stamina": "Stamina", "charge": "Charge"}


class TraineeDisplay(Display[Battle, Combatant]):
    pools = {"hp": "HP", "stamina": "Stamina", "charge": "Charge"}
    stats = SHOWN

    def numbers_matter(self, state: Battle, fighter: Combatant) -> bool:
        """Aboard, only the ships of the present encounter have numbers worth showing."""
        if not (flight := state.flight) or fighter.name == flight.ship:
            return True
        return fighter.sheet.ship and (fighter.standing or fighter.encounter == flight.encounter)

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if fighter.sheet.ship:
            return [f"Power modifier {signed(fighter.power_modifier)}"]
        frightened = fighter.standing and 0 < fighter.stamina <= LOW
        return ["weak and frightened"] if frightened else []

    def status(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if not fighter.standing:
            return []
        facts = _facts_aboard(state.flight, fighter) if state.flight else _facts_on_foot(fighter)
        return [fact for fact, holds in facts.items() if holds]

    def board(self, state: Battle) -> Sequence[str]:
        facts = [f"Location: {state.settings.location}"] if state.settings.location else []
        if not (flight := state.flight):
            return facts if state.settings.guard else [*facts, "Guarding is not allowed."]
        return [*facts, *self._flight_report(state, flight)]

    def _flight_report(self, state: Battle, flight: Flight) -> list[str]:
        attempt = f", attempt {flight.attempt}" if flight.attempt > 1 else ""
        crew = " · ".join(f"{stations.LABELS[key]}: {by}" for key, by in stations.roster(flight).items())
        onward = ["To fly on from here, a GM adds the next encounter."] if self.sequel(state) else []
        return [f"Encounter {flight.encounter}{attempt}", crew, *onward]

    def sequel(self, state: Battle) -> str:
        can_fly_on = state.flight and state.over and not state.called and airworthy(state, state.flight)
        return "Add the next encounter" if can_fly_on else ""

    def prompt(self, state: Battle, fighter: Combatant) -> str:
        if not state.flight:
            return f"{fighter.name} to {'flee' if must_flee(fighter) else 'act'}."
        barred = {
            "fire": stations.why_not_fire(state.flight, fighter),
            "repair": stations.why_not_repair(state.flight, fighter),
        }
        return f"{fighter.name} to {' or '.join(task for task, why in barred.items() if not why) or 'pass'}."

    def report(self, state: Battle, fighter: Combatant) -> dict[str, Exact]:
        if fighter.sheet.ship:
            return {"hp": fighter.hp, "charge": fighter.charge}
        return {"hp": fighter.hp, "stamina": fighter.stamina, **{key: fighter.stat(key) for key in STATS}}

    def post(self, draft: PostParts[Battle, Combatant]) -> Sequence[Line]:
        state = draft.state
        location: Line = [Bold("Location:"), " " + (state.settings.location or "not given")]
        shown = [each for each in state.fighters if self.numbers_matter(state, each)]
        standings = [line for fighter in shown for line in draft.block(fighter)]
        if state.flight:
            standings += [[fact] for fact in self._flight_report(state, state.flight)]
        return [location, *self._heading(draft), [], *draft.story, [], *standings, [], *draft.closing]

    def _heading(self, draft: PostParts[Battle, Combatant]) -> list[Line]:
        """The stat block of everyone whose turn the post tells. A crew posts their ship's."""
        state, posters = draft.state, draft.movers
        if flight := state.flight:
            ships = (stations.ship_of(state, flight, mover) for mover in posters)
            posters = list({ship.name: ship for ship in ships}.values())
        lines: list[Line] = []
        for fighter in posters:
            if draft.concealed(fighter) or not self.numbers_matter(state, fighter):
                continue
            # A player posts as their character. Anyone else's block must say whose it is.
            whose = [("Name", fighter.name)] if fighter.npc or fighter.sheet.ship or len(posters) > 1 else []
            lines += [[]] if lines else []
            lines += [[Bold(f"{label}:"), f" {value}"] for label, value in whose + _stat_block(fighter)]
        return lines


def _stat_block(fighter: Combatant) -> list[tuple[str, str]]:
    """Each label with its Current / Base. Base is always the profile's, so the block pastes back in."""
    now: dict[str, Exact] = {key: pool.now for key, pool in fighter.pools.items()}
    now |= {key: fighter.stat(key) for key in fighter.base}
    after = {"power": f" ({signed(fighter.power_modifier)})"}
    return [
        (label, f"{show(now[key])} / {getattr(fighter.sheet, key)}{after.get(key, '')}")
        for key, label in BLOCK.items()
        if key in now
    ]


def _facts_on_foot(fighter: Combatant) -> dict[str, bool]:
    return {
        "trying to flee": must_flee(fighter),
        "free to flee": fighter.may_flee == "allowed" and not fighter.exhausted,
        "escape blocked": fighter.may_flee == "blocked",
        "may not guard": fighter.guard_banned,
        "no adrenaline rolls": fighter.rush_waived,
        f"nearest to {fighter.nearest}": bool(fighter.nearest),
    }


def _facts_aboard(flight: Flight, fighter: Combatant) -> dict[str, bool]:
    return {
        "the crew's ship": fighter.name == flight.ship,
        "gunner": stations.cannon_of(flight, fighter) is not None,
        "cannon dead": stations.gun_is_dead(flight, fighter),
        "repairer": fighter.name == flight.repairer,
    }
