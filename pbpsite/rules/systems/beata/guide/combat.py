"""The part of the rules page about the moves themselves."""

from collections.abc import Iterable

from pbpsite.rules.descriptions.guide import Part, Section, Table, from_text, inferred, invented
from pbpsite.rules.systems.beata.settings import Settings
from pbpsite.rules.systems.beata.sheets import charts, moves
from pbpsite.rules.systems.beata.sheets.hints import HINTS
from pbpsite.rules.systems.beata.sheets.moves import (
    DEFENCES,
    GIFT_ATTACKS,
    HINDRANCES,
    MARTIAL_ATTACKS,
    MOVES,
)

LEVELS = [str(level) for level in range(charts.LOWEST, charts.HIGHEST + 1)]


def sections(settings: Settings) -> list[Section]:
    return [
        _gift_attacks(settings),
        _martial(settings),
        _defences(),
        _shielding(),
        _control(settings),
        _support(settings),
        _environment(),
        _summons(settings),
    ]


def _chart(settings: Settings, caption: str, keys: Iterable[str]) -> Table:
    rows = [
        [MOVES[key].name, *(settings.amount(key, int(n)) or "\N{EN DASH}" for n in LEVELS)] for key in keys
    ]
    return Table(caption, ["Move", *LEVELS], rows)


def _moves(caption: str, *keys: str) -> Table:
    return Table(caption, ["Move", "What it does"], [[MOVES[key].name, _explained(key)] for key in keys])


def _explained(key: str) -> str:
    limit = moves.limit(MOVES[key])
    return f"{HINTS[key]} {limit.capitalize()}." if limit else HINTS[key]


def _gift_attacks(settings: Settings) -> Section:
    parts: list[Part] = [
        _moves("The five gift attacks", *GIFT_ATTACKS),
        _chart(settings, "Damage by level of Gift Power", GIFT_ATTACKS),
        (
            f"At Gift Power {charts.ACE_RECOILS_AT}, an Ace Attack costs its user {charts.RECOIL} in recoil. "
            f"Only Gift Power {charts.HIGHEST} can redirect one."
        ),
        from_text("An Ace needs no roll against Evasion, and a Dodge against it is refused."),
        inferred("Recoil comes whether or not the attack lands, and it can defeat you."),
        inferred("A Multi Attack hits as many enemies as you choose, and each answers it separately."),
        from_text(f"Draining restores {charts.DRAIN_GAIN} HP whatever it deals."),
        inferred(
            "Draining heals when it lands, up to the maximum. If it is stopped you gain nothing, and still "
            f"wait: used on turn 1, it is ready on turn {1 + MOVES['drain'].every}. It can heal an ally "
            "instead, if the gift fits."
        ),
    ]
    return Section("gift-attacks", "Gift attacks", parts)


def _martial(settings: Settings) -> Section:
    parts: list[Part] = [
        _moves("Armed and unarmed", *MARTIAL_ATTACKS),
        _chart(settings, "Damage by level of Martial Prowess", charts.MARTIAL),
        inferred(
            "Cheap has no row in the chart, so it deals no damage. Physical Boost adds to all five rows."
        ),
    ]
    return Section("martial", "Martial attacks", parts)


def _defences() -> Section:
    parts: list[Part] = [
        _moves("Four ways to answer a hit", *DEFENCES),
        f"An Ace Attack goes through Block and Protection, for {charts.ACE_BLUNTED} less.",
        inferred("One defence answers one hit, of your choice. Moves that only hinder can be answered too."),
        inferred(
            "The rulebook's limit on Redirection is garbled. We read it as once in three turns: used on "
            f"turn 1, it is ready on turn {1 + MOVES['redirect'].every}."
        ),
        inferred(
            "Redirection works on any attack that deals damage, martial ones too. The attacker takes half "
            "of the final damage, rounded up and SP first, and cannot answer it."
        ),
    ]
    return Section("defences", "Defences", parts)


def _shielding() -> Section:
    parts: list[Part] = [
        "Block and Protection can cover an ally. A blocker then takes the whole hit.",
        inferred(
            "You can shield at any time while the hit is incoming, even out of turn, and it spends your "
            "next move. Nobody waits for you to do so. A blocker's damage lands at once."
        ),
        inferred(
            f"Against an Ace, a protected ally faces the damage less {charts.ACE_BLUNTED}, and a second "
            "shield takes no more off. Against a Multi Attack, a shield saves one target."
        ),
        inferred(
            "You cannot shield while stunned. If you are dazzled, make your next turn's roll early, and "
            "shield if it succeeds."
        ),
    ]
    return Section("shielding", "Shielding an ally", parts)


def _control(settings: Settings) -> Section:
    lock = (
        "Stun locks are barred: someone who has just lost a turn to a stun cannot be stunned for the next."
        if settings.stun_lock == "barred"
        else "Cheap and Immobilization can alternate to stun every turn, unless the community bars it."
    )
    parts: list[Part] = [
        _moves("Moves that hinder", *HINDRANCES),
        _chart(settings, "Damage a turn, by level of Gift Power", ["status"]),
        "The burns and cuts of an ordinary attack are not a Status Infliction.",
        inferred("Status damage comes after the victim's move, which leaves time to cure it with Healing."),
        inferred(f"A stun costs the turn in which it lands, and all other incoming hits land too. {lock}"),
        inferred("Whoever casts a Weakening says whether Healing can end it. By default it can."),
        inferred(
            "A Dazzle means three rolls: one on landing, and one before you choose on each of your two "
            "following turns. A failure costs the move and any defence, but uses up nothing that is limited."
        ),
        inferred(
            "Mind Alteration has no saving roll and no time limit. Any damage ends it, Status damage and "
            "recoil included, and so can a GM. The victim's player still writes the posts, and the victim "
            "does not count as defeated."
        ),
        invented(
            "An ally attacks and helps as one of the caster's side, and either side may hit them. A human "
            "shield receives the hits aimed at the caster, and cannot attack the caster. Someone disarmed "
            "cannot Slash, Lunge, Bash or use Ranged."
        ),
    ]
    return Section("control", "Hindering an enemy", parts)


def _support(settings: Settings) -> Section:
    parts: list[Part] = [
        _moves("Moves that help", "heal", "evade", "accuracy", "boost", "transform"),
        _chart(settings, "HP or SP restored, by level of Gift Power", ["heal"]),
        "Healing can go to an ally. So can Evasion and both boosts, if the gift fits.",
        inferred("A boost does nothing for a summon's strike, so it cannot be put on a summon."),
        inferred(
            "Healing restores the pool that you choose, up to its maximum, as it cures. It revives nobody."
        ),
        inferred(
            "An attacker rolls against Evasion on declaring any hostile move, once for each evading target, "
            "and so do summons. A miss spends the move. Evasion lasts while its caster takes five more "
            "turns, so every enemy faces it five times. The evader can attack meanwhile."
        ),
        inferred(
            "Accuracy Boost ends the enemy Evasion that is up when it is cast. It covers two turns of gift "
            "or martial attacks, which can still be answered."
        ),
    ]
    return Section("support", "Support", parts)


def _environment() -> Section:
    parts: list[Part] = [
        _moves("Changing the surroundings", "environment"),
        "Take care: a storm that you raise also serves an enemy who throws lightning.",
        inferred(
            "There is one environment at a time, counted by its caster's turns, and a new one replaces it. "
            "The caster or a GM marks who else gains, and players can claim it on their own turn."
        ),
    ]
    return Section("environment", "The environment", parts)


def _summons(settings: Settings) -> Section:
    parts: list[Part] = [
        _moves("Big and small", "summon_big", "summon_small"),
        _chart(settings, "A summon's strike, by its owner's Gift Power", ("summon_big", "summon_small")),
        inferred(
            "Summoning is your move. From your next turn, each summon can strike once a turn for free, "
            "before your move, even if you have lost it."
        ),
        inferred(
            "A summon can be attacked. It has no SP and no defences, takes hits at once, counts its effects "
            "by its owner's turns, and vanishes when its owner is out."
        ),
        invented(
            f"The rulebook puts no limit on small summons. Here each summoner can have "
            f"{settings.small_summon_cap} at a time."
        ),
    ]
    return Section("summons", "Summons", parts)
