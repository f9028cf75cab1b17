"""Gear and spells in a few words, for a sheet's page and an action's hint."""

from pbpsite.rules.numbers import capitalised, count, signed
from pbpsite.rules.systems.ezarion.sheets.gear import STYLES, Armour, CarriedEffect, Spell, Weapon
from pbpsite.rules.systems.ezarion.stats import MODIFIABLE, STATS


def weapon(item: Weapon) -> str:
    return _sentence(
        STYLES[item.style],
        "two-handed" if item.two_handed else "",
        "sidearm" if item.sidearm else "",
        f"{signed(item.roll)} to hit" if item.roll else "",
        f"{signed(item.damage)} damage" if item.damage else "",
        _reach(item),
        _requirement(item),
    ) + carrying(item.effect)


def armour(piece: Armour) -> str:
    stops = f"stops {piece.reduction} physical damage" if piece.reduction else ""
    return _sentence(stops, _change(piece), _requirement(piece))


def spell(known: Spell) -> str:
    return _sentence(
        f"{known.mana} mana" if known.mana else "no mana",
        "" if known.hostile else "cast on your own side",
        f"{known.damage} damage" if known.damage else "",
        f"restores {known.healing} HP" if known.healing else "",
        _reach(known),
    ) + carrying(known.effect)


def carrying(effect: CarriedEffect | None) -> str:
    """A sentence to follow another, or nothing."""
    if effect is None:
        return ""
    details = _listed(
        f"{effect.damage} damage a turn" if effect.damage else "",
        _change(effect),
        "stuns" if effect.stuns else "",
        count(effect.turns, "turn") if effect.turns else "all battle",
        f"saved on {effect.save}" if effect.save else "",
    )
    return f" It carries {effect.name} ({details})."


def _change(source: Armour | CarriedEffect) -> str:
    return f"{MODIFIABLE[source.stat]} {signed(source.by)}" if source.stat and source.by else ""


def _reach(item: Weapon | Spell) -> str:
    return f"up to {count(item.most_targets, 'target')}" if item.most_targets else ""


def _requirement(item: Weapon | Armour) -> str:
    return f"needs {STATS[item.needs]} {item.least}" if item.needs else ""


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _sentence(*parts: str) -> str:
    return f"{capitalised(_listed(*parts))}." if any(parts) else ""
