"""A Gummi flight: who is aboard, its encounters, the crash and the fresh start."""

from pbpsite.rules.battle import sides, turns
from pbpsite.rules.battle.state import DRAW
from pbpsite.rules.problems import Refusal
from pbpsite.rules.systems.trainee.combat import stations
from pbpsite.rules.systems.trainee.sheets.sheet import Sheet
from pbpsite.rules.systems.trainee.state import Battle, Cannon, Combatant, Flight, Game

CREW, ENEMY = "Crew", "Enemy"


def sides_for(sheet: Sheet) -> tuple[str, ...]:
    if not sheet.ship:
        return (CREW,)
    return (CREW, ENEMY) if sheet.charge else (ENEMY, CREW)  # Heartless ships have no Charge


def launch(state: Battle) -> Flight:
    crewed = {fighter.side for fighter in state.fighters if not fighter.sheet.ship}
    if len(sides.of(state)) != 2 or len(crewed) != 1:
        raise Refusal("Put all the Trainees on one side with their ship, and only enemy ships on the other.")
    ships = [fighter for fighter in state.fighters if fighter.sheet.ship and fighter.side in crewed]
    if not ships:
        raise Refusal("The Trainees need a ship. Make a sheet with Ship ticked, and add it to their side.")
    if len(ships) > 1:
        raise Refusal("The Trainees share one ship. Take the others off their side.")
    if not ships[0].standing:
        raise Refusal(f"{ships[0].name} has no HP, and cannot fly.")
    return Flight(ship=ships[0].name, cannons=[Cannon() for _ in stations.CANNONS])


def crew(state: Battle) -> list[Combatant]:
    return [state[name] for name in state.order if state[name].standing and not state[name].sheet.ship]


def airworthy(state: Battle, flight: Flight) -> bool:
    return state[flight.ship].standing and bool(crew(state))


def enemy_ships(state: Battle, flight: Flight) -> list[Combatant]:
    side = state[flight.ship].side
    return [fighter for fighter in state.fighters if fighter.side != side and not fighter.gone]


def admit(play: Game, flight: Flight, newcomer: Combatant) -> None:
    """A ship that arrives when no other enemy is left opens the next encounter."""
    state = play.state
    if len(sides.of(state)) != 2 or newcomer.sheet.ship == (newcomer.side == state[flight.ship].side):
        raise Refusal("Only Trainees can join the crew, and only ships can join the enemy's side.")
    if not newcomer.sheet.ship:
        return
    if not any(ship.standing for ship in enemy_ships(state, flight) if ship is not newcomer):
        _open_encounter(play, flight, flight.encounter + 1)
    newcomer.encounter = flight.encounter


def fly_on(play: Game, flight: Flight) -> None:
    """Start over after a crash; after a fresh start, bring on each known encounter in its turn."""
    state, ship = play.state, play.state[flight.ship]
    if not ship.standing and not ship.gone and ship.pools["hp"].most:
        start_over(play, flight)
    enemies = enemy_ships(state, flight)
    ahead = [each.encounter for each in enemies if each.encounter > flight.encounter]
    if ahead and not any(each.standing for each in enemies):
        _open_encounter(play, flight, min(ahead))
        fly_on(play, flight)


def start_over(play: Game, flight: Flight) -> None:
    state = play.state
    flight.attempt += 1
    flight.cannons, flight.repairer = [Cannon() for _ in stations.CANNONS], ""
    _refit(state[flight.ship])
    for ship in enemy_ships(state, flight):
        ship.pools["hp"].take(ship.hp)
        ship.out = "further along the route"
    play.say(f"The flight starts over, with {flight.ship} as good as new and every station free.")
    _open_encounter(play, flight, 1)


def escape(play: Game, flight: Flight) -> None:
    play.say(f"{flight.ship} breaks away and escapes.")
    flight.escaped = True
    for ship in play.state.enemies(play.state[flight.ship]):
        play.system.put_out(play, ship, "left behind")


def winner(state: Battle, flight: Flight) -> str | None:
    ship = state[flight.ship]
    flying, enemies = airworthy(state, flight), state.enemies(ship)
    if enemies:
        return None if flying else enemies[0].side
    return ship.side if flying and not flight.escaped else DRAW


def alert(state: Battle, flight: Flight) -> str:
    """A crew that cannot fire cannot win. The enemy fires on until a GM steps in."""
    if state.winner is not None or not all(stations.why_not_fire(flight, each) for each in crew(state)):
        return ""
    if all(cannon.dead for cannon in flight.cannons):
        return "Both cannons are dead. Let the ship escape, start the flight over or restore a cannon."
    return "Nobody aboard can fire. Move someone to a cannon, let the ship escape or start the flight over."


def _open_encounter(play: Game, flight: Flight, number: int) -> None:
    state = play.state
    turns.end_turn(play)
    state.turn = ""  # so that the crew goes first
    flight.encounter, flight.escaped = number, False
    ships = [ship for ship in enemy_ships(state, flight) if ship.encounter == number and ship.out]
    for ship in ships:
        _refit(ship)
    against = f" against {sides.some_of([ship.name for ship in ships])}" if ships else ""
    play.say(f"Encounter {number} begins{against}.")


def _refit(ship: Combatant) -> None:
    for pool in ship.pools.values():
        pool.now = pool.most
    ship.effects = [effect for effect in ship.effects if effect.passive]
    ship.out, ship.gun_dead = "" if ship.hp else "destroyed", False
