"""Making and revoking a card's link."""

from characters.models import Character
from pbpsite.cards.models import CardLink
from pbpsite.cards.subjects import CardSubject
from pbpsite.communities.models import Member


def make_link(subject: CardSubject, maker: Member) -> None:
    """One that is there already is kept, since it may be in a forum."""
    CardLink.objects.get_or_create({"maker": maker}, **{subject.kind: subject.thing})


def revoke_link(subject: CardSubject, code: str) -> None:
    subject.links.filter(code=code).delete()


def revoke_links_of(maker: Member) -> None:
    CardLink.objects.filter(maker=maker).delete()


def revoke_link_to(character: Character) -> None:
    CardLink.objects.filter(character=character).delete()
