"""What is offered as the turn's move, and the summons' strikes before it."""

from collections.abc import Callable, Iterator
from functools import partial

from pbpsite.rules.fields import Choice, Field, Fields, Flag, Several, Text, options
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.beata import (
    attacks,
    charts,
    conditions,
    environment,
    health,
    limits,
    mind,
    moves,
    summons,
    support,
    turn,
)
from pbpsite.rules.systems.beata.hints import HINTS
from pbpsite.rules.systems.beata.moves import MOVES, Move
from pbpsite.rules.systems.beata.sheet import OWN_FORM
from pbpsite.rules.systems.beata.state import Battle, Combatant

# Heading, anchor on the rules page, and moves.
HOSTILE = (
    ("Gift attacks", "gift-attacks", ("standard", "power", "multi", "ace", "drain")),
    ("Martial attacks", "martial", ("slash", "lunge", "bash", "ranged", "physical", "cheap")),
    ("Hinder", "control", ("status", "immobilize", "weaken", "dazzle", "mind")),
)
UNITS = {
    "heal": "restored",
    "status": "a turn",
    "multi": "to each",
    "summon_big": "a strike",
    "summon_small": "a strike",
}
RESTING = "A summon strikes once a turn, from the turn after it arrives."


class Moves:
    """The moves of a fighter whose turn it is. What they all depend on is worked out once."""

    def __init__(self, state: Battle, fighter: Combatant) -> None:
        self.state, self.fighter = state, fighter
        self.blocked = limits.on_acting(state, fighter)
        self.foes, self.friends = mind.foes(state, fighter), mind.friends(state, fighter)
        self.spared = mind.spared(state, fighter, self.foes)
        self.strikers = turn.strikers(state, fighter)

    def __iter__(self) -> Iterator[Offer]:
        if self.state.summons(self.fighter):
            yield self._strike()
        for group, rule, keys in HOSTILE:
            for key in keys:
                yield self._attack(MOVES[key], group, rule)
        yield from self._support()
        for key, name in (("summon_big", "Guardian"), ("summon_small", "Minion")):
            full = summons.at_cap(self.state, self.fighter) if key == "summon_small" else ""
            fields = {"name": Text("Name", 40, default=name)}
            yield self._offer(MOVES[key], summons.summon, fields, "Summon", "summons", full)

    def _attack(self, move: Move, group: str, rule: str) -> Offer:
        barred = dict(self.spared)
        if move.stuns:
            barred |= {
                each.name: why for each in self.foes if (why := conditions.stun_proof(self.state, each))
            }
        aim = _aim(self.foes, barred, most=None if move.key == "multi" else 1)
        fields = {"targets": aim, **self._attack_options(move)}
        offer = self._offer(move, attacks.attack, fields, group, rule, _nobody(aim))
        offer.attack = move.damages
        return offer

    def _attack_options(self, move: Move) -> Fields:
        fields: dict[str, Field] = {}
        if move.key == "mind":
            fields["mode"] = Choice("Effect", mind.MODES, default=mind.ALLY)
        if move.key == "weaken":
            fields["curable"] = Flag("Healing can end it", default=True)
        if move.key == "drain":
            helped = options([each.name for each in self._helped(move)])
            fields["heals"] = Choice("Heals", helped, default=self.fighter.name)
        if self.strikers:
            fields["with_summons"] = Flag("All my summons strike my target first")
        if move.key != "ace" and any(foe.effect("evade") for foe in self.foes):
            fields["immune"] = Flag("Claim an immunity that sees through Evasion", advanced=True)
        return fields

    def _support(self) -> Iterator[Offer]:
        yield self._heal()
        for move in (MOVES["evade"], MOVES["accuracy"], MOVES["boost"]):
            fields = {"targets": targets(self._helped(move), default=self.fighter)}
            yield self._offer(move, support.bolster, fields, "Support", "support")
        everyone = options([each.name for each in self.state.standing() if not each.owner])
        place = {
            "name": Text("It becomes", 40, optional=True, help="Such as Thunderstorm."),
            "targets": Several(
                "Who gains",
                everyone,
                default=[self.fighter.name],
                help="You, and any friend or foe whose gift it suits.",
            ),
        }
        yield self._offer(MOVES["environment"], environment.change, place, "Support", "environment")
        yield self._offer(MOVES["transform"], support.transform, {"form": self._form()}, "Support", "gifts")

    def _heal(self) -> Offer:
        fields: Fields = {
            "targets": targets(self.friends, default=self.fighter),
            "pool": Choice("Restore", health.POOLS, default="hp"),
        }
        offer = self._offer(MOVES["heal"], support.heal, fields, "Support", "support")
        if self.fighter.hp == self.fighter.pools["hp"].most:
            offer.suggested = {"pool": "sp"}
        return offer

    def _helped(self, move: Move) -> list[Combatant]:
        return [self.fighter] if move.key in self.fighter.sheet.self_only else self.friends

    def _form(self) -> Field:
        if not self.fighter.sheet.forms:
            return Text("Into", 40, optional=True)
        forms = [*(form.name for form in self.fighter.sheet.forms), OWN_FORM]
        others = [name for name in forms if name != (self.fighter.form or OWN_FORM)]
        return Choice("Into", options(others), default=others[0])

    def _strike(self) -> Offer:
        ready = options([each.name for each in self.strikers])
        aim = _aim(self.foes, self.spared)
        which = Several("Only these summons", ready, advanced=True, help="By default, all that are ready.")
        why_not = limits.fatal(self.state, self.fighter) or _nobody(aim)
        return _strike(
            "Summons strike",
            summons.strike,
            {"targets": aim, "summons": which},
            why_not if ready else RESTING,
        )

    def _offer(
        self, move: Move, run: Callable[..., None], fields: Fields, group: str, rule: str, why_not: str = ""
    ) -> Offer:
        return Offer(
            move.key,
            move.name,
            partial(run, move),
            fields,
            why_not=limits.on_move(self.state, self.fighter, move) or self.blocked or why_not,
            group=group,
            cost=_terms(self.fighter, move),
            hint=HINTS[move.key],
            rule=rule,
        )


def of_summon(state: Battle, creature: Combatant) -> Iterator[Offer]:
    owner = state.master(creature)
    if state.has_turn(owner) and creature.may_strike and not creature.loses("turn"):
        aim = _aim(mind.foes(state, creature), {})
        if aim.options and not limits.fatal(state, owner):
            yield _strike("Strike", summons.strike_alone, {"targets": aim}, "")


def _strike(label: str, run: Callable[..., None], fields: Fields, why_not: str) -> Offer:
    hint = "Once a turn, before your move. Anything incoming on you lands first."
    return Offer(
        "strike",
        label,
        run,
        fields,
        why_not=why_not,
        group="Before your move",
        cost="free",
        hint=hint,
        rule="summons",
        attack=True,
    )


def _aim(foes: list[Combatant], barred: dict[str, str], most: int | None = 1) -> Several:
    open_to_attack = [each for each in foes if each.name not in barred]
    return targets(foes, most, barred=barred, default=open_to_attack[0] if len(open_to_attack) == 1 else None)


def _nobody(aim: Several) -> str:
    return "" if aim.options else next(iter(aim.barred.values()), "There is nobody left to attack.")


def _terms(fighter: Combatant, move: Move) -> str:
    """The chart's number, the recoil and the limit, as in "100 damage, 20 recoil, once a fight"."""
    amount, recoil = (
        charts.amount(move.key, fighter.level(move.rank)),
        moves.recoil(move, fighter.level("gift")),
    )
    unit = UNITS.get(move.key, "damage")
    terms = [f"{amount} {unit}" if amount else "", f"{recoil} recoil" if recoil else "", moves.limit(move)]
    return ", ".join(filter(None, terms))
