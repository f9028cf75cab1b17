"""What the pages of sheets and of the catalog show of the shop."""

from django import template
from django.db.models import QuerySet

from characters.models import CatalogEntry, Character
from characters.shop.models import Price, Trade
from pbpsite.communities.models import Member

register = template.Library()


@register.simple_tag
def price_of(entry: CatalogEntry) -> Price | None:
    return entry.community.prices.on_sale().filter(key=entry.pk).first()


@register.simple_tag
def waiting_trades(character: Character) -> QuerySet[Trade]:
    return Trade.objects.waiting().involving(character)[:50]


@register.filter
def can_trade_with(member: Member, character: Character) -> bool:
    return member.characters.own_fighters().exclude(pk=character.pk).exists()
