"""The stat block that opens a Suhuba post, put under the sheet's own labels so that it can be pasted."""

import re

_SIGNED, _BONUS = r"[+\-−–]\d{1,4}", r"[+\-−–]?\d{1,4}"
# Matched without spaces. Each group is named for the field that it fills.
_STATS = (
    rf"(?:Attk|Atk|Attack):?\((?P<attack>{_BONUS})\)",
    rf"(?:Magic|Mag):?\((?P<magic>{_BONUS})\)",
    # Under Full Defense the bonus is written twice.
    rf"(?:Def|Defen[cs]e):?\(?(?:10)?(?P<defense>{_SIGNED})(?P=defense)?\)?",
    rf"(?:Spd|Speed):?(?:1[-–])?(?P<base_speed>\d{{1,4}})\((?P<speed>{_BONUS})\)",
    rf"(?:Spd|Speed):?1[-–](?P<base_speed>\d{{1,4}})(?P<speed>{_SIGNED})?",
)
_HEADING = r"(?P<name>[^:]{1,100}) [-–—] Stage (?P<stage>\d)(?: (?P<character_class>[a-z ]{1,30}))?"
_SPELL_USES = r"Spell uses: ?(.+)"


def relabel(line: str) -> list[str]:
    if heading := re.fullmatch(_HEADING, line, re.IGNORECASE):
        return _labelled(heading)
    if spells := re.fullmatch(_SPELL_USES, line, re.IGNORECASE):
        return ["spells: " + re.sub(r" \d{1,2}/\d{1,2}\b", "", spells[1])]
    cells = [cell.strip() for cell in line.split("|") if cell.strip()]
    if not any(map(_stats, cells)):
        return [line]
    return [each for cell in cells for each in _stats(cell) or [cell]]


def _stats(cell: str) -> list[str]:
    for pattern in _STATS:
        if match := re.fullmatch(pattern, cell.replace(" ", ""), re.IGNORECASE):
            return _labelled(match)
    return []


def _labelled(match: re.Match[str]) -> list[str]:
    return [f"{key}: {value}" for key, value in match.groupdict().items() if value]
