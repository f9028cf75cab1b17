"""A turn's attacks. They gather until the critical die is rolled, and then all land together."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle.state import Rider
from pbpsite.rules.catalog import riders
from pbpsite.rules.numbers import Exact, plus
from pbpsite.rules.systems.shin.combat import damage, path, statuses
from pbpsite.rules.systems.shin.combat.damage import Reader, Strike
from pbpsite.rules.systems.shin.sheets.moves import Move, Spell
from pbpsite.rules.systems.shin.sheets.sheet import is_critical
from pbpsite.rules.systems.shin.state import FOCUS, Battle, Combatant, Game
from pbpsite.rules.working import Working, noted


class Volley:
    def __init__(self, state: Battle, user: Combatant, spot: int, stat: Reader) -> None:
        self.state, self.user, self.spot, self.stat = state, user, spot, stat
        self.strikes: dict[str, list[Strike]] = defaultdict(list)  # by target, in the order first struck
        self.statuses: list[tuple[str, str]] = []  # target, status
        self.riders: list[Rider] = []

    def add(self, technique: Move | Spell, targets: Iterable[Combatant]) -> None:
        for target in targets if technique.multiplier else ():
            if isinstance(technique, Spell):
                self._strike(technique.name, target, technique.multiplier, falloff=self._falloff(target))
            else:
                self._strike(technique.name, target, technique.multiplier, hits=technique.hits)

    def add_entry(self, ability: Ability, target: Combatant, multiplier: Fraction, added: Exact = 0) -> None:
        falloff = Fraction(1) if ability.any_range else self._falloff(target)
        magic = ability.attack == "spell"
        self._strike(ability.name, target, multiplier, added=added, falloff=falloff if magic else None)

    def _falloff(self, target: Combatant) -> Fraction:
        return path.spell_power(path.distance(self.state, self.spot, target))

    def _strike(
        self,
        name: str,
        target: Combatant,
        multiplier: Fraction,
        *,
        hits: int = 1,
        added: Exact = 0,
        falloff: Fraction | None = None,
    ) -> None:
        power, guard = ("atk", "def") if falloff is None else ("int", "res")
        self.strikes[target.name].append(
            Strike(
                name, self.stat(self.user, power), multiplier, self.stat(target, guard), hits, added, falloff
            )
        )

    def roll_status(self, play: Game, technique: Move | Spell, targets: Iterable[Combatant]) -> None:
        for target in targets if technique.status else ():
            if statuses.takes_hold(
                play, self.user, target, technique.name, technique.status, technique.chance
            ):
                self.statuses.append((target.name, technique.status))

    def damage_to(self, target: Combatant, *, critical: bool) -> Working:
        strikes, bonus = self.strikes[target.name], self.stat(self.user, "damage")
        return damage.total(strikes, target, self.state.settings, critical=critical, bonus=bonus).of(
            self.user
        )

    def land(self, play: Game) -> None:
        critical = self._critical(play)
        for target in (self.state[name] for name in self.strikes):
            working = self.damage_to(target, critical=critical)
            play.landed(self.user.name, target.name, working.value)
            if target.standing:
                play.system.hurt(play, target, working.value, self.user.name, working)
        for name, status in dict.fromkeys(self.statuses):
            statuses.inflict(play, self.state[name], status, self.user.name)
        riders.land(play, self.riders)

    def _critical(self, play: Game) -> bool:
        name, dex = self.user.name, play.stat(self.user, "dex")
        if self.user.effect(FOCUS):
            play.say(f"{name} is focused: a critical, with no roll.", tone="good")
            return True
        if dex < 1:
            return False
        bonus = play.stat(self.user, "critical")
        face = play.roll(dex, outcome_of=lambda face: is_critical(face + bonus))
        critical = is_critical(face + bonus)
        working = f"d{dex}: {face}{plus(bonus)}, {'a' if critical else 'not a'} multiple of 3 or 7"
        play.say(
            f"{name} rolls {'a' if critical else 'no'} critical.",
            noted(working, self.user),
            "good" if critical else "",
        )
        return critical
