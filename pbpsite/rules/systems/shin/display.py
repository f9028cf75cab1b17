"""Shin's wording for the room and the post, and the field as a picture and as text."""

from collections.abc import Sequence

from pbpsite.posts.lines import Bold, Line
from pbpsite.rules.battle import sides
from pbpsite.rules.descriptions.display import Display, Marker, PostParts, Reach, Stride, Track
from pbpsite.rules.systems.shin.combat import path
from pbpsite.rules.systems.shin.sheets.sheet import STATS
from pbpsite.rules.systems.shin.state import Action, Battle, Combatant

DASHES = 10  # for the whole length of the sketch


class ShinDisplay(Display[Battle, Combatant]):
    pools = {"hp": "HP", "sp": "Sp"}
    stats = STATS

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        weapon, spells = state.weapon_of(fighter), ", ".join(spell.name for spell in fighter.sheet.spells)
        reach = f", {weapon.range} ft" if state.settings.field else ""
        return [f"{weapon.name}{reach}", *([f"Spells: {spells}"] if spells else [])]

    def status(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        facts = {
            f"at {fighter.position}/{state.settings.field}": state.settings.field,
            "waiting": fighter.dormant,
            f"Radius will hit {', '.join(fighter.victims)}": fighter.victims,
        }
        return [fact for fact, applies in facts.items() if applies and fighter.standing]

    def board(self, state: Battle) -> Sequence[str]:
        meanings = (f"{status.name} means: {status.summary}." for status in state.statuses)
        return [*(_added(state, action) for action in state.actions), *meanings]

    def prompt(self, state: Battle, fighter: Combatant) -> str:
        *others, last = state.waiting
        return f"{', '.join(others)} and {last} to act, in any order." if others else f"{last} to act."

    def track(self, state: Battle, actor: Combatant | None, at: int | None = None) -> Track | None:
        if not (length := state.settings.field):
            return None
        spots = {each.name: each.position for each in state.fighters}
        if actor and at is not None:
            spots[actor.name] = at
        markers = [
            Marker(each.name, each.side, spots[each.name], not each.standing, each is actor)
            for each in state.fighters
        ]
        if actor is None:
            return Track(length, "ft", markers)
        stride = Stride("move_to", *path.stretch(state, actor))
        return Track(length, "ft", markers, _reaches(state, actor, spots[actor.name], length), stride)

    def post(self, draft: PostParts[Battle, Combatant]) -> Sequence[Line]:
        state, length = draft.state, draft.state.settings.field
        field: list[Line] = (
            [[Bold(f"Field, {length} ft"), " |", _sketch(state, length), "|"]] if length else []
        )
        by_side = [name for names in sides.of(state).values() for name in names]
        everyone = [line for name in by_side for line in draft.block(state[name])]
        return [*draft.story, [], *field, *everyone, [], *draft.closing]


def _added(state: Battle, action: Action) -> str:
    secret = any(state[name].hidden for name in action.users)
    details = "" if secret else f" ({action.move.details})"
    return f"Added for {', '.join(action.users) or 'everyone'}: {action.move.name}{details}."


def _reaches(state: Battle, actor: Combatant, here: int, length: int) -> list[Reach]:
    weapon, full = state.weapon_of(actor).range, min(path.SPELL_BANDS)
    spans = {f"{actor.name}'s weapon reaches {weapon} ft": weapon}
    if actor.sheet.spells:
        spans[f"spells carry {path.SPELL_RANGE} ft, weaker past {full}"] = path.SPELL_RANGE
    return [Reach(label, max(0, here - feet), min(length, here + feet)) for label, feet in spans.items()]


def _sketch(state: Battle, length: int) -> str:
    """Such as "Ash (0) - - Wolf, Bat (20) - - - - - - - -"."""
    parts, drawn = [], 0
    for position, names in path.line_up(state).items():
        dashes = position * DASHES // length - drawn
        parts += ["-"] * max(dashes, 1 if position else 0)
        parts.append(f"{names} ({position})")
        drawn += dashes
    return " ".join([*parts, *["-"] * (DASHES - drawn)])
