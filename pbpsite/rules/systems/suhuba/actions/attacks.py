"""Attack, Charge, Counter and Retaliate."""

from collections.abc import Iterator

from pbpsite.rules.battle import sides
from pbpsite.rules.inputs.fields import Choice, Field
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.suhuba.actions import casting, turn
from pbpsite.rules.systems.suhuba.actions.turn import COSTS, FULL, HALF, costing
from pbpsite.rules.systems.suhuba.combat import reach
from pbpsite.rules.systems.suhuba.combat.reach import aim, bars, nobody
from pbpsite.rules.systems.suhuba.combat.strikes import DIVISORS, Strike
from pbpsite.rules.systems.suhuba.sheets.spells import SPELLS
from pbpsite.rules.systems.suhuba.state import Battle, Fighter, Game
from pbpsite.rules.working import noted

GROUP = "Attack"
CHARGE_NEEDS = 11


def offers(state: Battle, fighter: Fighter) -> Iterator[Offer]:
    for offer in (_attack_offer, _charge_offer, _retaliate_offer, _counter_offer):
        yield offer(state, fighter)


def throw_if_far(play: Game, fighter: Fighter, target: Fighter) -> None:
    if not fighter.thrown and reach.throws(play.state, fighter, target):
        fighter.thrown = True
        play.say(f"{fighter.name} throws the {fighter.sheet.weapon}.")


def _attack_offer(state: Battle, fighter: Fighter) -> Offer:
    enemies, hint = state.enemies(fighter), "One d20 to hit and one for damage."
    in_reach = aim(enemies, bars(enemies, lambda enemy: reach.by_weapon(state, fighter, enemy)))
    if far := [enemy.name for enemy in enemies if reach.throws(state, fighter, enemy)]:
        hint += f" Against {sides.some_of(far)} you throw your {fighter.sheet.weapon}, and must fetch it."
    return Offer(
        "attack",
        "Attack",
        costing(FULL, _attack),
        {"targets": in_reach},
        why_not=turn.why_not_attack(state, fighter, FULL) or nobody(in_reach),
        group=GROUP,
        cost=COSTS[FULL],
        hint=hint,
        rule="attacking",
        attack=True,
    )


def _charge_offer(state: Battle, fighter: Fighter) -> Offer:
    enemies = state.enemies(fighter)
    near = [enemy for enemy in enemies if reach.close(fighter, enemy) and not fighter.thrown]
    distant = aim(enemies, {enemy.name: f"{enemy.name} is already in range." for enemy in near})
    why_not = turn.why_not_attack(state, fighter, FULL) or nobody(distant)
    words = f"get your {fighter.sheet.weapon} back and body slam" if fighter.thrown else "close in and strike"
    return Offer(
        "charge",
        "Charge",
        costing(FULL, _charge),
        {"targets": distant},
        why_not="Magic users cannot charge." if fighter.sheet.magic_user else why_not,
        group=GROUP,
        cost=COSTS[FULL],
        hint=f"On {CHARGE_NEEDS} or more you {words}, at half an attack's strength.",
        rule="range",
        attack=True,
    )


def _retaliate_offer(state: Battle, fighter: Fighter) -> Offer:
    dodged = _among(state, fighter, [dodge.attacker for dodge in state.now.clean_dodges])
    open_to = aim(dodged, bars(dodged, lambda enemy: reach.by_retaliation(state, fighter, enemy)))
    return Offer(
        "retaliate",
        "Retaliate",
        costing(HALF, _retaliate),
        {"targets": open_to},
        why_not=turn.why_not_attack(state, fighter, HALF)
        or nobody(open_to, "You can only retaliate after a dodge that avoids all damage."),
        group=GROUP,
        cost=COSTS[HALF],
        hint=f"A sure hit for (your dodge die + Attack) / {DIVISORS['retaliation']}.",
        rule="replies",
        attack=True,
    )


def _counter_offer(state: Battle, fighter: Fighter) -> Offer:
    incoming = [hit.source for hit in state.hits_on(fighter) if hit.damage or hit.sure]
    attackers = _among(state, fighter, state.now.hurt_by + incoming)
    spells = casting.spells_with(fighter, 1, offensive=True)
    reaches = reach.by_spell if spells else reach.by_weapon
    open_to = aim(attackers, bars(attackers, lambda enemy: reaches(state, fighter, enemy)))
    fields: dict[str, Field] = {"targets": open_to}
    if fighter.sheet.magic_user:
        note = "A spell lets you use your Magic bonus, and costs one use."
        fields["spell"] = Choice("Counter with", spells, optional=True, blank_label="Attack bonus", help=note)
    better_at_magic = spells and fighter.stat("magic") > fighter.stat("attack")
    return Offer(
        "counter",
        "Counter",
        _counter,
        fields,
        suggested={"spell": next(iter(spells))} if better_at_magic else {},
        why_not=turn.why_not_attack(state, fighter, HALF)
        or nobody(open_to, "You can only counter someone whose hit has just hurt you."),
        group=GROUP,
        cost=COSTS[HALF],
        hint="Strike back at half an attack's strength.",
        rule="replies",
        attack=True,
    )


def _among(state: Battle, fighter: Fighter, names: list[str]) -> list[Fighter]:
    return [enemy for enemy in state.enemies(fighter) if enemy.name in names]


def _attack(play: Game, fighter: Fighter, targets: list[str]) -> None:
    target = play.state[targets[0]]
    throw_if_far(play, fighter, target)
    Strike(play, fighter, "attack").roll([target])


def _charge(play: Game, fighter: Fighter, targets: list[str]) -> None:
    target = play.state[targets[0]]
    face = play.roll(20, lambda face: face >= CHARGE_NEEDS)
    working = noted(f"{face}, needing {CHARGE_NEEDS}")
    if face < CHARGE_NEEDS:
        for _ in ("hit", "damage"):  # the book rolls all three dice together
            play.roll(20, lambda _face: None)
        play.say(f"{fighter.name} charges at {target.name}, and stumbles.", working, "miss")
        return
    play.say(f"{fighter.name} charges into melee with {target.name}.", working)
    for each in (fighter, target):
        reach.place(play.state, each, reach.MELEE_STEPS)
    name = "body slam" if fighter.thrown else "charge"
    if fighter.thrown:
        fighter.thrown = False
        play.say(f"{fighter.name} has the {fighter.sheet.weapon} back.")
    Strike(play, fighter, name, kind="charge").roll([target])


def _counter(play: Game, fighter: Fighter, targets: list[str], spell: str | None = None) -> None:
    target = play.state[targets[0]]
    if not spell and (why_not := reach.by_weapon(play.state, fighter, target)):
        raise Invalid.because(f"{why_not} Choose a spell to counter with.", "spell")
    turn.spend(play, fighter, HALF)
    if target.name in play.state.now.hurt_by:
        play.state.now.hurt_by.remove(target.name)
    if spell:
        casting.spend_uses(
            play, fighter, SPELLS[spell], f"{fighter.name} counters with {SPELLS[spell].name}."
        )
    else:
        throw_if_far(play, fighter, target)
    Strike(play, fighter, "counter", "magic" if spell else "attack", "counter").roll([target])


def _retaliate(play: Game, fighter: Fighter, targets: list[str]) -> None:
    target, dodges = play.state[targets[0]], play.state.now.clean_dodges
    dodge = next(dodge for dodge in dodges if dodge.attacker == target.name)
    dodges.remove(dodge)
    throw_if_far(play, fighter, target)
    Strike(play, fighter, "retaliation", kind="retaliation").land_unrolled(target, dodge.face)
