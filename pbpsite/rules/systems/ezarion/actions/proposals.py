"""What needs the other side's consent: a swap of weapons, a house rule, or making the fight lethal."""

from collections.abc import Iterator

from pbpsite.rules.inputs.fields import Choice, Fields, Text, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.combat import hands
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Game, Proposal

MOST_HOUSE_RULES = 20
RULE = {"rule": Text("House rule", 300, help="It is recorded for all to see, and applied by hand.")}
GROUP = "Ask the other side"


def deciders(state: Battle, proposal: Proposal) -> list[Combatant]:
    """The first fighter standing on each undecided side speaks for it, but not for an ally's life."""
    speakers = {fighter.side: fighter for fighter in reversed(state.standing())}
    asked = [speakers[side] for side in proposal.undecided if side in speakers]
    if proposal.kind != "lethal":
        return asked
    return [
        each for each in state.standing() if each in asked or not (each.npc or each.name in proposal.agreed)
    ]


def offers(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    asked = "You have already asked for something this turn." if state.proposed else ""
    spare = [weapon.name for weapon in fighter.sheet.weapons if weapon.name not in fighter.held]
    if spare and state.settings.mode == "dice":
        yield Offer(
            "swap",
            "Swap weapons",
            _ask_to_swap,
            _swap_fields(fighter, spare),
            why_not=asked,
            group=GROUP,
            cost="Keeps your turn",
            hint="An opponent or a GM must approve it.",
            rule="gear",
        )
    yield Offer(
        "house_rule",
        "Propose a house rule",
        ask_for_rule,
        RULE,
        why_not=asked or no_room(state),
        group=GROUP,
        cost="Keeps your turn",
        hint="Every side must agree to it.",
        rule="methods",
    )


def answers(proposal: Proposal) -> Iterator[Offer]:
    rule = {"swap": "gear", "house_rule": "methods", "lethal": "death"}[proposal.kind]
    lethal = proposal.kind == "lethal"
    yield Offer("agree", "Agree", _agree, group="Consent", hint=proposal.text, rule=rule, personal=lethal)
    yield Offer("refuse", "Refuse", refuse, group="Consent", rule=rule, default=True)


def no_room(state: Battle) -> str:
    full = len(state.house_rules) >= MOST_HOUSE_RULES
    return f"A battle holds at most {MOST_HOUSE_RULES} house rules." if full else ""


def _swap_fields(fighter: Combatant, spare: list[str]) -> Fields:
    fields = {"weapon": Choice("Take up", options(spare), default=spare[0])}
    if len(fighter.held) > 1 and not all(weapon.two_handed for weapon in hands.named(fighter.sheet, spare)):
        fields["keep"] = Choice("Keep, if a hand is free", options(fighter.held), default=fighter.held[0])
    return fields


def _ask_to_swap(play: Game, fighter: Combatant, weapon: str, keep: str | None = None) -> None:
    held = hands.that_fit(hands.named(fighter.sheet, [weapon, keep] if keep else [weapon, *fighter.held]))
    text, opponent = f"{fighter.name} asks to swap to {hands.listed(held)}.", play.state.enemies(fighter)[0]
    _put(play, Proposal(kind="swap", text=text, undecided=[opponent.side], by=fighter.name, weapons=held))


def ask_for_rule(play: Game, fighter: Combatant | None = None, *, rule: str) -> None:
    sides = [side for side in _sides(play.state) if not fighter or side != fighter.side]
    by = fighter.name if fighter else ""
    text = f"{by or 'The GM'} proposes a house rule: “{rule}”"
    _put(play, Proposal(kind="house_rule", text=text, undecided=sides, by=by, rule=rule))


def ask_for_lethal(play: Game) -> None:
    text = "The GM proposes to make the fight lethal: the winner could then kill the loser."
    _put(play, Proposal(kind="lethal", text=text, undecided=_sides(play.state)))


def _sides(state: Battle) -> list[str]:
    return list(dict.fromkeys(fighter.side for fighter in state.standing()))


def _put(play: Game, proposal: Proposal) -> None:
    play.state.proposal = proposal
    play.state.proposed |= bool(proposal.by)
    play.say(proposal.text)


def _agree(play: Game, fighter: Combatant) -> None:
    if proposal := play.state.proposal:
        for_others = proposal.kind != "lethal" and play.state.allies(fighter)
        play.say(f"{fighter.name} agrees{' for their side' if for_others else ''}.")
        proposal.agreed.append(fighter.name)
        proposal.undecided = [side for side in proposal.undecided if side != fighter.side]
        if not deciders(play.state, proposal):
            carry(play)


def refuse(play: Game, fighter: Combatant) -> None:
    play.state.proposal = None
    play.say(f"{fighter.name} refuses, so nothing changes.")


def carry(play: Game) -> None:
    state = play.state
    match state.proposal:
        case Proposal(kind="swap", by=by, weapons=weapons):
            hands.swap(play, state[by], weapons)
        case Proposal(kind="house_rule", rule=rule):
            state.house_rules.append(rule)
            play.say(f"The house rule is in force: “{rule}”")
        case Proposal(kind="lethal", agreed=agreed):
            _make_lethal(play, agreed)
    state.proposal = None


def _make_lethal(play: Game, agreed: list[str]) -> None:
    play.state.settings.lethal = True
    play.say("The fight is now lethal.")
    for fighter in play.state.fighters:
        fighter.exempt = not (fighter.npc or fighter.name in agreed)
        if fighter.exempt:
            play.say(f"{fighter.name} was not there to agree, and cannot be killed.")


def drop_if_moot(play: Game) -> None:
    """Leaving the battle is not consent."""
    state, proposal = play.state, play.state.proposal
    if proposal and (not deciders(state, proposal) or (proposal.by and not state[proposal.by].standing)):
        state.proposal = None
        play.say("The proposal lapses.")
