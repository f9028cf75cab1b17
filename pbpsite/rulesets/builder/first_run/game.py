"""The rule set that the answers describe."""

from itertools import count

from pbpsite.dice.formulas.parser import spelled
from pbpsite.dice.grammar.sums import name_key
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import Values
from pbpsite.rules.problems import Path
from pbpsite.rules.rulesets.format.battles import Action, Order, Step
from pbpsite.rules.rulesets.format.characters import Check, Derived, PoolRule, SampleFighter
from pbpsite.rules.rulesets.format.fields import key_from
from pbpsite.rules.rulesets.format.ruleset import FORMAT, RuleSet
from pbpsite.rulesets.builder.first_run.proposals import Suggestion

ATTACKS = {
    "over": "A roll must reach a number",
    "opposed": "Both roll, and the attacker must roll higher",
    "under": "A roll must not go over the attacker’s skill",
    "always": "It always hits",
    "sums": "Players describe it and do the sums",
}
MISS = "{user} misses {target}."


def characters(name: str, proposal: Suggestion, kept: list[str]) -> RuleSet:
    """The sheet alone, which is all that the other answers can name."""
    values = {key: value for key, value in proposal.values.items() if key in kept}
    return RuleSet(
        format=FORMAT,
        name=name,
        sheet=[stored.copy(each) for each in proposal.fields if each.key in kept],
        samples=[SampleFighter(name=each, sheet=values) for each in ("Rowan", "Sage")],
    )


class Game:
    """`asked` tells which answer each part came from, so that a fault is shown beside that answer."""

    def __init__(self, name: str, proposal: Suggestion, answers: Values) -> None:
        self.answers = answers
        self.ruleset = ruleset = characters(name, proposal, answers.get("fields", []))
        self.asked: dict[Path, str] = {("pools", 0, "label"): "pool", ("pools", 0): "most"}
        self.asked |= {("order", "kind"): "kind", ("order",): "by"}
        ruleset.out = answers["out"]
        self._ranges(proposal)
        self._pools(proposal)
        ordered = answers["kind"] not in ("joining", "free")
        ruleset.order = Order(kind=answers["kind"], by=answers["by"] if ordered else "")
        ruleset.open_table = answers["attack"] == "sums"
        if not ruleset.open_table:
            steps = self._steps(answers["attack"])
            ruleset.actions = [Action(label="Attack", key="attack", targets="enemy", steps=steps)]
        if answers["die"]:
            self._checks(answers["die"])

    def _ranges(self, proposal: Suggestion) -> None:
        least, most, values = self.answers["lowest"], self.answers["highest"], self.ruleset.samples[0].sheet
        for index, each in enumerate(self.ruleset.sheet):
            if each.kind == "number" and each.key not in proposal.pools.values():
                each.least = each.least if least is None else least
                each.most = each.most if most is None else most
                if not each.least <= values[each.key] <= each.most:
                    values[each.key] = (each.least + each.most) // 2
                self.asked["sheet", index, "most"] = "highest"

    def _pools(self, proposal: Suggestion) -> None:
        ruleset, label = self.ruleset, self.answers["pool"]
        vital = PoolRule(label=label, key=key_from(label), most=self.answers["most"])
        vital.takes_damage = vital.puts_out = True
        labels = {each.key: each.label for each in ruleset.sheet}
        ruleset.pools = [vital] + [
            PoolRule(label=name, key=key_from(name), most=spelled(labels[key]))
            for name, key in proposal.pools.items()
            if key in labels and key_from(name) != vital.key and spelled(labels[key]) != vital.most
        ]

    def _checks(self, die: str) -> None:
        maxima = {name_key(pool.most) for pool in self.ruleset.pools}
        self.asked["checks",] = "die"
        self.ruleset.checks = [
            Check(label=each.label, key=each.key, roll=f"{die} + {spelled(each.label)}")
            for each in self.ruleset.sheet
            if each.kind == "number" and name_key(each.label) not in maxima
        ]

    def _steps(self, attack: str) -> list[Step]:
        answers, steps = self.answers, []
        if attack != "always":
            roll = self._free("Attack roll")
            self.asked["actions", 0, "steps", 0] = "roll"
            steps.append(Step(do="roll", name=roll, amount=answers["roll"]))
            if attack == "opposed":
                dice, defence = self._stat("Defence dice", "against"), self._free("Defence roll")
                steps.append(Step(do="roll", on="target", name=defence, amount=f"target.{dice}"))
                miss = f"{roll} <= {defence}"
            elif attack == "under":
                miss = f"{roll} > {self._stat('Chance to hit', 'against')}"
            else:
                miss = f"{roll} < target.{self._stat('Defence', 'against')}"
            self.asked["actions", 0, "steps", len(steps)] = "against"
            steps.append(Step(do="stop", when=miss, words=MISS))
        armour = f" - target.{self._stat('Protection', 'armour')}" if answers["armour"] else ""
        self.asked["actions", 0, "steps", len(steps)] = "damage"
        damage = f"({answers['damage']})" if armour and {*"<>="} & {*answers["damage"]} else answers["damage"]
        return [*steps, Step(do="damage", amount=damage + armour)]

    def _stat(self, label: str, question: str) -> str:
        """The name of a fighter's own number: a field if the answer is just that, or else a derived value."""
        formula, ruleset = self.answers[question], self.ruleset
        if name_key(formula) in {name_key(each.label) for each in ruleset.sheet if each.kind == "number"}:
            return str(formula)
        self.asked["derived", len(ruleset.derived)] = question
        label = self._free(label)
        ruleset.derived.append(Derived(label=label, key=key_from(label), formula=formula))
        return label

    def _free(self, label: str) -> str:
        taken = {each.key for each in (*self.ruleset.sheet, *self.ruleset.pools)}
        return next(each for n in count() if key_from(each := "Total " * n + label) not in taken)
