"""Loading a purse or a transfer and checking the right to it, in one call."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.access import CharacterViewer, character_to_read
from characters.purses.models import Transfer
from pbpsite.communities.access import Reader, as_reader


def purse_to_read(request: HttpRequest, pk: str) -> CharacterViewer:
    visit = character_to_read(request, pk)
    if visit.character.npc or visit.character.approved is None:
        raise Http404
    return visit


def transfer_to_read(request: HttpRequest, code: str) -> tuple[Transfer, Reader]:
    transfer = get_object_or_404(Transfer.objects.select_related("community", "author__user"), code=code)
    return transfer, as_reader(request, transfer.community)
