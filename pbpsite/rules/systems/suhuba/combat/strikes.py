"""The attack roll that weapons, charges, counters, spells and specials share."""

from dataclasses import dataclass, field
from fractions import Fraction

from pbpsite.rules.abilities import Boost
from pbpsite.rules.catalog.use import Use
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.suhuba.combat.hits import EARNED
from pbpsite.rules.systems.suhuba.sheets.sheet import BASE_DEFENSE
from pbpsite.rules.systems.suhuba.state import BRACED, GUARD, POWER, Fighter, Game, Hit
from pbpsite.rules.systems.suhuba.stats import bonus, shared_out
from pbpsite.rules.working import NO_WORKING, Working, noted, steps

CRITICAL_FACE, FUMBLE_FACE = 20, 1
CRITICAL, FUMBLE = Fraction(3, 2), Fraction(1, 4)
POWER_UP = 3
DIVISORS = {"attack": 2, "charge": 4, "counter": 4, "retaliation": 5}
SMALLEST = Fraction(1, 100)  # halving along a chain of targets stops here


@dataclass(slots=True)
class Strike:
    play: Game
    attacker: Fighter
    name: str
    stat: str = "attack"  # or "magic"
    kind: str = "attack"  # one of `DIVISORS`
    strength: Fraction = Fraction(1)  # Flare's is less
    use: Use[Fighter] | None = None
    boost: Boost = field(default_factory=Boost)
    power: int = 0  # from Power Up

    def roll(self, targets: list[Fighter]) -> list[Hit]:
        """One hit die and one damage die serve every target. Returns the hits, which are now pending."""
        play, attacker = self.play, self.attacker
        self._commit()
        aim, guards = self._aim(), [_guard(play, target) for target in targets]
        follow_up_from = self._follow_up_from()

        def reaches(face: int) -> tuple[bool, ...]:
            total = face + aim.value
            return tuple(face == CRITICAL_FACE or total >= BASE_DEFENSE + guard.value for guard in guards)

        face = play.roll(
            20, lambda f: (f == FUMBLE_FACE, f == CRITICAL_FACE, f >= follow_up_from, reaches(f))
        )
        lands = any(reaches(face)) or self.boost.sure_hit or face >= follow_up_from
        formula = self._formula(play.roll(20, lambda f: lands and f), "rolls")
        damage, verb = self._multiplied(formula, face)
        hits = []
        for place, (target, guard, earned) in enumerate(zip(targets, guards, reaches(face), strict=True)):
            working = noted(
                f"To hit {aim.on(face).text} against {guard.on(BASE_DEFENSE).text}", attacker, target
            )
            if earned or self.boost.sure_hit:
                hits.append(self._send(target, damage, verb, working, place, earned=earned))
            else:
                play.say(f"{attacker.name}'s {self.name} misses {target.name}.", working, "miss")
        if face >= follow_up_from:
            self._follow_up(targets[0], formula, face)
        if face == FUMBLE_FACE:
            self._fumble(formula)
        return hits

    def land_unrolled(self, target: Fighter, face: int) -> None:
        """A retaliation reuses the dodge die, so it neither misses nor is critical."""
        self._commit()
        self._send(target, self._formula(face), "hits")

    def land_fixed(self, target: Fighter, damage: Working) -> None:
        """A special's damage with no attack roll behind it, which no bonus changes."""
        self._pend(target, damage.saying(f"Damage {damage.text or show(damage.value)}"), "hits")

    def _commit(self) -> None:
        self.play.state.now.struck = True
        if power := self.attacker.effect(POWER):
            self.attacker.effects.remove(power)
            self.power = POWER_UP

    def _aim(self) -> Working:
        own = bonus(self.play.stat, self.attacker, self.stat, "hit", "rolls")
        return own.plus(self.boost.roll_bonus, self.name).plus(self.power, "Power Up")

    def _follow_up_from(self) -> int:
        """The lowest hit die that earns a follow-up, which only a full weapon attack can have."""
        faces = self.play.stat(self.attacker, "follow_up") if self.kind == self.stat == "attack" else 0
        return CRITICAL_FACE + 1 - faces

    def _multiplied(self, formula: Working, face: int) -> tuple[Working, str]:
        damage = formula.times(self.boost.multiplier, f"× {show(self.boost.multiplier)} {self.name}")
        if self.play.stat(self.attacker, "critical") > 0 or face == CRITICAL_FACE:
            return damage.times(CRITICAL, f"× {show(CRITICAL)} critical"), "critically hits"
        return damage, "hits"

    def _follow_up(self, target: Fighter, formula: Working, face: int) -> None:
        halved = formula.times(Fraction(1, 2), "halved")
        Strike(self.play, self.attacker, "follow-up")._pend(target, halved, "hits", noted(f"Natural {face}"))

    def _fumble(self, formula: Working) -> None:
        own, working = formula.times(FUMBLE, "a quarter"), noted(f"Natural {FUMBLE_FACE}")
        self.play.system.hurt(self.play, self.attacker, own.value, "a fumble", steps(working, own))

    def _formula(self, face: int, *more_stats: str) -> Working:
        added, divisor = bonus(self.play.stat, self.attacker, self.stat, *more_stats), DIVISORS[self.kind]
        shared = shared_out(added, face, divisor)
        damage = shared.saying(f"Damage {shared.text}").equals()
        return damage.times(self.strength, f"× {show(self.strength)} {self.name}")

    def _send(
        self,
        target: Fighter,
        damage: Working,
        verb: str,
        working: Working = NO_WORKING,
        place: int = 0,
        *,
        earned: bool = True,
    ) -> Hit:
        """Add the flat bonuses, then halve once for each earlier target."""
        if self.use:
            extra = self.use.added_damage(target, *([EARNED] if earned else []))
            damage = _adding(damage, extra.saying("", 0).plus(extra.value, self.name))
        extra_stat = "magic_damage" if self.stat == "magic" else "physical_damage"
        flat = bonus(self.play.stat, self.attacker, "damage", extra_stat).plus(self.power, "Power Up")
        damage = _adding(damage, flat)
        share = Fraction(1, 2**place)
        fades = place and damage.value * share < SMALLEST
        damage = damage.times(0 if fades else share, f"/ {2**place} as target {place + 1}")
        hit = self._pend(target, damage, verb, working)
        hit.earned, hit.riders = earned, self.use.riders(target) if self.use else []
        return hit

    def _pend(self, target: Fighter, damage: Working, verb: str, working: Working = NO_WORKING) -> Hit:
        play, attacker = self.play, self.attacker
        if target.effect(BRACED):
            damage = damage.times(Fraction(1, 2), "halved by Full Defense")
        sure = damage.value * Fraction(max(0, play.stat(attacker, "sure_damage")), 100)
        hit = Hit(
            source=attacker.name, target=target.name, name=self.name, damage=Fraction(damage.value), sure=sure
        )
        text = f"{attacker.name}'s {self.name} {verb} {target.name} for {amount(hit)}."
        play.say(text, steps(working, damage), "hit")
        return play.state.add_hit(hit)


def _adding(damage: Working, terms: Working) -> Working:
    return (damage.then(",") + terms).equals(max(0, damage.value + terms.value)) if terms.text else damage


def amount(hit: Hit) -> str:
    return show(hit.damage) + (f" plus {show(hit.sure)} undodgeable" if hit.sure else "")


def _guard(play: Game, target: Fighter) -> Working:
    guard = bonus(play.stat, target, "defense")
    return guard.plus(max(0, guard.value), "Full Defense") if target.effect(GUARD) else guard
