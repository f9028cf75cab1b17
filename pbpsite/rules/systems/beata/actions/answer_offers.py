"""What is offered against pending hits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pbpsite.rules.battle.state import hits_by_name
from pbpsite.rules.inputs.fields import Choice, Fields
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer, targets
from pbpsite.rules.systems.beata.actions import defences
from pbpsite.rules.systems.beata.combat import hits, limits, mind, turn
from pbpsite.rules.systems.beata.sheets import charts, moves
from pbpsite.rules.systems.beata.sheets.hints import ACE_HINT, HINTS
from pbpsite.rules.systems.beata.sheets.moves import DEFENCES, MOVES, Move
from pbpsite.rules.systems.beata.state import Attack, Battle, Combatant

GROUP = "Defend"
DEFEATS = "you would be defeated"
NOTHING_INCOMING = "No hit is incoming."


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
    pending = state.hits_on(fighter)
    for key in DEFENCES:
        yield _defence(state, fighter, MOVES[key])
    yield Offer(
        "take",
        "Take the hits" if len(pending) > 1 else "Take the hit",
        hits.take_all,
        listed=bool(pending),
        group=GROUP,
        cost=DEFEATS if limits.fatal(state, fighter) else "free",
        hint="Accept all that is incoming. Any other move does this for you first.",
        rule="turns",
        default=bool(pending) and not must_shake_off(state, fighter),
    )
    yield _immunity(state, fighter)


def _immunity(state: Battle, fighter: Combatant) -> Offer:
    reasons = [defences.beyond_immunity(hit) for hit in state.hits_on(fighter)] or [NOTHING_INCOMING]
    against = _against(state, [fighter], defences.beyond_immunity)
    return Offer(
        "immune",
        "Claim immunity",
        defences.claim_immunity,
        against,
        why_not=reasons[0] if all(reasons) else "",
        group=GROUP,
        cost="free",
        hint="Your gift negates one hit. The claim can be challenged. "
        f"Immunities on your sheet: {fighter.sheet.immunities.rstrip('.') or 'none'}.",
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
    shields = move.key in defences.SHIELDS
    covered, barred = _cover(state, fighter, move)
    for_self = not covered or covered[0] is fighter
    against = _against(state, covered, partial(defences.useless, move, fighter))
    whom = targets(covered, barred=barred, default=fighter if covered and for_self else None)
    offer = Offer(
        move.key,
        move.name if for_self else f"{move.name} for an ally",
        partial(defences.defend, move),
        {"targets": replace(whom, label="Shield"), **against} if shields else against,
        why_not=limits.on_move(state, fighter, move)
        or ("" if covered else next(iter(barred.values()), NOTHING_INCOMING)),
        group=GROUP,
        cost=_price(state, fighter, move, for_self=for_self),
        hint=ACE_HINT if shields and for_self and _only_aces(state, fighter) else HINTS[move.key],
        rule="defences" if for_self else "shielding",
        ignores=() if against else ("against",),
    )
    if against and len(covered) == 1:
        offer.suggested = {"against": _best_answered(state, move, fighter, covered[0])}
    return offer


def _best_answered(state: Battle, move: Move, fighter: Combatant, target: Combatant) -> str:
    incoming = hits_by_name(state.hits_on(target))
    answerable = [name for name, hit in incoming.items() if not defences.useless(move, fighter, hit)]
    return max(answerable, key=lambda name: defences.averted(move, fighter, incoming[name]))


def _cover(state: Battle, fighter: Combatant, move: Move) -> tuple[list[Combatant], dict[str, str]]:
    """Of those under attack, whom this defence can cover, and why it cannot cover each of the others."""
    oneself = [fighter] if state.has_turn(fighter) else []
    allies = _allies(state, fighter) if move.key in defences.SHIELDS else []
    threatened = [each for each in (*oneself, *allies) if state.hits_on(each)]
    barred = {each.name: why for each in threatened if (why := _cannot_cover(state, fighter, move, each))}
    return [each for each in threatened if each.name not in barred], barred


def _price(state: Battle, fighter: Combatant, move: Move, *, for_self: bool) -> str:
    if not state.has_turn(fighter):
        price = "your next move"
    else:
        price = "your move" if state.settings.defence_uses_move or not for_self else "your free defence"
    return ", ".join(filter(None, [price, moves.limit(move)]))


def _only_aces(state: Battle, fighter: Combatant) -> bool:
    return {hit.move for hit in state.hits_on(fighter)} == {"ace"}


def _cannot_cover(state: Battle, fighter: Combatant, move: Move, target: Combatant) -> str:
    why = limits.on_defending(state, fighter) if target is fighter else limits.on_acting(state, fighter)
    reasons = [defences.useless(move, fighter, hit) for hit in state.hits_on(target)]
    return why or (reasons[0] if all(reasons) else "")


def _against(state: Battle, covered: Sequence[Combatant], why_not: defences.Objection) -> Fields:
    """Asked only when there is more than one hit. Hits on two fighters can go by one name."""
    incoming = [named for each in covered for named in hits_by_name(state.hits_on(each)).items()]
    labels: dict[str, list[str]] = {}
    for name, hit in incoming:
        if not why_not(hit):
            labels.setdefault(name, []).append(_label(hit))
    barred = {name: why_not(hit) for name, hit in incoming if name not in labels}
    if not labels or len(labels) + len(barred) == 1:
        return {}
    options = {name: " or ".join(dict.fromkeys(texts)) for name, texts in labels.items()}
    if len(covered) > 1:  # which is the oldest depends on who is shielded
        which = Choice("Against", options, barred=barred, optional=True, blank_label="The oldest hit on them")
    else:
        which = Choice("Against", options, barred=barred, default=next(iter(options)))
    return {"against": which}


def _label(hit: Attack) -> str:
    return f"{hits.title(hit)} ({show(hit.harm)} damage)" if hit.harm else hits.title(hit)
