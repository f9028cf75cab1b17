"""The critical die, which has as many sides as the attacker has Dex."""


def is_critical(number: int) -> bool:
    return number > 0 and (number % 3 == 0 or number % 7 == 0)


def chance(dex: int) -> str:
    """To the nearest per cent, for showing."""
    return f"{sum(map(is_critical, range(1, dex + 1))) / max(1, dex):.0%}"
