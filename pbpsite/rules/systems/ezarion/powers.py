"""A GM's powers beyond the common ones."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Number, Several, options
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.actions import feats, proposals
from pbpsite.rules.systems.ezarion.combat import fates, hands, saves
from pbpsite.rules.systems.ezarion.settings import Settings
from pbpsite.rules.systems.ezarion.state import Attack, Battle, Combatant, Game
from pbpsite.rules.working import noted

GROUP = "The rules"


def powers(state: Battle) -> Iterator[Offer]:
    if state.over:
        return
    if state.settings.lethal:
        yield Offer("non_lethal", "Make the fight non-lethal", _lift_lethality, group=GROUP, rule="death")
    if state.winner is None:
        yield from _over_the_rules(state)
    yield from (_over_a_save(state, attack) for attack in state.pending if attack.threats)
    for fighter in state.fighters:
        if fighter.standing and state.winner is None and state.settings.mode == "dice":
            yield from _over_a_fighter(state, fighter)
        if state.settings.lethal and fighter.fate in ("", "doomed"):
            yield _over_tickets(fighter)


def _over_the_rules(state: Battle) -> Iterator[Offer]:
    consent = "Every side must then agree to it."
    if state.proposal and state.proposal.kind == "swap":
        yield Offer("approve", "Approve the swap", proposals.carry, group=GROUP, hint=state.proposal.text)
    if not state.proposal and not proposals.no_room(state):
        label = "Propose a house rule"
        yield Offer("house_rule", label, proposals.ask_for_rule, proposals.RULE, group=GROUP, hint=consent)
    if not state.proposal and not state.settings.lethal:
        hint = "Every side and every player's character must then agree to it."
        yield Offer("lethal", "Propose a lethal fight", proposals.ask_for_lethal, group=GROUP, hint=hint)
    if state.settings.mode == "dice":
        yield _over_the_dice(state.settings)


def _over_the_dice(settings: Settings) -> Offer:
    declared = fields_of(Settings)
    fields = {
        "die": replace(declared["die"], default=settings.die, advanced=False),
        "ties": replace(declared["ties"], default=settings.ties, advanced=False),
        # No default here, since a blank means the attack's total.
        "save_against": replace(declared["save_against"], advanced=False),
    }
    now = {"save_against": settings.save_against}
    return Offer("set_rules", "Change the die, ties or saves", _set_rules, fields, suggested=now, group=GROUP)


def _over_a_save(state: Battle, attack: Attack) -> Offer:
    return Offer(
        "set_save",
        f"Set the save against {attack.title} on {attack.target}",
        _set_save,
        {"number": Number("A save must reach", 1)},
        fixed={"hit": str(attack.id)},
        suggested={"number": max(1, saves.needed(state, attack))},
        shows=(attack.source,),
        group="Pending hits",
    )


def _over_tickets(fighter: Combatant) -> Offer:
    fields = {"tickets": Number("Death tickets", 0, 99, default=fighter.tickets)}
    hint = "For this battle. The sheet keeps its own count."
    return Offer(
        "set_tickets", "Set death tickets", _set_tickets, fields, fixed={"fighter": fighter.name}, hint=hint
    )


def _over_a_fighter(state: Battle, fighter: Combatant) -> Iterator[Offer]:
    fixed = {"fighter": fighter.name}
    if all(feat.fighter != fighter.name for feat in state.feats):
        yield feats.power(fighter)
    if fighter.sheet.weapons:
        yield Offer(
            "swap",
            "Set the weapons in hand",
            _swap,
            hands.field(fighter.sheet),
            fixed=fixed,
            suggested={"held": fighter.held},
        )
    one_handed = options([weapon.name for weapon in fighter.sheet.weapons if not weapon.two_handed])
    if len(one_handed) > 1:
        field = Several(
            "May be dual-wielded", one_handed, help="Any two that are ticked may strike together."
        )
        yield Offer(
            "dual_wield",
            "Rule on dual wielding",
            _pair,
            {"weapons": field},
            fixed=fixed,
            suggested={"weapons": fighter.pairable},
        )


def _lift_lethality(play: Game) -> None:
    play.state.settings.lethal = False
    fates.reopen(play.state)
    play.say("The fight is no longer lethal.")


def _set_rules(play: Game, **rules: Any) -> None:
    settings = play.state.settings = structs.replace(play.state.settings, **rules)
    against = settings.save_against or "the attack's total"
    play.say(
        f"The die is a d{settings.die}, ties go to the {settings.ties}, and a save must reach {against}."
    )


def _set_save(play: Game, hit: str, number: int) -> None:
    attack: Attack = next(each for each in play.state.pending if str(each.id) == hit)
    for rider in attack.threats:
        rider.save = number
    play.say(f"{attack.target}'s saves against {attack.title} must reach {number}.")


def _set_tickets(play: Game, fighter: str, tickets: int) -> None:
    who = play.state[fighter]
    before, who.tickets = who.tickets, tickets
    if who.fate == "doomed" and not tickets:
        who.fate = ""  # the winner chose while there was a way out, so they choose again
    play.say(f"{fighter}'s death tickets are changed.", noted(f"{before} → {tickets}", who))


def _swap(play: Game, fighter: str, held: list[str]) -> None:
    hands.check(play.state[fighter].sheet, held)
    hands.swap(play, play.state[fighter], held)


def _pair(play: Game, fighter: str, weapons: list[str]) -> None:
    play.state[fighter].pairable = weapons
    ruling = f"may dual-wield {hands.listed(weapons)}" if len(weapons) > 1 else "may not dual-wield"
    play.say(f"{fighter} {ruling}.")
