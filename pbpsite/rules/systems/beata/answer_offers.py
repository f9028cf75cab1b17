"""What is offered against pending hits."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from pbpsite.rules.fields import Choice, Field, Fields
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.beata import charts, defences, hits, limits, mind, moves, turn
from pbpsite.rules.systems.beata.hints import ACE_HINT, HINTS
from pbpsite.rules.systems.beata.moves import MOVES, Move
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant

GROUP = "Defend"
DEFENCES = ("block", "dodge", "protect", "redirect")
NOTHING_INCOMING = "No hit is incoming."
ACE_UNAVOIDABLE = "An Ace Attack cannot be avoided in full, even by an immunity."


def must_shake_off(state: Battle, fighter: Combatant) -> bool:
    """The roll is skipped when there is neither a move nor a defence left for it to cost."""
    can_defend = state.hits_on(fighter) and not limits.no_defence(state, fighter)
    return bool(limits.dazzled(fighter) and (can_defend or not limits.no_move(fighter)))


def shake_off(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    due = must_shake_off(state, fighter)
    incoming = limits.dazzle_incoming(state, fighter) and not fighter.effect("dazzle")
    if due or (incoming and not limits.no_move(fighter)):
        yield _dazzle_roll("Shake off the Dazzle" if due else "Take the Dazzle and roll", default=due)


def _dazzle_roll(label: str, *, default: bool = False) -> Offer:
    return Offer(
        "shake_off",
        label,
        turn.shake_off,
        group="Dazzle",
        cost="free",
        hint=f"Roll a d10: below {charts.SHAKES_OFF_ON}, you lose your next move.",
        rule="control",
        default=default,
    )


def on_own_turn(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    pending, negatable = state.hits_on(fighter), defences.negatable(state, fighter)
    for key in DEFENCES:
        yield _defence(state, fighter, MOVES[key])
    yield Offer(
        "take",
        "Take the hits" if len(pending) > 1 else "Take the hit",
        hits.take_all,
        listed=bool(pending),
        group=GROUP,
        cost="free",
        hint="Accept all that is incoming. Any other move does this for you first.",
        rule="turns",
        default=bool(pending) and not must_shake_off(state, fighter),
    )
    against = _against(pending)
    yield Offer(
        "immune",
        "Claim immunity",
        defences.claim_immunity,
        against,
        why_not="" if negatable else ACE_UNAVOIDABLE if pending else NOTHING_INCOMING,
        group=GROUP,
        cost="free",
        hint="Your gift negates one hit. The claim can be challenged.",
        rule="gifts",
        ignores=() if against else ("against",),
    )


def out_of_turn(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    """A shield spends the next move, so the dazzled must make that move's roll first."""
    if not any(state.hits_on(each) for each in _allies(state, fighter)) or limits.no_move(fighter):
        return
    if not limits.dazzled(fighter):
        shields = (_defence(state, fighter, MOVES[key]) for key in defences.SHIELDS)
        yield from (offer for offer in shields if not offer.why_not)
    elif any(not limits.on_move(state, fighter, MOVES[key]) for key in defences.SHIELDS):
        yield _dazzle_roll("Shake off the Dazzle, to shield an ally")


def _allies(state: Battle, fighter: Combatant) -> list[Combatant]:
    return [each for each in mind.friends(state, fighter) if each is not fighter]


def _defence(state: Battle, fighter: Combatant, move: Move) -> Offer:
    in_turn, shields = state.has_turn(fighter), move.key in defences.SHIELDS
    allies = _allies(state, fighter) if shields else []
    threatened = [each for each in ([fighter, *allies] if in_turn else allies) if state.hits_on(each)]
    barred = {each.name: why for each in threatened if (why := _cannot_cover(state, fighter, move, each))}
    covered = [each for each in threatened if each.name not in barred]
    fields: dict[str, Field] = {}
    if shields:
        whom = targets(covered, barred=barred, default=fighter if fighter in covered else None)
        fields["targets"] = replace(whom, label="Shield")
    fields |= _against(hit for each in covered for hit in state.hits_on(each))
    for_self = covered[:1] == [fighter] or not covered
    price = "your move" if state.settings.defence_uses_move or not for_self else "your free defence"
    return Offer(
        move.key,
        move.name if for_self else f"{move.name} for an ally",
        partial(defences.defend, move),
        fields,
        why_not=limits.on_move(state, fighter, move)
        or ("" if covered else next(iter(barred.values()), NOTHING_INCOMING)),
        group=GROUP,
        cost=", ".join(filter(None, [price if in_turn else "your next move", moves.limit(move)])),
        hint=ACE_HINT if shields and for_self and _only_aces(state, fighter) else HINTS[move.key],
        rule="defences" if for_self else "shielding",
        ignores=() if "against" in fields else ("against",),
    )


def _only_aces(state: Battle, fighter: Combatant) -> bool:
    return {hit.move for hit in state.hits_on(fighter)} == {"ace"}


def _cannot_cover(state: Battle, fighter: Combatant, move: Move, target: Combatant) -> str:
    why = limits.on_defending(state, fighter) if target is fighter else limits.on_acting(state, fighter)
    reasons = [defences.useless(move, fighter, hit) for hit in state.hits_on(target)]
    return why or (reasons[0] if all(reasons) else "")


def _against(pending: Iterable[Attack]) -> Fields:
    """Asked only when there is more than one attacker."""
    attackers = {hit.source: hits.title(hit) for hit in pending}
    which = Choice(
        "Against", attackers, optional=True, help="By default, the oldest hit that this can answer."
    )
    return {"against": which} if len(attackers) > 1 else {}
