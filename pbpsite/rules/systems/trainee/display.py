"""Trainee wording for the room, and the post that opens with Location and Current / Base stats."""

from collections.abc import Sequence

from pbpsite.posts.lines import Bold, Line
from pbpsite.rules.display import Display, Draft
from pbpsite.rules.numbers import Exact, show, signed
from pbpsite.rules.systems.trainee import gummi, stations
from pbpsite.rules.systems.trainee.fleeing import must_flee
from pbpsite.rules.systems.trainee.state import Battle, Cannon, Combatant
from pbpsite.rules.systems.trainee.stats import LOW, SHOWN, STATS

BLOCK = {"hp": "Hp", **SHOWN, "stamina": "Stamina", "charge": "Charge"}


class TraineeDisplay(Display[Battle, Combatant]):
    pools = {"hp": "HP", "stamina": "Stamina", "charge": "Charge"}
    stats = SHOWN

    def numbers_matter(self, state: Battle, fighter: Combatant) -> bool:
        return fighter.sheet.ship or not state.flight

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if fighter.sheet.ship:
            return [f"Power modifier {signed(gummi.power_modifier(fighter))}"]
        frightened = fighter.standing and 0 < fighter.stamina <= LOW
        return ["weak and frightened"] if frightened else []

    def status(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        if not fighter.standing:
            return []
        if flight := state.flight:
            cannon = stations.cannon_of(flight, fighter)
            facts = {
                "the crew's ship": fighter.name == flight.ship,
                "gunner": cannon is not None,
                "cannon dead": fighter.gun_dead or bool(cannon and cannon.dead),
                "repairer": fighter.name == flight.repairer,
            }
        else:
            facts = {
                "trying to flee": fighter.exhausted,
                "escape blocked": fighter.flight == "blocked",
                "may not guard": fighter.guard_banned,
                f"nearest to {fighter.nearest}": bool(fighter.nearest),
            }
        return [fact for fact, holds in facts.items() if holds]

    def board(self, state: Battle) -> Sequence[str]:
        facts = [f"Location: {state.settings.location}"] if state.settings.location else []
        if not (flight := state.flight):
            return facts if state.settings.guard else [*facts, "Guarding is not allowed."]
        attempt = f", attempt {flight.attempt}" if flight.attempt > 1 else ""
        cannons = [f"Cannon {number}: {_manned(each)}" for number, each in enumerate(flight.cannons, 1)]
        crew = " · ".join([*cannons, f"Repairs: {flight.repairer or 'free'}"])
        if state.over and not state.called:
            return [*facts, crew, "To fly on, a GM adds the next encounter's ships to this battle."]
        return [*facts, f"Encounter {flight.encounter}{attempt}", crew]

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
            return {"hp": fighter.hp, "charge": gummi.charge(fighter)}
        return {"hp": fighter.hp, "stamina": fighter.stamina, **{key: fighter.stat(key) for key in STATS}}

    def post(self, draft: Draft[Battle, Combatant]) -> Sequence[Line]:
        state, movers = draft.state, draft.movers
        if state.flight:
            ships = (stations.ship_of(state, state.flight, mover) for mover in movers)
            movers = list({ship.name: ship for ship in ships if ship}.values())
        head: list[Line] = [[Bold("Location:"), " " + (state.settings.location or "not given")]]
        for index, own in enumerate(each for each in movers if not draft.concealed(each)):
            # A player posts as their character. Anyone else's block must say whose it is.
            whose = [("Name", own.name)] if own.npc or own.sheet.ship or len(movers) > 1 else []
            head += [[]] if index else []
            head += [[Bold(f"{label}:"), f" {value}"] for label, value in whose + stat_block(own)]
        shown = [each for each in state.fighters if self.numbers_matter(state, each)]
        standings = [line for fighter in shown for line in draft.block(fighter)]
        return [*head, [], *draft.story, [], *standings, [], *draft.closing]


def stat_block(fighter: Combatant) -> list[tuple[str, str]]:
    """Each label with its Current / Base. Base is always the profile's, so the block pastes back in."""
    now = {key: pool.now for key, pool in fighter.pools.items()} | {
        key: fighter.stat(key) for key in fighter.base
    }
    after = {"power": f" ({signed(gummi.power_modifier(fighter))})"}
    return [
        (label, f"{show(now[key])} / {getattr(fighter.sheet, key)}{after.get(key, '')}")
        for key, label in BLOCK.items()
        if key in now
    ]


def _manned(cannon: Cannon) -> str:
    return "dead" if cannon.dead else cannon.gunner or "free"
