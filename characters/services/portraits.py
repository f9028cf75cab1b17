"""A character's portrait. It is no part of the sheet, so it needs no approval."""

from django.db import transaction
from django.dispatch import Signal

from characters.models import Character
from pbpsite.appearance.services import Change, replace_picture
from pbpsite.rules.problems import Refusal

portrait_changed = Signal()  # with `character`


@transaction.atomic
def set_portrait(character: Character, change: Change) -> None:
    character.community.lock()
    character.lock()
    if character.withheld:
        raise Refusal("The site's administrator has withheld this character, so the portrait cannot change.")
    character.portrait = replace_picture(character.community, character.portrait, change)
    character.save(update_fields=["portrait"])
    portrait_changed.send(Character, character=character)
