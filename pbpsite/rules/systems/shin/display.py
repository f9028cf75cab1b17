"""Shin's wording for the room and the post, and the field as a picture and as text."""

from collections.abc import Sequence
from itertools import groupby

from pbpsite.posts.lines import Bold, Line, Own
from pbpsite.rules.display import Display, Draft, Marker, Reach, Stride, Track
from pbpsite.rules.systems.shin import path
from pbpsite.rules.systems.shin.sheet import STATS
from pbpsite.rules.systems.shin.state import Battle, Combatant

DASHES = 10  # for the whole length of the sketch


class ShinDisplay(Display[Battle, Combatant]):
    pools = {"hp": "HP", "sp": "Sp"}
    stats = STATS

    def notes(self, state: Battle, fighter: Combatant) -> Sequence[str]:
        weapon, spells = fighter.sheet.wielded, ", ".join(spell.name for spell in fighter.sheet.spells)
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
        facts = []
        for action in state.actions:
            move, users = action.move, ", ".join(action.users) or "everyone"
            facts.append(f"Added for {users}: {move.name} ({move.cost} cc, {move.summary}).")
        return facts

    def prompt(self, state: Battle, fighter: Combatant) -> str:
        return f"{', '.join(state.waiting)} to act{', in any order' if state.waiting[1:] else ''}."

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
        return Track(length, "ft", markers, _reaches(actor, spots[actor.name], length), stride)

    def post(self, draft: Draft[Battle, Combatant]) -> Sequence[Line]:
        state, length = draft.state, draft.state.settings.field
        field: list[Line] = (
            [[Bold(f"Field, {length} ft"), Own(" |"), _sketch(state, length), Own("|")]] if length else []
        )
        everyone = [line for fighter in state.fighters for line in draft.block(fighter)]
        return [*draft.story, [], *field, *everyone, [], *draft.closing]


def _reaches(actor: Combatant, here: int, length: int) -> list[Reach]:
    weapon, full = actor.sheet.wielded.range, min(path.SPELL_BANDS)
    spans = {f"{actor.name}'s weapon reaches {weapon} ft": weapon}
    if actor.sheet.spells:
        spans[f"spells carry {path.SPELL_RANGE} ft, weaker past {full}"] = path.SPELL_RANGE
    return [Reach(label, max(0, here - feet), min(length, here + feet)) for label, feet in spans.items()]


def _sketch(state: Battle, length: int) -> str:
    """Such as "Ash (0) - - Wolf, Bat (20) - - - - - - - -"."""
    parts, drawn = [], 0
    in_line = sorted(state.standing(), key=lambda fighter: fighter.position)
    for position, group in groupby(in_line, key=lambda fighter: fighter.position):
        dashes = position * DASHES // length - drawn
        parts += ["-"] * max(dashes, 1 if position else 0)
        parts.append(f"{', '.join(fighter.name for fighter in group)} ({position})")
        drawn += dashes
    return " ".join([*parts, *["-"] * (DASHES - drawn)])
