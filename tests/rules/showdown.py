"""Showdown: the smallest system with secret choices. It has no pool called `hp`, and no turns."""

from pbpsite.rules.battle import choices
from pbpsite.rules.battle.state import Fighter, Hit, Pool, State
from pbpsite.rules.descriptions.display import Display
from pbpsite.rules.inputs.fields import Choice, options
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.working import noted
from tests.rules.brawl import BrawlCatalog, Settings, Sheet, TavernBrawl


class Duellist(Fighter, kw_only=True):
    sheet: Sheet


class Duel(State[Duellist, Hit], kw_only=True):
    settings: Settings


class DuelCatalog(BrawlCatalog):
    def may_use(self, state, fighter):
        return False


def fire(play, me, targets, line, ducking=None):
    """Ducking in the line of the shot avoids it."""
    ducking = ducking or {name: each.args for name, each in play.state.choices.items()}
    target = play.state[targets[0]]
    if ducking.get(target.name) != {"line": line}:
        damage = play.roll(6)
        play.landed(me.name, target.name, damage)
        play.system.hurt(play, target, damage, f"{me.name}'s shot", noted(f"d6: {damage}"))


class Showdown(TavernBrawl):
    key = "showdown"
    name = "Showdown"
    vitals = ("nerve", "grit")

    def __init__(self):
        super().__init__()
        self.State, self.catalog, self.display = Duel, DuelCatalog(), Display()
        self.display.pools = {"nerve": "Nerve", "grit": "Grit"}

    def enlist(self, entrant, sheet, settings):
        pools = {"nerve": Pool.full(2), "grit": Pool.full(settings.hp)}
        return Duellist(name=entrant.name, side=entrant.side, sheet=sheet, pools=pools)

    def awaited(self, state):
        standing = state.standing() if state.winner is None else []
        return [fighter.name for fighter in standing if fighter.name not in state.choices]

    def offers(self, state, fighter):
        if fighter.name in state.waiting:
            line = {"line": Choice("Line", options(["overarm", "underarm"]))}
            aim = {"targets": targets(state.enemies(fighter)), **line}
            yield Offer("fire", "Fire", fire, aim, attack=True, secret=True)
            yield Offer("duck", "Duck", lambda *_, **__: None, line, secret=True)

    def settle(self, play):
        state = play.state
        state.winner = self.winner(state)
        if state.winner is not None or self.awaited(state):
            return
        made = choices.reveal(play)
        for choice in made:
            if choice.do == "fire" and state[choice.by].standing:
                fire(play, state[choice.by], **choice.args, ducking={each.by: each.args for each in made})
        state.round, state.winner = state.round + 1, self.winner(state)

    def skip(self, play, fighter):
        choices.forgo(play, fighter)


SYSTEM = Showdown()
