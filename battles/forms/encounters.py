"""Forms for saved encounters."""

from collections.abc import Iterable
from dataclasses import replace

from django.http import QueryDict

from battles.forms.instructions import NPC_PLAY
from battles.forms.lobby import TermsForm
from battles.forms.powers import TIMING
from battles.models import Encounter
from battles.models.battle import NOTES_LENGTH, TITLE_LENGTH
from characters.models import Character
from pbpsite.rules.inputs.fields import Field, Several, Text
from pbpsite.web.forms.declared import DeclaredForm

MOST_IN_A_PARTY = 12
ABOUT: dict[str, Field] = {
    "title": Text("Title", TITLE_LENGTH),
    "description": Text("Description", 2000, optional=True, multiline=True, help="For the players."),
    "notes": Text("Private notes", NOTES_LENGTH, optional=True, multiline=True, help="Only GMs see them."),
    "npc_play": replace(NPC_PLAY, label="How NPCs are played when a GM runs it", advanced=True),
}


class EncounterForm(TermsForm):
    asks_who_joins = False

    def __init__(self, encounter: Encounter, data: QueryDict | None) -> None:
        current = {name: getattr(encounter, name) for name in (*ABOUT, *TIMING)}
        super().__init__(encounter.community, data, encounter.settings_today | current, ABOUT)


class PartyForm(DeclaredForm):
    """Whom to try an encounter against."""

    def __init__(self, characters: Iterable[Character], data: QueryDict | None) -> None:
        names = {each.pk: each.name for each in characters}
        super().__init__({"party": Several("Against", names, least=1, most=MOST_IN_A_PARTY)}, data)
