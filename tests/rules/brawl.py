"""Tavern Brawl: the smallest whole rule system, and the example in docs/adding-a-system.md.

Roll a d6 and add Brawn. On 4 or more the punch lands for that much damage.
"""

from typing import Annotated

from msgspec import Struct

from pbpsite.rules.battle import effects, turns
from pbpsite.rules.battle.state import FighterWithHp, Hit, Pool, State
from pbpsite.rules.catalog import riders
from pbpsite.rules.catalog.rules import CatalogRules
from pbpsite.rules.commands import Entrant
from pbpsite.rules.descriptions.demo import Demo, DemoBattle
from pbpsite.rules.descriptions.display import Display
from pbpsite.rules.descriptions.guide import Guide, Section, invented
from pbpsite.rules.inputs.fields import Number
from pbpsite.rules.inputs.sheets import SheetRules
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.system import System
from pbpsite.rules.working import Working


class Sheet(Struct):
    brawn: Annotated[int, Number("Brawn", 0, 3)] = 0


class Settings(Struct):
    hp: Annotated[int, Number("Starting HP", 1, 99)] = 12


class Brawler(FighterWithHp, kw_only=True):
    sheet: Sheet


class Brawl(State[Brawler, Hit], kw_only=True):
    settings: Settings


def swing(play, me, target, use=None):
    boost = use.boost() if use else None
    face, brawn = play.roll(6), play.stat(me, "brawn")
    working = Working().plus(brawn, "Brawn").plus(boost.roll_bonus if boost else 0).of(me).on(face)
    total = working.value
    if total < 4 and not (boost and boost.sure_hit):
        play.say(f"{me.name} misses {target.name}.", working, "miss")
        return
    play.say(f"{me.name} hits {target.name}.", working)
    damage = max(0, int(total * boost.multiplier + use.added_damage(target).value) if use else total)
    play.landed(me.name, target.name, damage)
    play.system.hurt(play, target, damage, f"{me.name}'s punch")
    riders.land(play, use.riders(target) if use else [])


def punch(play, me, targets):
    swing(play, me, play.state[targets[0]])
    turns.end_turn(play)


class BrawlCatalog(CatalogRules):
    kinds = {"trick": "Trick"}
    actions = {"turn": "the turn"}
    attacks = {"punch": "a punch"}
    stats = {"brawn": "Brawn"}
    sheet_numbers = {"brawn": "Brawn"}

    def examples(self):
        return [
            {"name": "Bar stool", "attack": "punch", "uses": 1, "damage": [{"amount": "1d4"}]},
            {"name": "Ale", "targets": "self", "consumed": True, "healing": [{"amount": "3"}]},
            {"name": "Insult", "text": "The crowd decides.", "dice": "1d6"},
        ]

    def attack(self, play, use):
        for target in use.targets:
            swing(play, use.user, target, use)

    def conclude(self, play, use):
        turns.end_turn(play)


class TavernBrawl(System):
    key = "brawl"
    name = "Tavern Brawl"
    blurb = "One die, one stat, last one standing."

    def __init__(self):
        self.State, self.Sheet, self.Settings = Brawl, Sheet, Settings
        self.sheets, self.catalog, self.display = SheetRules(), BrawlCatalog(), Display()

    def guide(self, settings):
        punching = [
            "A d6 plus Brawn lands on 4 or more.",
            invented("Joining order is turn order."),
        ]
        return Guide("Made up for the tests.", [Section("punching", "Punching", punching)])

    def demo(self):
        pair = [Entrant(name="Gus", side="A", sheet={"brawn": 2}), Entrant(name="Peg", side="B")]
        return Demo("The Leaky Tankard", "Mind the furniture.", [DemoBattle("Last orders", pair)])

    def enlist(self, entrant, sheet, settings):
        pools, base = {"hp": Pool.full(settings.hp)}, {"brawn": sheet.brawn}
        return Brawler(name=entrant.name, side=entrant.side, sheet=sheet, pools=pools, base=base)

    def offers(self, state, fighter):
        if fighter.name in state.waiting:
            aim = {"targets": targets(state.enemies(fighter))}
            yield Offer("punch", "Punch", punch, aim, attack=True, rule="punching")
            yield Offer("pass", "Pass", self.skip, default=True)

    def turn_starts(self, play, fighter):
        if turns.announce_loss(play, fighter):
            turns.end_turn(play)

    def turn_ends(self, play, fighter):
        effects.tick(play, fighter)

    def settle(self, play):
        turns.move_on(play)

    def skip(self, play, fighter):
        play.say(f"{fighter.name} does nothing.")
        turns.end_turn(play)


SYSTEM = TavernBrawl()
