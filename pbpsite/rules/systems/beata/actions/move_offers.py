"""What is offered as the turn's move, and whom it can be aimed at."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pbpsite.rules.inputs.fields import Choice, Field, Fields, Flag, Several, Text, options
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.beata.actions import attacks, environment, summons, support
from pbpsite.rules.systems.beata.combat import conditions, health, limits, mind, turn
from pbpsite.rules.systems.beata.sheets.hints import HINTS, terms
from pbpsite.rules.systems.beata.sheets.moves import GIFT_ATTACKS, HINDRANCES, MARTIAL_ATTACKS, MOVES, Move
from pbpsite.rules.systems.beata.sheets.sheet import OWN_FORM
from pbpsite.rules.systems.beata.state import Battle, Combatant

# Heading, anchor on the rules page, and moves.
HOSTILE = (
    ("Gift attacks", "gift-attacks", GIFT_ATTACKS),
    ("Martial attacks", "martial", MARTIAL_ATTACKS),
    ("Hinder", "control", HINDRANCES),
)
PLACES = {key: (group, rule) for group, rule, keys in HOSTILE for key in keys}
UNBOOSTED = "A boost does nothing for a summon's strike."


class Moves:
    """The moves of a fighter whose turn it is. What they all depend on is worked out once."""

    def __init__(self, state: Battle, fighter: Combatant) -> None:
        self.state, self.fighter = state, fighter
        self.blocked = limits.on_acting(state, fighter)
        self.foes = mind.foes(state, fighter)
        self.spared = mind.spared(state, fighter, self.foes)
        self.strikers = turn.strikers(state, fighter)

    @cached_property
    def friends(self) -> list[Combatant]:
        return mind.friends(self.state, self.fighter)

    def __iter__(self) -> Iterator[Offer]:
        yield from map(self.attack, PLACES)
        yield from self._support()
        for key, name in (("summon_big", "Guardian"), ("summon_small", "Minion")):
            full = summons.at_cap(self.state, self.fighter) if key == "summon_small" else ""
            fields = {"name": Text("Name", 40, default=name)}
            yield self._offer(MOVES[key], summons.summon, fields, "Summon", "summons", full)

    def attack(self, key: str) -> Offer:
        move, (group, rule) = MOVES[key], PLACES[key]
        barred = dict(self.spared)
        if move.stuns:
            barred |= {
                each.name: why for each in self.foes if (why := conditions.stun_proof(self.state, each))
            }
        aim = Aim(self.foes, barred, several=move.key == "multi")
        fields = {"targets": aim.field, **self._attack_options(move)}
        offer = self._offer(move, attacks.attack, fields, group, rule, aim.why_not)
        offer.attack, offer.suggested = move.damages, aim.suggested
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
            fields["with_summons"] = Flag(
                "All my summons strike my target first",
                help="Any that have not struck lose their strike when you move.",
            )
        if move.key != "ace" and any(foe.effect("evade") for foe in self.foes):
            fields["immune"] = Flag("Claim an immunity that sees through Evasion", advanced=True)
        return fields

    def _support(self) -> Iterator[Offer]:
        yield self._heal()
        for key in ("evade", "accuracy", "boost"):
            yield self._bolster(MOVES[key])
        yield self._environment()
        yield self._offer(MOVES["transform"], support.transform, {"form": self._form()}, "Support", "gifts")

    def _bolster(self, move: Move) -> Offer:
        helped = self._helped(move)
        barred = {each.name: UNBOOSTED for each in helped if each.owner and move.key != "evade"}
        fields = {"targets": targets(helped, barred=barred, default=self.fighter)}
        return self._offer(move, support.bolster, fields, "Support", "support")

    def _environment(self) -> Offer:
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
        return self._offer(MOVES["environment"], environment.change, place, "Support", "environment")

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

    def _offer(
        self, move: Move, run: Callable[..., None], fields: Fields, group: str, rule: str, why_not: str = ""
    ) -> Offer:
        # An attack's odds give its damage, but there are none against a hidden fighter.
        has_odds = move.damages and not any(each.hidden for each in self.foes)
        return Offer(
            move.key,
            move.name,
            partial(run, move),
            fields,
            why_not=limits.on_move(self.state, self.fighter, move) or self.blocked or why_not,
            group=group,
            cost=terms(move, self.fighter.level(move.rank), self.state.settings, gist=not has_odds),
            hint=HINTS[move.key],
            rule=rule,
        )


@dataclass(frozen=True)
class Aim:
    foes: list[Combatant]
    barred: dict[str, str]  # who cannot be chosen, with the reason
    several: bool = False

    @property
    def reachable(self) -> list[Combatant]:
        return [each for each in self.foes if each.name not in self.barred]

    @property
    def field(self) -> Several:
        only = self.reachable[0] if len(self.reachable) == 1 else None
        field = targets(self.foes, None if self.several else 1, barred=self.barred, default=only)
        return replace(field, ordered=False)

    @property
    def suggested(self) -> dict[str, list[str]]:
        """Everyone for a Multi Attack. Otherwise the one opponent of a duel, whatever they have summoned."""
        likely = [each.name for each in self.reachable if self.several or not each.owner]
        return {"targets": likely} if self.several or len(likely) == 1 else {}

    @property
    def why_not(self) -> str:
        return "" if self.reachable else next(iter(self.barred.values()), "There is nobody left to attack.")
