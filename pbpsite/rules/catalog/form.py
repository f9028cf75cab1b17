"""The fields of a catalog entry in one system: only the blocks that mean something there."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import structs

from pbpsite.rules.abilities import ALWAYS, HIT, Ability, Damage, Healing, OverTime
from pbpsite.rules.battle import stored
from pbpsite.rules.catalog.amounts import AmountField, respelled
from pbpsite.rules.inputs.fields import (
    Choice,
    Field,
    Fields,
    Flag,
    Group,
    Number,
    Options,
    Rows,
    Several,
    Text,
    clean,
)
from pbpsite.rules.numbers import capitalised
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.system import AnySystem

TARGETS = {"enemy": "An enemy", "ally": "The user or an ally", "self": "The user", "anyone": "Anyone"}
PASSIVE_ON = {"self": "The user", "team": "The user's side", "enemies": "Every enemy"}
MOST_BLOCKS = 8
FILE_COOLDOWN = {"cooldown": Number("Cooldown in turns", 0, 99, default=0)}


def read_ability(system: AnySystem, raw: Any) -> Ability:
    values = clean(ability_fields(system), _with_turns_blocked(raw))
    cooldown = 0 if values["turns_blocked"] is None else values["turns_blocked"] + 1
    ability = stored.typed(values | {"attack": values["attack"] or "", "cooldown": cooldown}, Ability)
    if system.catalog.healing_always_revives:
        for block in ability.healing:
            block.revives = block.pool == system.pool_to_heal()
    if problems := list(_problems(ability)):
        raise Invalid(problems)
    return ability


def _with_turns_blocked(raw: Any) -> Any:
    """A file may give `cooldown` instead, which also counts the turn of use."""
    if not (isinstance(raw, dict) and "cooldown" in raw):
        return raw
    if "turns_blocked" in raw:
        raise Invalid.because("Give turns_blocked or cooldown, not both.", "cooldown")
    cooldown = clean(FILE_COOLDOWN, {"cooldown": raw["cooldown"]})["cooldown"]
    rest = {key: value for key, value in raw.items() if key != "cooldown"}
    return rest | {"turns_blocked": cooldown - 1 if cooldown else None}


def form_values(system: AnySystem, ability: Ability) -> dict[str, Any]:
    """The reverse of `read_ability`: only what this system's form has."""
    return _only(ability_fields(system), stored.plain(ability) | {"turns_blocked": ability.turns_blocked})


def misfits(system: AnySystem, ability: Ability) -> list[str]:
    """Why an entry that was written under other rules makes no sense under these."""
    try:
        again = read_ability(system, form_values(system, ability))
    except Invalid as invalid:
        gone = "It makes an attack that these rules lack."
        return [gone if each.path == ("attack",) else each.message for each in invalid.problems]
    same = again == structs.replace(ability, quantity=None)
    return [] if same else ["It has a cost, a requirement or a bonus that these rules lack."]


def following_names(ability: Ability, before: AnySystem, after: AnySystem) -> Ability:
    """With amounts that name the same stats as they did."""
    names, ability = (before.catalog.sheet_numbers, after.catalog.sheet_numbers), stored.copy(ability)
    ability.dice = respelled(ability.dice, *names)
    blocks: list[Damage | Healing | OverTime] = [*ability.damage, *ability.healing, *ability.over_time]
    for block in blocks:
        block.amount = respelled(block.amount, *names)
    return ability


@lru_cache(maxsize=64)
def ability_fields(system: AnySystem) -> Fields:
    return _general(system) | _blocks(system)


def _general(system: AnySystem) -> dict[str, Field]:
    catalog, cost, aim = system.catalog, "Cost", "Aim"
    fields: dict[str, Field] = {
        "name": Text("Name"),
        "kind": _choice("Kind", catalog.kinds),
        "text": Text(
            "Description",
            2000,
            multiline=True,
            optional=True,
            help="With no attack and no blocks, this text is the rule, and a GM or the opponent settles it.",
        ),
        "keepsake": Flag(
            "It does nothing in battle",
            help="Such as a key, a map or iron ore. It is owned, sold and traded.",
            advanced=True,
        ),
        "action": _choice("Takes", catalog.actions, section=cost),
        "uses": Number("Uses a battle", 1, 99, optional=True, section=cost),
        "turns_blocked": Number(
            "Cooldown in turns",
            0,
            99,
            optional=True,
            section=cost,
            help="Blocked for this many of the user's next turns. With 0, once a turn. Blank for none.",
        ),
        "consumed": Flag("Each use consumes one", section=cost),
    }
    if catalog.resources:
        price = {"resource": _choice("Resource", catalog.resources), "amount": Number("Amount", 1)}
        fields["costs"] = _rows("Resource costs", "Resource cost", price, cost)
    if catalog.sheet_numbers:
        needed = {"stat": Choice("Stat", catalog.sheet_numbers), "least": Number("At least", 1)}
        fields["requires"] = _rows("Requirements", "Requirement", needed, cost)
    if catalog.classes:
        fields["classes"] = Several("Only for these classes", catalog.classes, section=cost)
    fields["targets"] = _choice("Aimed at", TARGETS, section=aim)
    fields["most_targets"] = Number("Most targets", 1, 99, default=1, section=aim)
    fields["attack"] = Choice(
        "Makes",
        _labels(catalog.attacks),
        optional=True,
        blank_label="No attack",
        section=aim,
        help="Without an attack, the blocks land at once.",
    )
    if catalog.has_range:
        fields["any_range"] = Flag("Works at any range", section=aim)
    return fields


def _blocks(system: AnySystem) -> dict[str, Field]:
    catalog = system.catalog
    luck: dict[str, Field] = {
        "chance": Number("Chance in %", 1, 100, default=100, advanced=True),
        "save": Number("Saving roll needed", 1, 99, optional=True, advanced=True),
    }
    when = {HIT: "on a hit", ALWAYS: "hit or miss", **catalog.conditions}
    common: dict[str, Field] = {
        "on": _choice("On", {"target": "The target", "self": "The user"}),
        "when": _choice("When", when, advanced=True),
        **luck,
    }
    amount = AmountField(
        "Amount", names=catalog.sheet_numbers, help="A number, dice or a sum, such as 1d6+2."
    )
    change: dict[str, Field] = {"stat": Choice("Stat", catalog.stats), "by": Number("Change", -999, 999)}
    boost: dict[str, Field] = {"multiplier": Number("Damage multiplier", 0, 99, fractional=True, default=1)}
    if catalog.rolls_to_hit:
        boost |= {"roll_bonus": Number("Roll bonus", -99, 99, default=0), "sure_hit": Flag("Always hits")}
    healing = {"amount": amount, "pool": _choice("Pool", catalog.healable or system.display.pools)}
    if not catalog.healing_always_revives:
        healing["revives"] = Flag("Revives")
    timed = {
        "turns": Number("Turns", 1, 99, optional=True, help="Blank lasts the battle."),
        "this_turn": Flag("On the user, this turn is the first", advanced=True),
    }
    over_time = {
        "amount": amount,
        "turns": Number("Turns", 1, 99, default=3),
        "heals": Flag("Heals instead"),
        "name": Text("Effect's name", optional=True),
    }
    lost = {"loses": _choice("Loses", catalog.losses), "turns": Number("Turns", 1, 99, default=1)}
    cure = {"effect": Text("Effect's name", optional=True, help="Blank cures every harmful effect.")}
    passive = {**change, "on": _choice("On", PASSIVE_ON)}
    return {
        "boosts": _rows("Attack boosts", "Attack boost", boost | luck),
        "damage": _rows("Damage", "Damage", {"amount": amount, **common}),
        "healing": _rows("Healing", "Healing", {**healing, **common}),
        "stat_changes": _rows("Timed stat changes", "Stat change", {**change, **timed, **common}),
        "over_time": _rows("Damage or healing over time", "Effect over time", {**over_time, **common}),
        "lost_actions": _rows("Lost actions", "Lost action", {**lost, **common}),
        "cures": _rows("Cures", "Cure", {**cure, **common}),
        "passives": _rows("Passive stat changes", "Passive change", passive),
        "dice": AmountField(
            "Dice to roll", names=catalog.sheet_numbers, optional=True, section="Free text", advanced=True
        ),
    }


def _choice(label: str, options: Options, **details: Any) -> Choice:
    return Choice(label, _labels(options), default=next(iter(options), None), **details)


def _labels(options: Options) -> Options:
    """A system words its options to stand inside a sentence."""
    return {key: capitalised(phrase) for key, phrase in options.items()}


def _rows(label: str, row: str, fields: Fields, section: str = "Blocks") -> Rows:
    return Rows(label, Group(row, fields), most=MOST_BLOCKS, section=section)


def _problems(ability: Ability) -> Iterator[Problem]:
    if ability.keepsake and (ability.dice or not ability.free_text):
        yield Problem(("keepsake",), "It has an attack, a block or dice, so it does something in battle.")
    if ability.free_text and not (ability.text or ability.keepsake):
        yield Problem(("text",), "Describe what it does, or add an attack or a block.")
    if ability.dice and not ability.free_text:
        yield Problem(("dice",), "These dice are only for free text. Put dice in a block's amount instead.")
    if ability.boosts and not ability.attack:
        yield Problem(("attack",), "An attack boost needs an attack. Choose which one it makes.")
    if not ability.attack and any(block.when not in (HIT, ALWAYS) for block in ability.blocks):
        yield Problem(("attack",), "A block depends on how an attack goes. Choose which one it makes.")
    resources = [cost.resource for cost in ability.costs]
    if len(set(resources)) < len(resources):
        yield Problem(("costs",), "Give each resource once.")


def _only(fields: Fields, values: dict[str, Any]) -> dict[str, Any]:
    kept = {key: values[key] for key in fields}
    for key, field in fields.items():
        if isinstance(field, Rows) and isinstance(field.item, Group):
            kept[key] = [_only(field.item.fields, row) for row in kept[key]]
    return kept
