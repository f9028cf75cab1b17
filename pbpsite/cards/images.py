"""Serving cards. One query reads all that a card depends on, so no server's copy is ever stale."""

from collections.abc import Callable

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.models import Battle
from characters.models import Character
from pbpsite.cards import drawing
from pbpsite.web.cached_replies import kept_reply

# Every reader of a forum thread runs these, and the ORM would take longer to write one than to send the card.
CHARACTER = """
    SELECT c.name, c.retired, c.portrait, c.approved_id, v.sheet, m.name, m.settings, m.system_key,
        m.ruleset_id, m.logo, m.banner, m.accent_colour, m.backdrop_colour, m.headings,
        portrait.withheld, logo.withheld, banner.withheld
    FROM characters_character c
    JOIN characters_version v ON v.id = c.approved_id
    JOIN communities_community m ON m.id = c.community_id
    LEFT JOIN appearance_picture portrait ON portrait.id = c.portrait
    LEFT JOIN appearance_picture logo ON logo.id = m.logo
    LEFT JOIN appearance_picture banner ON banner.id = m.banner
    WHERE c.id = %s AND (m.public OR %s) AND NOT (c.npc OR c.withheld OR m.withheld)
"""
# A new portrait, a new look and any withholding all raise a battle's version.
BATTLE = """
    SELECT b.version, m.name
    FROM battles_battle b JOIN communities_community m ON m.id = b.community_id
    WHERE b.id = %s AND (m.public OR %s) AND NOT (b.withheld OR m.withheld)
"""
LINK = "SELECT character_id, battle_id FROM cards_cardlink WHERE code = %s"


@require_safe
def character(request: HttpRequest, pk: str, *, preview: bool = False, linked: bool = False) -> HttpResponse:
    def draw() -> bytes:
        return drawing.character_card(Character.objects.with_sheets().get(pk=pk), preview=preview)

    return _card(request, CHARACTER, pk, draw, preview=preview, linked=linked)


@require_safe
def battle(
    request: HttpRequest, battle_id: str, *, preview: bool = False, linked: bool = False
) -> HttpResponse:
    def draw() -> bytes:
        return drawing.battle_card(Battle.objects.get(pk=battle_id), preview=preview)

    return _card(request, BATTLE, battle_id, draw, preview=preview, linked=linked)


@require_safe
def by_link(request: HttpRequest, code: str) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute(LINK, [code])
        for character_id, battle_id in cursor.fetchall():
            return (
                character(request, character_id, linked=True)
                if character_id
                else battle(request, battle_id, linked=True)
            )
    raise Http404


def _card(
    request: HttpRequest, query: str, pk: str, draw: Callable[[], bytes], *, preview: bool, linked: bool
) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute(query, [pk, linked])
        if (state := cursor.fetchone()) is None:
            raise Http404
    headers = {"Content-Type": "image/png", "Cache-Control": "private, no-cache" if linked else "no-cache"}
    return kept_reply(request, "cards", (pk, preview, state), draw, headers)
