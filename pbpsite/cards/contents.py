"""What a card says: only what a visitor could read on the page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from battles.models import Battle, Status
from battles.policy.roster import Roster
from characters.models import Character
from characters.models.character import WITHHELD_NAME
from characters.presenters import outline
from pbpsite.appearance.models import Picture
from pbpsite.communities.models import Community
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Entrant
from pbpsite.rules.joining import entrants
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal


@dataclass(frozen=True)
class SheetCard:
    name: str
    portrait: str
    note: str = ""
    bars: list[scene.Bar] = field(default_factory=list)
    stats: list[tuple[str, str]] = field(default_factory=list)
    side: str = ""
    awaited: bool = False
    out: bool = False


@dataclass(frozen=True)
class BattleCard:
    title: str
    status: str
    stage: str
    people: list[SheetCard]


def of_character(character: Character) -> SheetCard:
    """Without the catalog entries that they hold, which may be secret."""
    community, system, sheet = character.community, character.system, character.current.sheet
    state = system.State(settings=stored.typed(community.settings, system.Settings))
    try:
        fighter = entrants.enlist(system, state, Entrant(name=character.name, side="A", sheet=sheet))
        card = scene.card(system, state, fighter, concealed=False)
        bars, stats = card.pools, [(stat.label, str(stat.now)) for stat in card.stats]
    except Refusal:  # such as a ship, or a sheet that new rules have left illegal
        bars, stats = [], []
    if not stats:
        figures = (
            each
            for section in outline.sections(community, system, sheet, npc=False)
            for each in section.figures
        )
        labels = {bar.label for bar in bars}
        stats = [
            (each.label, each.value) for each in figures if len(each.value) < 6 and each.label not in labels
        ]
    note = " · ".join(filter(None, [character.tagline, "Retired" if character.retired else ""]))
    return SheetCard(character.name, character.portrait, note, bars, stats)


def of_battle(battle: Battle) -> BattleCard:
    """A card is shown in forums, so it does not name a withheld character, even if their battle does."""
    roster = Roster.of(battle)
    fight = _fight(battle, roster)
    withheld = sorted((seat.name for seat in roster.seats if seat.character.withheld), key=len, reverse=True)
    if not withheld:
        return fight
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, withheld))})(?!\w)")
    unnamed = partial(names.sub, WITHHELD_NAME)
    people = [replace(each, name=unnamed(each.name)) for each in fight.people]
    return BattleCard(unnamed(fight.title), unnamed(fight.status), fight.stage, people)


def _fight(battle: Battle, roster: Roster) -> BattleCard:
    if not battle.started:
        people = [SheetCard(seat.name, roster.portraits[seat.name], side=seat.side) for seat in roster.seats]
        return BattleCard(battle.title, Status(battle.status).label, "", people)
    state = battle.read_state()
    people = [
        SheetCard(
            card.name,
            roster.portraits.get(card.name, ""),
            card.out.capitalize() or ("Stats hidden" if card.hidden else ""),
            card.pools,
            side=card.side,
            awaited=card.awaited,
            out=bool(card.out),
        )
        for card in scene.see(battle.system, state).cards
        if not (card.owner and card.out)
    ]
    stage = f"Round {state.round}" if state.round and not state.over else ""
    return BattleCard(battle.title, scene.summary(state), stage, people)


def pictures(community: Community, portraits: Iterable[str], size: str) -> dict[str, bytes]:
    """By id, without any that are withheld."""
    shown = Picture.objects.filter(community=community, withheld=False)
    faces = shown.filter(pk__in=portraits).values_list("pk", size)
    own = shown.filter(pk__in=[community.logo, community.banner]).values_list("pk", "small")
    return {pk: bytes(content) for pk, content in [*faces, *own]}
