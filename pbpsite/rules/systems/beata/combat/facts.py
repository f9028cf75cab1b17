"""The three lines that close a forum post. Log lines carry them, and the post gathers them up."""

from collections import Counter
from collections.abc import Sequence

from msgspec import structs

from pbpsite.posts.lines import Bold, Line
from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.numbers import show
from pbpsite.rules.systems.beata.state import Attack, Combatant, Game

TYPE, DAMAGE, EFFECT = "Attack Type", "Damage", "Special Effect"
BY = "by"  # whose Attack Type it is
HIT, LANDED = "hit", "landed"  # the number of the hit that a line aims; with that number, what it then did


def note(play: Game, label: str, text: str) -> None:
    """Add to the post's closing lines without a log line of its own: the latest one carries it."""
    if play.lines:
        carried = play.lines[-1].facts
        carried[label] = f"{carried[label]}; {text}" if label in carried else text


def note_move(play: Game, mover: str, move: str) -> None:
    if play.lines:
        play.lines[-1].facts |= {TYPE: move, BY: mover}


def damage_of(hit: Attack) -> str:
    return f"{show(hit.damage)} to {hit.target}"


def gathered(log: Sequence[LogLine], author: Combatant | None, pending: Sequence[Attack]) -> list[Line]:
    log = _as_it_turned_out(log, pending)
    told = {TYPE: _moves(log, author), DAMAGE: _damage(log), EFFECT: list(_counted(log, EFFECT))}
    return [[Bold(f"{label}:"), " " + ("; ".join(texts) or "none")] for label, texts in told.items()]


def _as_it_turned_out(log: Sequence[LogLine], pending: Sequence[Attack]) -> list[LogLine]:
    """A standing order may have stopped, blunted or taken over a hit within the post that aims it."""
    fates = {key: text for line in log for key, text in line.facts.items()}
    fates |= {f"{LANDED} {hit.id}": damage_of(hit) for hit in pending}

    def corrected(facts: dict[str, str]) -> dict[str, str]:
        if HIT not in facts:
            return facts
        if (damage := fates.get(f"{LANDED} {facts[HIT]}")) is None:
            return {key: text for key, text in facts.items() if key not in (DAMAGE, EFFECT)}
        return facts | {DAMAGE: damage} if DAMAGE in facts else facts

    return [structs.replace(line, facts=corrected(line.facts)) for line in log]


def _moves(log: Sequence[LogLine], author: Combatant | None) -> list[str]:
    """A post may also tell a standing order's answer, or several NPCs' turns. Those moves say whose."""
    own = (None, author and (author.owner or author.name))
    made = dict.fromkeys((line.facts[TYPE], line.facts.get(BY)) for line in log if TYPE in line.facts)
    return [move if mover in own else f"{move} ({mover})" for move, mover in made]


def _damage(log: Sequence[LogLine]) -> list[str]:
    return [
        text if times == 1 else f"{text} ({times} times)" for text, times in _counted(log, DAMAGE).items()
    ]


def _counted(log: Sequence[LogLine], label: str) -> Counter[str]:
    return Counter(line.facts[label] for line in log if label in line.facts)
