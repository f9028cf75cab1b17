"""What a fighter may do about whatever they are being asked, and what happens if they are skipped."""

from collections.abc import Iterator

from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.actions import asks, feats, honor, luck, proposals, spells, weapons
from pbpsite.rules.systems.ezarion.combat import defence, fates, saves
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Game


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    match asks.asked(state, fighter):
        case "turn":
            yield from _on_own_turn(state, fighter)
        case "defence":
            yield from defence.offers(state, fighter)
        case "save":
            yield from saves.offers(state, state.hits_on(fighter)[0])
        case "luck":
            yield from luck.offers(state, fighter)
        case "feat":
            yield from feats.offers(state, fighter)
        case "consent" if state.proposal:
            yield from proposals.answers(state.proposal)
        case "mercy":
            yield from fates.mercy_offers(state, fighter)
        case "ticket":
            yield from fates.ticket_offers()
    if state.settings.mode == "honor" and fighter.standing and state.winner is None:
        yield honor.report_offer(fighter)


def skip(play: Game, fighter: Combatant) -> None:
    """Absence costs a turn, never a life."""
    match asks.asked(play.state, fighter):
        case "turn":
            _pass(play, fighter)
        case "consent":
            proposals.refuse(play, fighter)
        case "feat":
            feats.decline(play, fighter)
        case "mercy":
            for loser in fates.at_mercy_of(play.state, fighter):
                fates.spare(play, fighter, loser.name)
        case "ticket":
            fates.escape(play, fighter)
        case _:
            _give_up_answers(play, fighter)


def _give_up_answers(play: Game, fighter: Combatant) -> None:
    """Luck and saves can be declined. A defence cannot, as the damage depends on it."""
    while (ask := asks.asked(play.state, fighter)) in ("defence", "luck", "save"):
        if ask == "defence":
            defence.defend(play, fighter, defence.best(fighter))
        elif ask == "luck":
            luck.keep(play, fighter)
        else:
            saves.accept(play, fighter)


def _on_own_turn(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    if state.settings.mode == "honor":
        yield from honor.turn_offers(fighter)
    else:
        yield from weapons.armed_offers(state, fighter)
        yield from spells.offers(state, fighter)
        yield from weapons.bare_offers(state, fighter)
        yield Offer("pass", "Pass", _pass, group="Wait", hint="Give up the turn.", rule="turns", default=True)
    yield from proposals.offers(state, fighter)


def _pass(play: Game, fighter: Combatant) -> None:
    play.say(f"{fighter.name} passes.")
    play.state.acted = True
