"""The interpreter: an ordinary system, made from a rule set."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from pbpsite.dice.formulas.running import Run
from pbpsite.rules.battle import choices
from pbpsite.rules.battle.state import DRAW, Effect, Pool
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.descriptions.demo import Demo, DemoBattle
from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.inputs.declared import fields_of, read
from pbpsite.rules.inputs.fields import Choice, Field, Flag
from pbpsite.rules.joining import entrants
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.rulesets.catalog import Catalog
from pbpsite.rules.rulesets.compiling.context import Context
from pbpsite.rules.rulesets.compiling.program import Program
from pbpsite.rules.rulesets.compiling.sheet_fields import sheet_struct, struct_of
from pbpsite.rules.rulesets.display import RuleSetDisplay
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.format.characters import SampleFighter
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rules.rulesets.guide import GuideWriter
from pbpsite.rules.rulesets.playing.actions import Actions, give_up
from pbpsite.rules.rulesets.playing.flow import NOBODY_CAN_ACT, Flow
from pbpsite.rules.rulesets.playing.open_table import OpenTable
from pbpsite.rules.rulesets.playing.state import Ask, Battle, Combatant, Game, Settings
from pbpsite.rules.rulesets.playing.steps import Doing
from pbpsite.rules.rulesets.sheets import Sheets
from pbpsite.rules.system import System
from pbpsite.rules.tactics.plans import best_answer
from pbpsite.rules.tactics.rehearsal import Rehearsal

ASK_ME, BEST = "ask-me", "best-odds"  # no answer's key has a hyphen
ACCEPTS = "accepts__changes"  # nor has a question's two underscores together


class RuleSetSystem(System[Battle, Combatant]):
    """Raises `Invalid` with every fault of the rule set, which must not be changed afterwards."""

    sheets: Sheets
    weighs_answers = True

    def __init__(self, ruleset: RuleSet, key: str) -> None:
        self.ruleset, self.digest = ruleset, files.digest(ruleset)
        self.program = Program(ruleset)
        self.actions, self.table = Actions(self.program), OpenTable(self.program)
        self.flow, self.reader = Flow(self.actions), GuideWriter(self.program)
        self.key, self.name, self.blurb, self.out_at_zero = key, ruleset.name, ruleset.blurb, ruleset.out
        self.vitals = [pool.key for pool in ruleset.pools if pool.takes_damage]
        self.needed = [pool.key for pool in ruleset.pools if pool.puts_out]
        self.assumed_defence = " and ".join(
            dict.fromkeys(each.answers[0].label for each in ruleset.questions)
        )
        self.has_tactics = bool(self.program.attacks) or not ruleset.open_table
        self.State, self.Settings = Battle, Settings
        self.Sheet, self.Orders = sheet_struct(ruleset), _orders(ruleset)
        self.sheets, self.display = Sheets(self.program), RuleSetDisplay(self.actions, self.table)
        self.catalog = Catalog(self, self.sheets, self.actions)

    def guide(self, settings: Settings) -> Guide:
        return self.reader.guide()

    def demo(self) -> Demo:
        """Samples that the rules have outgrown are left out, and new sheets make up the numbers."""
        fresh = {key: each.suggested for key, each in fields_of(self.Sheet).items() if each.suggested}
        fighters = [sample for sample in self.ruleset.samples if self._is_legal(sample)]
        fighters += [SampleFighter(name=name, sheet=fresh) for name in ("Rowan", "Sage")[len(fighters) :]]
        players, npcs = [each for each in fighters if not each.npc], [each for each in fighters if each.npc]
        line_ups = [("Against the odds", players, npcs)] if players and npcs else []
        if len(players) > 1 and not (line_ups and self.ruleset.order.idle_npcs):
            line_ups.insert(0, (f"{players[0].name} and {players[1].name}", players[:1], players[1:2]))
        elif line_ups:
            line_ups.insert(0, (f"{players[0].name} alone", players[:1], npcs[:1]))
        battles = [
            DemoBattle(title, [*_entrants(one, "A"), *_entrants(other, "B")])
            for title, one, other in line_ups or [("A trial fight", fighters[:1], fighters[1:])]
        ]
        return Demo(
            self.name, self.blurb, battles, {each.name: each.about for each in fighters if each.about}
        )

    def _is_legal(self, sample: SampleFighter) -> bool:
        try:
            entrants.read_sheet(self, sample.sheet, npc=sample.npc)
        except Invalid:
            return False
        return True

    def enlist(self, entrant: Entrant, sheet: Struct, settings: Settings) -> Combatant:
        fighter, names = self.sheets.fighter(sheet, entrant.name, entrant.side), self.program.names
        run, rules = Run(Context(fighter)), self.ruleset.pools
        fighter.pools = {
            each.key: Pool(Fraction(names.now(each, run)), Fraction(names.most(each, run))) for each in rules
        }
        fighter.began = {each.key: int(fighter.pools[each.key].now) for each in rules if each.lasts}
        if empty := self._emptied(fighter):
            raise Refusal(f"{entrant.name} has no {self.display.pools[empty]} left, and cannot fight.")
        return fighter

    def begin(self, play: Game) -> None:
        if not any(map(self.flow.acts, play.state.fighters)):
            raise Refusal("NPCs never act under these rules, so a battle needs a player's character.")
        self.flow.begin(play)

    def admit(self, play: Game, fighter: Combatant) -> None:
        self.flow.admit(play, fighter)

    def carries_pool(self, key: str) -> bool:
        """One that lasts between battles is on the sheet already, where no rest refills it."""
        rule = self.program.pools.get(key)
        return rule is not None and not (rule.lasts or rule.resets)

    def carries_effect(self, effect: Effect) -> bool:
        if condition := self.program.conditions.get(effect.kind):
            return condition.lasts in ("removed", "turns")
        return not effect.kind and (self.ruleset.open_table or super().carries_effect(effect))

    def offers(self, state: Battle, fighter: Combatant) -> Iterator[Offer]:
        if fighter.name not in state.waiting:
            return
        if asks := state.hits_on(fighter):
            ask = asks[0]
            yield from self.table.answers(ask) if ask.changes else self.actions.answers(state, fighter, ask)
            return
        if self.ruleset.open_table:
            yield self.table.offer(state)
        yield from self.actions.offers(state, fighter)

    def offers_for(self, state: Battle, fighter: Combatant, key: str) -> Iterable[Offer]:
        action = self.program.actions.get(key)
        if action and fighter.name in state.waiting and not state.hits_on(fighter):
            return [self.actions.offer(state, fighter, action)]
        return self.offers(state, fighter)

    def powers(self, state: Battle) -> Iterator[Offer]:
        if state.needs_gm == NOBODY_CAN_ACT:
            yield Offer("draw", "End in a draw", _draw, urgent=True)
        yield from self.table.powers(state)
        conditions = {key: condition.label for key, condition in self.program.conditions.items()}
        for fighter in state.standing() if conditions and not state.over else ():
            fields = {"condition": Choice("Condition", conditions)}
            yield Offer(
                "condition", "Add a condition", self._add_condition, fields, fixed={"fighter": fighter.name}
            )

    def _add_condition(self, play: Game, fighter: str, condition: str) -> None:
        bearer = play.state[fighter]
        Doing(self.program, play, bearer).give(bearer, self.program.conditions[condition])

    def settle(self, play: Game) -> None:
        self.flow.settle(play)

    def awaited(self, state: Battle) -> list[str]:
        return self.flow.awaited(state)

    def _emptied(self, fighter: Combatant) -> str:
        """A pool whose maximum is 0, such as a golem's sanity, does not count."""
        return next((key for key in self.needed if (pool := fighter.pools[key]).most and not pool.now), "")

    def review(self, play: Game, fighter: Combatant) -> None:
        if fighter.gone or fighter.standing == (not self._emptied(fighter)):
            return
        if fighter.standing:
            self.put_out(play, fighter, self.out_at_zero)
        else:
            fighter.out = ""
            play.say(f"{fighter.name} is back in the fight.", tone="good")

    def put_out(self, play: Game, fighter: Combatant, why: str, *, gone: bool = False) -> None:
        fighter.effects = [effect for effect in fighter.effects if effect.passive]
        super().put_out(play, fighter, why, gone=gone)

    def skip(self, play: Game, fighter: Combatant) -> None:
        if asks := play.state.hits_on(fighter):
            self._by_default(play, asks)
        elif self.actions.secret:
            choices.forgo(play, fighter)
        else:
            give_up(play, fighter)

    def _by_default(self, play: Game, asks: Sequence[Ask]) -> None:
        for ask in asks:
            if ask not in play.state.pending:
                continue
            if ask.changes:
                self.table.decide(ask.id, False, play, play.state[ask.target])
            else:
                self.actions.answer(ask.id, None, play, play.state[ask.target])

    def may_move(self, state: Battle, fighter: Combatant) -> bool:
        """With no turn order a person may act again in a round, but nothing does so for them."""
        return not (state.hits_on(fighter) or fighter.done)

    def usual_orders(self, settings: Settings) -> Struct:
        return read(self.Orders, {key: True if key == ACCEPTS else BEST for key in fields_of(self.Orders)})

    def standing_answer(self, state: Battle, fighter: Combatant, orders: Any) -> Command | None:
        if not (asks := state.hits_on(fighter)):
            return None
        if asks[0].changes:
            return self._acceptance(state, fighter) if getattr(orders, ACCEPTS) else None
        wanted = getattr(orders, asks[0].question)
        offers = self.actions.answers(state, fighter, asks[0])
        legal = [each for each in offers if wanted in (each.key, BEST) and not each.why_not]
        return Command(fighter.name, best_answer(self, state, fighter, legal).key) if legal else None

    def _acceptance(self, state: Battle, fighter: Combatant) -> Command | None:
        command = Command(fighter.name, "accept")
        after = next(Rehearsal(self, state).samples(command)).state
        return command if after[fighter.name].standing else None

    def foresee(self, play: Game, hits: Sequence[Ask]) -> None:
        first = min((hit.id for hit in hits), default=0)
        while hits := [ask for ask in play.state.pending if ask.id >= first]:
            self._by_default(play, hits)


def _orders(ruleset: RuleSet) -> type[Struct]:
    fields: dict[str, Field] = {
        question.key: Choice(
            question.label,
            {ASK_ME: "Ask me", BEST: "Whatever has the best odds"}
            | {each.key: each.label for each in question.answers},
            default=ASK_ME,
        )
        for question in ruleset.questions
    }
    if ruleset.open_table:
        fields[ACCEPTS] = Flag("Accept changes to me, unless they would put me out", default=False)
    return struct_of("Orders", fields)


def _entrants(samples: Sequence[SampleFighter], side: str) -> list[Entrant]:
    return [Entrant(name=each.name, side=side, sheet=each.sheet, npc=each.npc) for each in samples]


def _draw(play: Game) -> None:
    play.state.winner, play.state.called = DRAW, True
    play.say("The battle is brought to an end.")
