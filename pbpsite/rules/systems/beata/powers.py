"""A GM's powers beyond those of every system."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from pbpsite.rules.battle import effects
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Fields, Flag, Number, Several, Text, options
from pbpsite.rules.numbers import show
from pbpsite.rules.offers import Offer
from pbpsite.rules.problems import Refusal
from pbpsite.rules.systems.beata.actions import environment
from pbpsite.rules.systems.beata.combat import conditions, mind
from pbpsite.rules.systems.beata.settings import STUN_LOCKS, Settings
from pbpsite.rules.systems.beata.sheets import charts
from pbpsite.rules.systems.beata.sheets.moves import GIFT, MOVES
from pbpsite.rules.systems.beata.sheets.sheet import Sheet
from pbpsite.rules.systems.beata.state import Battle, Combatant, Game
from pbpsite.rules.working import noted

GROUP = "The battle"


def powers(state: Battle) -> Iterator[Offer]:
    if not state.over:
        yield from _over_the_battle(state)
    for fighter in state.fighters:
        if fighter.standing and not state.over:
            yield from _over_effects(fighter)
            yield from () if fighter.owner else _over_sheet(fighter)
        if not fighter.owner and not fighter.gone:
            injury = {"injury": Text("What the player agrees to", 200)}
            yield Offer(
                "consent", "Record consent to an injury", _consent, injury, fixed={"fighter": fighter.name}
            )


def _over_the_battle(state: Battle) -> Iterator[Offer]:
    if gaining := [each.name for each in environment.gainers(state)]:
        everyone = options([each.name for each in state.standing() if not each.owner])
        who = {"fighters": Several("Who gains", everyone, least=1, default=gaining)}
        yield Offer("mark_environment", "Mark who gains from the environment", _mark, who, group=GROUP)
    cap = _as_now(state.settings, "small_summon_cap")
    yield Offer("cap_summons", "Cap small summons", _cap, cap, group=GROUP, hint="Those already here stay.")
    lock = _as_now(state.settings, "stun_lock")
    yield Offer("stun_locks", "Allow or bar stun locks", _stun_locks, lock, group=GROUP)


def _over_sheet(fighter: Combatant) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    ranks = {
        key: Number(label, charts.LOWEST, charts.HIGHEST, default=getattr(fighter.sheet, key))
        for key, label in charts.RANKS.items()
    }
    hint = "SP and HP follow, and damage already taken stays."
    yield Offer("set_ranks", "Change levels", _set_ranks, ranks, fixed=fixed, hint=hint)
    allowed = _as_now(structs.replace(fighter.sheet, moves=fighter.allowed), "moves", "self_only")
    yield Offer("allow_moves", "Change allowed moves", _allow, allowed, fixed=fixed)
    spent = {move.key: move.name for move in GIFT if move.once and fighter.used.get(move.name)}
    if spent:
        move = {"move": Choice("Move", spent)}
        yield Offer("restore_move", "Restore a once-a-fight move", _restore, move, fixed=fixed)


def _over_effects(fighter: Combatant) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    if hold := mind.hold_on(fighter):
        mode = {"mode": Choice("Effect", mind.MODES, default=hold.kind)}
        yield Offer("direct_mind", "Direct the Mind Alteration", _direct_mind, mode, fixed=fixed)
        yield Offer("end_mind", "End the Mind Alteration", _end_mind, fixed=fixed)
    if any(map(conditions.is_weakening, fighter.effects)):
        curable = {"curable": Flag("Healing can end it", default=fighter.effect("weaken") is not None)}
        yield Offer("rule_weakening", "Rule on curing the Weakening", _rule_weakening, curable, fixed=fixed)
    if fighter.loses("turn"):
        yield Offer("end_stun", "End the stun", _end_stun, fixed=fixed)


def _as_now(values: Settings | Sheet, *keys: str) -> Fields:
    """These declared fields, each opening with its present value."""
    declared = fields_of(type(values))
    return {
        key: replace(declared[key], default=getattr(values, key), advanced=False, section="") for key in keys
    }


def _mark(play: Game, fighters: list[str]) -> None:
    play.say(f"The environment suits {', '.join(fighters)}.")
    environment.mark(play, fighters)


def _cap(play: Game, small_summon_cap: int) -> None:
    play.state.settings.small_summon_cap = small_summon_cap
    play.say(f"Small summons are capped at {small_summon_cap} for each summoner.")


def _stun_locks(play: Game, stun_lock: str) -> None:
    play.state.settings.stun_lock = stun_lock
    play.say(f"Stun locks are now {STUN_LOCKS[stun_lock].lower()}.")


def _set_ranks(play: Game, fighter: str, **ranks: int) -> None:
    who = play.state[fighter]
    changes = [
        f"{charts.RANKS[key]} {who.base[key]} → {ranks[key]}" for key in ranks if ranks[key] != who.base[key]
    ]
    for key, rank, row in charts.POOL_ROWS:
        if change := row[ranks[rank] - 1] - row[who.sheet.ranks[rank] - 1]:
            pool, before = who.pools[key], who.pools[key].now
            pool.now, pool.most = (max(Fraction(0), value + change) for value in (pool.now, pool.most))
            changes.append(f"{key.upper()} {show(before)} → {show(pool.now)}")
    who.base |= ranks
    who.sheet = structs.replace(who.sheet, **ranks)
    _report(play, who, f"{fighter}'s levels are changed.", changes)
    play.system.review(play, who)


def _allow(play: Game, fighter: str, moves: list[str], self_only: list[str]) -> None:
    who = play.state[fighter]
    sheet = who.sheet
    changes = [
        *_new_in(moves, who.allowed, "Now allowed"),
        *_new_in(who.allowed, moves, "No longer allowed"),
        *_new_in(self_only, sheet.self_only, "No longer for an ally"),
        *_new_in(sheet.self_only, self_only, "Now also for an ally"),
    ]
    sheet.moves, sheet.self_only = moves, self_only
    who.barred = [key for key in sheet.allowed if key not in moves]
    _report(play, who, f"{fighter}'s allowed moves are changed.", changes)


def _new_in(moves: list[str], others: list[str], heading: str) -> list[str]:
    new = [MOVES[key].name for key in moves if key not in others]
    return [f"{heading}: {', '.join(new)}"] if new else []


def _report(play: Game, who: Combatant, text: str, changes: list[str]) -> None:
    if not changes:
        raise Refusal("Nothing was changed.")
    play.say(text, noted("; ".join(changes), who))


def _restore(play: Game, fighter: str, move: str) -> None:
    del play.state[fighter].used[MOVES[move].name]
    play.say(f"{fighter} can use {MOVES[move].name} again.")


def _direct_mind(play: Game, fighter: str, mode: str) -> None:
    if hold := mind.hold_on(play.state[fighter]):
        mind.alter(play, play.state[fighter], mode, hold.source)


def _end_mind(play: Game, fighter: str) -> None:
    mind.release(play, play.state[fighter])


def _rule_weakening(play: Game, *, fighter: str, curable: bool) -> None:
    for effect in filter(conditions.is_weakening, play.state[fighter].effects):
        conditions.set_curable(effect, curable=curable)
    play.say(f"Healing {'can' if curable else 'cannot'} end the Weakening on {fighter}.")


def _end_stun(play: Game, fighter: str) -> None:
    effects.end(play, play.state[fighter], lambda effect: bool(effect.loses))


def _consent(play: Game, fighter: str, injury: str) -> None:
    play.say(f"{fighter}'s player consents to an injury: {injury}")
