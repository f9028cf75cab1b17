"""A catalog entry in plain words."""

from pbpsite.rules import abilities
from pbpsite.rules.abilities import Ability, Block
from pbpsite.rules.catalog import amounts
from pbpsite.rules.numbers import capitalised, count, show, signed
from pbpsite.rules.system import AnySystem

PASSIVE_ON = {"self": "the user", "team": "the user's whole side", "enemies": "every enemy"}
AIMS = {
    "enemy": ("one enemy", "enemies"),
    "ally": ("the user or one ally", "of the user's side"),
    "anyone": ("any one fighter", "fighters"),
}


def describe(system: AnySystem, ability: Ability) -> list[str]:
    """Every sentence: what it needs, what it costs and what it does."""
    if ability.keepsake:
        return ["It does nothing in battle."]
    catalog, sentences = system.catalog, []
    if needs := [f"{catalog.sheet_numbers[each.stat]} {each.least}" for each in ability.requires]:
        sentences.append(f"Needs {' and '.join(needs)}.")
    if ability.classes:
        sentences.append(f"For {' or '.join(catalog.classes[key] for key in ability.classes)} only.")
    for passive in ability.passives:
        change = f"{catalog.stats[passive.stat]} {signed(passive.by)}"
        sentences.append(f"All battle, {PASSIVE_ON[passive.on]} has {change}.")
    if ability.usable:
        sentences += [
            f"Takes {catalog.price(ability)}.",
            *_limits(ability),
            *_aim(ability),
            *what_it_does(system, ability),
        ]
    if ability.free_text:
        sentences.append(
            f"{f'Roll {ability.dice}. ' if ability.dice else ''}A GM or the opponent settles it."
        )
    return sentences


def doubts(system: AnySystem, ability: Ability) -> list[str]:
    """What is allowed, but more often a slip than meant."""
    found = []
    heals = [*ability.healing, *(block for block in ability.over_time if block.heals)]
    if ability.targets == "enemy" and any(block.on == "target" for block in heals):
        found.append("This heals the enemy. To heal your own side, change “Aimed at”, or the block's “On”.")
    blocks: list[abilities.Damage | abilities.Healing | abilities.OverTime]
    blocks = [*ability.damage, *ability.healing, *ability.over_time]
    found += [
        f"An amount of {amount} does nothing: damage and healing are never below 0."
        for amount in dict.fromkeys(block.amount for block in blocks)
        if amounts.is_nothing(amount, system.catalog.sheet_numbers)
    ]
    return found


def what_it_does(system: AnySystem, ability: Ability) -> list[str]:
    sentences = []
    if ability.attack:
        reach = ", at any range" if ability.any_range else ""
        sentences.append(f"Makes {system.catalog.attacks[ability.attack]}{reach}.")
    for block in [*ability.boosts, *ability.blocks]:
        sentence = ", ".join([*_conditions(system, ability, block), _deed(system, ability, block)])
        sentences.append(f"{capitalised(sentence)}.")
    return sentences


def _limits(ability: Ability) -> list[str]:
    blocked = "turn" if ability.turns_blocked == 1 else f"{ability.turns_blocked} turns"
    limits = {
        f"{count(ability.uses or 0, 'use')} a battle.": ability.uses,
        "At most once a turn.": ability.turns_blocked == 0,
        f"Once used, it is blocked for the user's next {blocked}.": ability.turns_blocked,
        "Each use consumes one.": ability.consumed,
    }
    return [sentence for sentence, applies in limits.items() if applies]


def _aim(ability: Ability) -> list[str]:
    if ability.targets == "self":
        return []
    one, many = AIMS[ability.targets]
    return [f"Aimed at {one if ability.most_targets == 1 else f'up to {ability.most_targets} {many}'}."]


def _conditions(system: AnySystem, ability: Ability, block: Block) -> list[str]:
    parts = []
    if ability.attack and not isinstance(block, abilities.Boost):
        parts.append(
            {abilities.HIT: "on a hit", abilities.ALWAYS: "hit or miss", **system.catalog.conditions}[
                block.when
            ]
        )
    if block.chance < 100:
        parts.append(f"with a {block.chance}% chance")
    if block.save is not None:
        parts.append(f"unless a saving roll reaches {block.save}")
    return parts


def _deed(system: AnySystem, ability: Ability, block: Block) -> str:
    who = "the user" if block.on == "self" or ability.targets == "self" else "the target"
    amount = amounts.in_words(getattr(block, "amount", ""), system.catalog.sheet_numbers)
    match block:
        case abilities.Boost():
            return _boost(block)
        case abilities.Damage():
            return f"{who} takes {amount}{' more' if _adds(system, ability, block) else ''} damage"
        case abilities.Healing():
            revival = ", even from 0" if block.revives else ""
            return f"{who} regains {amount} {system.display.pools[block.pool]}{revival}"
        case abilities.Cure():
            return f"{who} is cured of {block.effect or 'every harmful effect'}"
    return f"{who} {_lasting(system, block, amount)}"


def _adds(system: AnySystem, ability: Ability, block: Block) -> bool:
    """Whether it comes on top of an attack's own damage."""
    rides = block.on == "target" and block.when != abilities.ALWAYS
    return rides and bool(ability.attack) and ability.attack not in system.catalog.bare_attacks


def _lasting(system: AnySystem, block: Block, amount: str) -> str:
    turns = getattr(block, "turns", None)
    span = f"for {count(turns, 'turn')}" if turns else "for the rest of the battle"
    match block:
        case abilities.StatChange():
            counted = ", counting this one" if block.this_turn and turns else ""
            return f"has {system.catalog.stats[block.stat]} {signed(block.by)} {span}{counted}"
        case abilities.OverTime():
            change = (
                f"regains {amount} {system.display.pools.get(system.pool_to_heal(), 'health')}"
                if block.heals
                else f"takes {amount} damage"
            )
            return f"{change} a turn {span}{block.name and f' ({block.name})'}"
        case abilities.LostAction(loses="turn"):
            return f"loses {count(block.turns, 'turn')}"
        case abilities.LostAction():
            return f"loses {system.catalog.losses[block.loses]} {span}"
    raise TypeError(block)


def _boost(boost: abilities.Boost) -> str:
    parts = {
        f"has {signed(boost.roll_bonus)} to hit": boost.roll_bonus,
        "always hits": boost.sure_hit,
        f"deals ×{show(boost.multiplier)} damage": boost.multiplier != 1,
    }
    return "the attack " + (
        " and ".join(part for part, applies in parts.items() if applies) or "is unchanged"
    )
