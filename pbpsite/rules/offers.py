"""What may be done now. Forms, the legality check, odds and the API all read these."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.battle.state import Fighter
from pbpsite.rules.inputs.fields import Choice, Fields, Options, Several, fold


@dataclass(slots=True)
class Offer:
    """The engine calls `run(play, fighter, **arguments)`; for a GM's power, `run(play, **arguments)`.

    Offers may share a key and differ in `fixed` arguments, such as one "cast" for each spell.
    `run` and `preview` may raise `Refusal` over a combination of arguments, before any die is drawn.
    A fighter's `run` takes the state from `play`, since odds call it on many copies.
    """

    key: str
    label: str
    run: Callable[..., None]
    fields: Fields = field(default_factory=dict)
    _: KW_ONLY
    fixed: Mapping[str, str | None] = field(default_factory=dict)
    suggested: Mapping[str, Any] = field(default_factory=dict)  # legal arguments for a form to open with
    why_not: str = ""
    group: str = ""  # the heading that it is listed under
    cost: str = ""
    hint: str = ""  # what it does, in one sentence
    rule: str = ""  # an anchor on the system's rules page
    attack: bool = False  # it aims at an enemy's pools, so it has odds
    closes_in: bool = False  # it gets a fighter who cannot attack nearer to being able to
    default: bool = False  # what is played for someone who does not answer; needs no arguments
    personal: bool = False  # nobody plays it for them, as with staking their life
    secret: bool = False  # kept unplayed until `choices.reveal`; `run` then serves only for odds
    shows: tuple[str, ...] = ()  # fighters whose numbers a power's form holds, beside its "fighter"
    urgent: bool = False  # a GM's power that answers `State.needs_gm`
    listed: bool = True  # if not, it is harmless and a command may name it, but no page suggests it
    ignores: tuple[str, ...] = ()  # arguments that mean nothing just now, and do no harm
    preview: Callable[..., list[LogLine]] | None = None  # (state, fighter, **arguments), as the form changes

    @property
    def id(self) -> str:
        return ":".join([self.key, *(value for value in self.fixed.values() if value)])

    @property
    def title(self) -> str:
        """A power's label, with whom it is used on."""
        return ": ".join(filter(None, [self.fixed.get("fighter"), self.label]))

    @property
    def about(self) -> list[str]:
        """The fighters whose numbers this power may give away."""
        return [name for name in (self.fixed.get("fighter"), *self.shows) if name]

    @property
    def has_forecast(self) -> bool:
        return self.attack or self.preview is not None

    @property
    def first_arguments(self) -> dict[str, Any]:
        """As the system suggests, or else the first option of each choice that needs one."""
        firsts: dict[str, Any] = {}
        for key, each in self.fields.items():
            if isinstance(each, Choice) and each.default is None and not each.optional:
                options = list(each.options)
                firsts[key] = (
                    options[: each.least] if isinstance(each, Several) else next(iter(options), None)
                )
        return firsts | dict(self.suggested)

    def matches(self, arguments: Mapping[str, Any]) -> bool:
        for key, value in self.fixed.items():
            if (given := arguments.get(key)) != value and fold(given or "") != fold(value or ""):
                return False
        return True


def targets(
    fighters: Iterable[Fighter],
    most: int | None = 1,
    *,
    barred: Options | None = None,
    default: Fighter | None = None,
    least: int = 1,
) -> Several:
    """The usual `targets` field. `barred` gives the reason for each fighter who cannot be chosen."""
    barred = barred or {}
    names = {fighter.name: fighter.name for fighter in fighters if fighter.name not in barred}
    return Several(
        "Target" if most == 1 else "Targets",
        names,
        barred=barred,
        least=least,
        most=most,
        ordered=most != 1 and len(names) > 1,
        default=[default.name] if default else None,
    )
