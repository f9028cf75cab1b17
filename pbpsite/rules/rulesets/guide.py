"""A rule set's rules page: the owner's words, then every part read back as plain sentences."""

from collections.abc import Iterator, Sequence

from pbpsite.dice.formulas.formula import Formula
from pbpsite.rules.descriptions.guide import Guide, Part, Section, Table
from pbpsite.rules.numbers import capitalised, count
from pbpsite.rules.rulesets.compiling.program import BRACES, Program
from pbpsite.rules.rulesets.compiling.sheet_fields import stat_options
from pbpsite.rules.rulesets.format.battles import EDGES, LASTS, TARGETS, Action, Answer, Condition, Step
from pbpsite.rules.rulesets.format.characters import REACHED_BY, Column, Input, PoolRule, SheetField
from pbpsite.rules.rulesets.format.ruleset import ROUNDING
from pbpsite.rules.rulesets.playing.open_table import ANCHOR

ORDERS = {
    "joining": "Fighters take turns in the order in which they joined.",
    "once": "Fighters take turns in an order that is fixed at the start.",
    "each_round": "Fighters take turns in an order that is worked out again each round.",
    "sides": "The sides take turns. Within a side, fighters act in any order.",
    "free": "There are no turns to wait for: anyone may act, unless someone has a choice open.",
    "secret": "Each round everyone chooses in secret. The last choice reveals them all, and they are played.",
}
OPEN_TABLE = (
    "On your turn, say what you do. You can roll dice, which may name your stats, and change pools and "
    "conditions. A change to your own fighter happens at once. A change to anyone else waits until their "
    "player accepts it or a GM applies it."
)
CATALOG = (
    "The community's catalog holds items and abilities. Each says what it takes to use. One that makes an "
    "attack follows that action's steps for each target, and its own effects arrive with the first damage."
)
_WHO = {"gm": "set by a GM", "players": "player characters only", "npcs": "NPCs only"}
_KINDS = {"text": "text", "flag": "yes or no", "dice": "dice"}


class GuideWriter:
    """Each public method reads one part back, for the rules page or for a builder's preview."""

    def __init__(self, program: Program) -> None:
        self.program, self.ruleset = program, program.ruleset

    def guide(self) -> Guide:
        rules = self.ruleset
        sections = [
            *(
                Section(f"words-{n}", each.title, _paragraphs(each.text))
                for n, each in enumerate(rules.words, 1)
            ),
            Section("sheet", "Characters", list(self._characters())),
            Section("pools", "Pools", [self.pool(pool) for pool in rules.pools]),
            Section("order", "Turns", list(self.order())),
            Section(ANCHOR, "Acting in your own words", [OPEN_TABLE] if rules.open_table else []),
            *(Section(f"action-{each.key}", each.label, list(self.action(each))) for each in rules.actions),
            *(
                Section(f"question-{each.key}", each.label, [self.answer(answer) for answer in each.answers])
                for each in rules.questions
            ),
            *(Section(f"shared-{each.key}", each.label, self.steps(each.steps)) for each in rules.shared),
            Section("conditions", "Conditions", [self.condition(each) for each in rules.conditions]),
            Section("checks", "Checks", list(self._checks())),
            Section("tables", "Tables", list(self._tables())),
            Section("catalog", "Items and abilities", [CATALOG]),
        ]
        return Guide(
            "This page is made from the community's rule set.", [each for each in sections if each.parts]
        )

    def _formula(self, text: str) -> Formula:
        return self.program.formulas[text]

    def _sentence(self, words: str) -> str:
        people = {"self": "the fighter", "user": "the user", "target": "the target"}
        return BRACES.sub(lambda braces: people.get(braces[1].lower(), f"({braces[1]})"), words)

    def _characters(self) -> Iterator[Part]:
        rules, functions = self.ruleset, self.program.names.functions
        if rules.sheet:
            yield Table(
                "The sheet", ["Field", "Holds"], [[each.label, self.holds(each)] for each in rules.sheet]
            )
        for limit in rules.limits:
            who = f" ({_WHO[limit.who]})" if limit.who in _WHO else ""
            yield f"A legal sheet has {self._formula(limit.rule)}{who}."
        if rules.derived:
            rows = [
                [each.label + (each.takes and f"({each.takes})"), str(functions[each.key])]
                for each in rules.derived
            ]
            yield Table("Derived values", ["Value", "Formula"], rows)
        if levels := rules.levels:
            first = self.program.fields[levels.field].least
            ways = [
                f"{each.experience} experience"
                if each.reached_by == "experience"
                else REACHED_BY[each.reached_by]
                for each in levels.ranks
            ]
            rows = [
                [str(first + n), each.label, ways[n] if n else "Starting out"]
                for n, each in enumerate(levels.ranks)
            ]
            yield Table("Levels", ["Level", "Name", "Reached by"], rows)

    def holds(self, part: Input) -> str:
        if isinstance(part, SheetField) and part.kind == "list":
            columns = "".join(f"; {each.label} ({self.holds(each)})" for each in part.columns)
            text = f"up to {part.rows}, each with a name{columns}"
        elif isinstance(part, Column) and part.kind == "stat":
            text = ", ".join(stat_options(self.ruleset, part).values())
        elif part.kind == "choice":
            text = ", ".join(option.label for option in part.options)
        else:
            text = _KINDS.get(part.kind, f"{part.least} to {part.most}")
        return f"{text}; {_WHO[part.who]}" if isinstance(part, SheetField) and part.who in _WHO else text

    def pool(self, pool: PoolRule) -> str:
        start = self._formula(pool.start) if pool.start else "the maximum" if pool.most else 0
        earlier = [
            each.label for each in self.ruleset.pools[: self.ruleset.pools.index(pool)] if each.takes_damage
        ]
        return _joined(
            f"{pool.label} has a maximum of {self._formula(pool.most)}."
            if pool.most
            else f"{pool.label} has no maximum.",
            f"It starts at {start}{', and again as each of your turns starts' * pool.resets}.",
            pool.gain and f"It gains {self._formula(pool.gain)} as each of your turns starts.",
            pool.takes_damage and f"It takes damage{f' once {earlier[-1]} is used up' if earlier else ''}.",
            pool.puts_out and f"At 0 you are {self.ruleset.out}, and lose your conditions.",
            pool.lasts and "It lasts between battles.",
        )

    def order(self) -> Iterator[str]:
        order = self.ruleset.order
        yield _joined(
            ORDERS[order.kind],
            order.by and f"The highest {self._formula(order.by)} goes first. Ties go by joining order.",
            order.idle_npcs and "NPCs never act.",
        )
        yield (
            "A turn is one action."
            if order.actions == "1"
            else f"Actions in a turn: {self._formula(order.actions)}."
        )
        rounded = ROUNDING[self.ruleset.rounding].lower()
        yield f"Damage is never below 0. Damage and pools are rounded {rounded}. The last side standing wins."

    def action(self, action: Action) -> Iterator[str]:
        several = f" (up to {action.most_targets})" if action.most_targets > 1 else ""
        about = _joined(
            action.hint,
            action.targets != "none"
            and f"Aimed at {TARGETS[action.targets].lower()}{several}{', even if out' * action.even_out}.",
            action.picks and f"Choose one {self.program.fields[action.picks].row}.",
            action.takes != 1 and f"It takes {count(action.takes, 'action')}.",
            self._terms(action),
            action.uses and f"Uses in a battle: {self._formula(action.uses)}.",
            action.cooldown and f"It is then blocked for {count(action.cooldown, 'turn')}.",
            action.priority and f"Its priority is {self._formula(action.priority)}.",
        )
        yield about or "It takes one action."
        yield from self.steps(action.steps)

    def answer(self, answer: Answer) -> str:
        return _joined(
            f"{answer.label}:", self._terms(answer), *self.steps(answer.steps) or ["Nothing more happens."]
        )

    def _terms(self, answer: Answer) -> str:
        costs = [
            f"{self._formula(cost.amount)} {self.program.pools[cost.pool].label}" for cost in answer.costs
        ]
        return _joined(
            answer.requires and f"It needs {self._formula(answer.requires)}.",
            costs and f"It costs {' and '.join(costs)}.",
        )

    def condition(self, condition: Condition) -> str:
        stats = self.program.names.stats
        lasts = (
            f"for {self._formula(condition.turns)} of the bearer's turns"
            if condition.turns
            else LASTS[condition.lasts].lower()
        )
        return _joined(
            f"{condition.label}{condition.text and f' ({condition.text})'} lasts {lasts}.",
            "It stacks." if condition.stacks else "A new one replaces the old.",
            condition.loses_turn and "The bearer loses their turn.",
            *(
                f"{stats[each.stat].label} changes by {self._formula(each.by)}."
                for each in condition.stat_changes
            ),
            condition.steps and f"{EDGES[condition.edge]}:",
            *self.steps(condition.steps, "the bearer"),
        )

    def steps(self, steps: Sequence[Step], usual: str = "the target") -> list[str]:
        sentences = []
        for step in steps:
            openings = ["for each target, "] * step.each + (
                [f"if {self._formula(step.when)}, "] if step.when else []
            )
            sentences.append(capitalised("".join(openings) + self._deed(step, usual)))
        return sentences

    def _deed(self, step: Step, usual: str) -> str:
        program = self.program
        whom = {"self": "yourself", "user": "the user", "target": "the target"}.get(step.on, usual)
        amount = self._formula(step.amount) if step.amount else None
        pool = program.pools[step.pool].label if step.pool else ""
        condition = program.conditions[step.condition].label if step.condition else "every harmful condition"
        said = f"“{capitalised(self._sentence(step.words))}”"
        if step.do == "roll" and amount:
            verb = (
                f"{whom} rolls"
                if step.on in ("target", "user")
                else "roll"
                if amount.reach().dice
                else "work out"
            )
            return f"{verb} {amount}, and call it {step.name}."
        if step.do == "ask":
            answers = " or ".join(answer.label for answer in program.questions[step.question].answers)
            return f"{'you choose' if step.on == 'self' else f'{whom} chooses'} {answers}."
        if step.do == "run":
            return f"follow the steps of {program.shared[step.shared].label}."
        return {
            "damage": f"deal {amount} damage to {whom}{pool and f', straight off {pool}'}.",
            "heal": f"heal {whom}{pool and f' in {pool}'} by {amount}{', even if out' * step.revives}.",
            "change": f"add {amount} to {pool}, for {whom}.",
            "add": f"make {whom} {condition}.",
            "end": f"end {condition} on {whom}.",
            "say": f"the log says: {said}",
            "stop": f"stop there: {said}" if step.words else "stop there.",
            "end_turn": "your turn ends.",
        }[step.do]

    def _checks(self) -> Iterator[Part]:
        for check in self.ruleset.checks:
            title = f"{check.label}: roll {self._formula(check.roll)}"
            rows = [
                [
                    f"From {self._formula(each.least)}" if each.least else "The lowest totals",
                    each.label,
                    each.text,
                ]
                for each in check.outcomes
            ]
            yield Table(title, ["Total", "Outcome", "Meaning"], rows) if rows else f"{title}."

    def _tables(self) -> Iterator[Table]:
        for table in self.ruleset.tables:
            look_up = self.program.names.look_ups[table.key]
            head, rows = look_up.headings, look_up.rows
            full = [row + [""] * (len(head) - len(row)) for row in rows]
            yield Table(f"{table.label} (anything else: {table.otherwise})", head, full)


def _joined(*sentences: object) -> str:
    return " ".join(str(each) for each in sentences if each)


def _paragraphs(text: str) -> list[Part]:
    return [paragraph.strip() for paragraph in text.split("\n\n") if paragraph.strip()]
