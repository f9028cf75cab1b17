"""Whose card it is, who decides about it, and where it can be seen."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.urls import reverse

from battles.models import Battle
from characters.models import Character
from pbpsite.cards.models import CardLink
from pbpsite.communities.models import Member
from pbpsite.posts import DIALECTS, LinkedImage, render
from pbpsite.web.text import absolute_url


@dataclass
class CardSubject:
    thing: Character | Battle

    @property
    def kind(self) -> str:
        return "character" if isinstance(self.thing, Character) else "battle"

    @property
    def has_card(self) -> bool:
        thing = self.thing
        unseen = isinstance(thing, Character) and (thing.npc or thing.approved_id is None)
        return not (unseen or thing.withheld or thing.community.withheld)

    @property
    def links(self) -> QuerySet[CardLink]:
        return CardLink.objects.filter(**{self.kind: self.thing})

    @cached_property
    def link(self) -> CardLink | None:
        return self.links.first()

    def may_link(self, member: Member | None) -> bool:
        if isinstance(self.thing, Character):
            return self.thing.is_played_by(member)
        return member is not None and (member.is_gm or member.pk == self.thing.host_id)

    def may_revoke(self, member: Member | None) -> bool:
        return self.may_link(member) or (member is not None and member.is_gm)

    @property
    def page(self) -> str:
        return reverse(f"cards:{self.kind}_page", args=[self.thing.pk])

    @property
    def image(self) -> str:
        """Empty if the card cannot be seen from outside."""
        if not self.has_card:
            return ""
        if self.thing.community.public:
            return reverse(f"cards:{self.kind}", args=[self.thing.pk])
        return reverse("cards:linked", args=[self.link.code]) if self.link else ""

    @property
    def forum_code(self) -> dict[str, str]:
        url, image = absolute_url(self.thing.get_absolute_url()), absolute_url(self.image)
        line = [LinkedImage(url, image, f"{self.kind} card")]
        return {dialect: image if dialect == "plain" else render([line], dialect) for dialect in DIALECTS}
