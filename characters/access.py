"""Loading a character and checking the right to it, in one call."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.content import Content
from characters.kit import without_secrets
from characters.models import Character, Version
from pbpsite.accounts.access import signed_in
from pbpsite.communities.access import as_gm, as_member, as_reader
from pbpsite.communities.models import Member
from pbpsite.web.errors import Withheld


@dataclass(frozen=True)
class CharacterViewer:
    character: Character
    member: Member | None

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @property
    def is_player(self) -> bool:
        return self.character.is_played_by(self.member)

    @property
    def is_unclaimed(self) -> bool:
        return hasattr(self.character, "claim")

    @property
    def is_insider(self) -> bool:
        """Drafts, applications and GMs' comments are between the player and the GMs."""
        return self.is_player or self.is_gm

    def content_of(self, version: Version) -> Content:
        """A GM sees a player's unapproved sheet as approval would leave it."""
        as_player = self.is_gm and not (version.is_approved or self.character.npc)
        reader = self.character.member if as_player else self.member
        return without_secrets(self.character, version.content, reader)


def character_to_read(request: HttpRequest, pk: str) -> CharacterViewer:
    character = get_object_or_404(Character.objects.with_sheets().select_related("community"), pk=pk)
    visit = CharacterViewer(character, as_reader(request, character.community).member)
    if character.npc or character.approved is None:
        insiders_only(request, visit)
    if character.withheld and not visit.is_gm:
        raise Withheld("sheet")
    return visit


def insiders_only(request: HttpRequest, visit: CharacterViewer) -> None:
    if not visit.is_insider:
        signed_in(request)
        raise Http404


def character_to_play(request: HttpRequest, pk: str) -> tuple[Character, Member]:
    visit = character_to_read(request, pk)
    member = visit.member or as_member(request, visit.character.community)
    if not visit.is_player:
        raise PermissionDenied(f"Only {visit.character}'s player can do that.")
    return visit.character, member


def character_to_rule_on(request: HttpRequest, pk: str) -> tuple[Character, Member]:
    character = character_to_read(request, pk).character
    return character, as_gm(request, character.community)
