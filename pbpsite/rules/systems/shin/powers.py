"""What a Shin GM can do beyond the powers that every system has."""

from collections.abc import Iterator

from pbpsite.rules.fields import Number, Several, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.shin import additions, beasts, path, stances
from pbpsite.rules.systems.shin.settings import LONGEST_FIELD
from pbpsite.rules.systems.shin.state import Battle, Combatant, Game

GROUP = "The battle"


def powers(state: Battle) -> Iterator[Offer]:
    if undecided := beasts.undecided(state):
        for beast in undecided:
            yield from beasts.fates(beast)
        return
    if not state.over:
        yield from additions.powers(state)
        yield from _over_the_battle(state)
    for fighter in state.fighters:
        if fighter.npc and not fighter.gone:
            yield beasts.second_form(fighter)
        if fighter.standing and not state.over:
            yield from _over(state, fighter)


def _over_the_battle(state: Battle) -> Iterator[Offer]:
    field = {
        "length": Number("Length in feet", 1, LONGEST_FIELD, optional=True, help="Blank turns distance off."),
        "move_limit": Number(
            "Feet of movement a turn", 0, LONGEST_FIELD, optional=True, help="Blank for any."
        ),
    }
    now = {"length": state.settings.field, "move_limit": state.settings.move_limit}
    yield Offer("set_field", "Set the field", _set_field, field, suggested=now, group=GROUP)
    if dormant := [beast for beast in state.standing() if beast.dormant]:
        first = min(beast.position for beast in dormant)
        next_group = [beast.name for beast in dormant if beast.position == first]
        which = Several("Monsters", options([beast.name for beast in dormant]), least=1, default=next_group)
        yield Offer("wake", "Wake waiting monsters", _wake, {"monsters": which}, group=GROUP)
    if state.phases and state.waiting and not state.questions:
        hint = "Whoever has not yet acted passes."
        yield Offer("close_phase", "Close this phase", _close_phase, group=GROUP, hint=hint)


def _over(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    if state.settings.field:
        where = {"position": Number("Position in feet", 0, state.settings.field)}
        yield Offer("place", "Change position", _place, where, fixed=fixed)
    enemies = {"victims": Several("Victims", options([enemy.name for enemy in state.enemies(fighter)]))}
    hint = "For one turn, their Radius moves hit the main target and exactly these."
    yield Offer("radius_victims", "Choose Radius victims", _choose_victims, enemies, fixed=fixed, hint=hint)
    yield additions.extractor(fighter)
    if fighter.npc and not fighter.dormant:
        hint = "It sits out every round until it is hurt or woken."
        yield Offer("set_waiting", "Mark as waiting", _set_waiting, fixed=fixed, hint=hint)
    if fighter.npc:
        key, label = (
            ("mortal", "Let it die at 0 HP") if fighter.sheet.undying else ("undying", "Ask me at 0 HP")
        )
        yield Offer(key, label, _toggle_undying, fixed=fixed)


def _set_field(play: Game, length: int | None, move_limit: int | None) -> None:
    state = play.state
    state.settings.field, state.settings.move_limit = length, move_limit
    pace = "" if move_limit is None else f", and a move covers up to {move_limit} ft"
    play.say(f"The field is now {length} ft long{pace}." if length else "Distance no longer counts.")
    for fighter in state.fighters:
        if length and fighter.position > length:
            _place(play, fighter.name, length)


def _place(play: Game, fighter: str, position: int) -> None:
    path.place(play.state, play.state[fighter], position)
    play.say(f"{fighter} is now at {position} ft.")


def _wake(play: Game, monsters: list[str]) -> None:
    for name in monsters:
        beasts.wake(play, play.state[name])


def _close_phase(play: Game) -> None:
    play.say("The phase is closed.")
    for name in play.state.waiting:
        stances.wait(play, play.state[name])


def _choose_victims(play: Game, fighter: str, victims: list[str]) -> None:
    play.state[fighter].victims = victims
    play.say(f"{fighter}'s next Radius moves will hit {', '.join(victims) or 'as usual'}.")


def _set_waiting(play: Game, fighter: str) -> None:
    play.state[fighter].dormant = True
    play.say(f"{fighter} is waiting, and takes no turns.")


def _toggle_undying(play: Game, fighter: str) -> None:
    beast = play.state[fighter]
    beast.sheet.undying = not beast.sheet.undying
    rule = "a GM decides its fate" if beast.sheet.undying else "it dies"
    play.say(f"A GM has ruled on what happens to {fighter} at 0 HP.", rule)
    play.system.review(play, beast)
