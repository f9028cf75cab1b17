"""Feats: a GM names a stat and a number, and the player rolls. It costs no turn."""

from pbpsite.rules.inputs.fields import Choice, Number, Text
from pbpsite.rules.offers import Offer
from pbpsite.rules.systems.ezarion.combat import rolls
from pbpsite.rules.systems.ezarion.state import Battle, Combatant, Feat, Game, Roll
from pbpsite.rules.systems.ezarion.stats import ROLLED
from pbpsite.rules.working import noted

FIELDS = {
    "name": Text("The feat", 100, help="Such as “Lift the portcullis”."),
    "stat": Choice("Stat", ROLLED, default="strength"),
    "difficulty": Number("Total needed", 1),
}


def of(state: Battle, fighter: Combatant) -> Feat:
    return next(feat for feat in state.feats if feat.fighter == fighter.name)


def power(fighter: Combatant) -> Offer:
    hint = "The battle waits while they roll a stat against your number."
    return Offer(
        "set_feat", "Set a feat", _set, FIELDS, fixed={"fighter": fighter.name}, hint=hint, rule="feats"
    )


def offers(state: Battle, fighter: Combatant) -> list[Offer]:
    feat = of(state, fighter)
    prospect = rolls.prospect(state, rolls.bonus(fighter, feat.stat), feat.difficulty)
    hint = f"Roll {ROLLED[feat.stat]}. {prospect}"
    return [
        Offer("feat", feat.name, _attempt, group="Feat", hint=hint, rule="feats", default=True),
        Offer("decline", "Do not attempt it", decline, group="Feat", rule="feats"),
    ]


def _set(play: Game, fighter: str, name: str, stat: str, difficulty: int) -> None:
    play.state.feats.append(Feat(fighter=fighter, name=name, stat=stat, difficulty=difficulty))
    play.say(f"{fighter} is set a feat of {ROLLED[stat]}, needing {difficulty}: {name}.")


def _attempt(play: Game, fighter: Combatant) -> None:
    feat = of(play.state, fighter)
    roll = rolls.throw(play, rolls.modifiers(play, fighter, feat.stat))
    play.say(f"{fighter.name} attempts the feat: {feat.name}.", roll.working(fighter))
    if roll.total < feat.difficulty and rolls.may_reroll(play, fighter, roll):
        feat.open_roll = roll
    else:
        stand(play, feat, roll)


def stand(play: Game, feat: Feat, roll: Roll) -> None:
    play.state.feats.remove(feat)
    working = noted(f"{roll.total} against {feat.difficulty}", play.state[feat.fighter])
    if roll.total >= feat.difficulty:
        play.say(f"{feat.fighter} succeeds.", working, "good")
    else:
        play.say(f"{feat.fighter} fails.", working, "miss")


def decline(play: Game, fighter: Combatant) -> None:
    feat = of(play.state, fighter)
    play.state.feats.remove(feat)
    play.say(f"{fighter.name} does not attempt the feat: {feat.name}.")
