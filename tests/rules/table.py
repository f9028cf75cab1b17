"""One tiny battle for one test, with its dice written out."""

import pytest

from pbpsite.dice.sources import FixedDice
from pbpsite.posts import render
from pbpsite.rules import engine
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.commands import Command, Entrant
from pbpsite.rules.odds import odds
from pbpsite.rules.presenters import scene, turn_post
from pbpsite.rules.problems import Refusal

GM = None


def entrant(system, name, side, *, npc=False, hidden=False, catalog=(), options=None, **sheet):
    abilities = [read_ability(system, entry) for entry in catalog]
    for ability in abilities:
        ability.quantity = 2 if ability.consumed else None
    return Entrant(
        name=name, side=side, sheet=sheet, npc=npc, hidden=hidden, abilities=abilities, options=options or {}
    )


class Table:
    """`table.do("Ash", "attack", 12, 7, targets=["Bo"])` must draw exactly those faces."""

    def __init__(self, system, *entrants, dice=(), **settings):
        self.system = system
        self._keep(dice, lambda source: engine.start(system, settings, entrants, source))

    def __getitem__(self, name):
        return self.state[name]

    def do(self, by, action, /, *faces, **arguments):
        command = Command(by, action, arguments)
        return self._keep(faces, lambda source: engine.play(self.system, self.state, command, source))

    def join(self, newcomer, *faces):
        return self._keep(faces, lambda source: engine.admit(self.system, self.state, newcomer, source))

    def refusal(self, by, action, /, **arguments):
        with pytest.raises(Refusal) as refused:
            self.do(by, action, **arguments)
        return str(refused.value)

    def odds(self, by, action, /, **arguments):
        return odds(self.system, self.state, Command(by, action, arguments))

    def legal(self, name):
        fighter = name and self[name]
        return [offer.id for offer in engine.offers(self.system, self.state, fighter) if not offer.why_not]

    def effects(self, name):
        return [effect.name for effect in self[name].effects]

    def set_pool(self, name, pool, to, *faces):
        return self.do(GM, "set", *faces, fighter=name, value=f"pool:{pool}", to=to)

    def scene(self, **reader):
        return scene.see(self.system, self.state, **reader)

    def post(self, author, dialect="plain"):
        step = turn_post.PostStep(self.lines, "https://dice.example/r/roll")
        lines = turn_post.compose(self.system, self.state, author, [step], "https://dice.example/b/b")
        return render(lines, dialect).replace("\N{WORD JOINER}", "")

    @property
    def waiting(self):
        return self.state.waiting

    @property
    def log(self):
        """The last command's lines, working included."""
        return "\n".join(f"{line.text} {line.working}".strip() for line in self.lines)

    def _keep(self, faces, run):
        source = FixedDice(list(faces))
        outcome = run(source)
        source.finish()
        self.state, self.lines = outcome.state, outcome.lines
        return self
