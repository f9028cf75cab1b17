"""Finding battles by title, fighter, player or thread. What is withheld is never matched."""

import re
from collections import defaultdict
from functools import cache

from django.db.models import Exists, OuterRef, Q

from battles.models import Seat
from battles.models.battle import BattleQuerySet
from battles.rolls.words import folded

MOST_WORDS = 8
LONGEST = 500
ADDRESS = re.compile(r"https?://(?:www\.)?([^#]+?)/?(?:#.*)?", re.IGNORECASE)
ACCENTED = (*range(0xC0, 0x530), *range(0x1E00, 0x1F00))  # Latin, Greek and Cyrillic letters


def search(battles: BattleQuerySet, text: str) -> BattleQuerySet:
    """Each word must be found, in any of them."""
    for word in text[:LONGEST].replace("\0", " ").split()[:MOST_WORDS]:
        if address := ADDRESS.fullmatch(word):
            battles = battles.filter(title_withheld=False, thread_url__icontains=address[1])
            continue
        pattern = "".join(_spellings().get(letter, re.escape(letter)) for letter in folded(word))
        pattern += f"|{re.escape(word)}"  # folding takes some scripts' letters apart
        own = Q(title__iregex=pattern) | Q(thread_url__icontains=word)
        fighter = Q(name__iregex=pattern, character__withheld=False)
        player = Q(member__user__username__iregex=pattern, member__user__withheld=False)
        seated = Exists(Seat.objects.filter(fighter | player, battle=OuterRef("pk")))
        battles = battles.filter((Q(title_withheld=False) & own) | seated)
    return battles


@cache
def _spellings() -> dict[str, str]:
    """A pattern for each letter in any case and with any accent, which neither database ignores by itself."""
    forms: dict[str, str] = defaultdict(str, {"'": "’"})
    for letter in filter(str.isalpha, map(chr, ACCENTED)):
        forms[folded(letter)] += letter
    return {plain: f"[{plain}{accented}]" for plain, accented in forms.items() if len(plain) == 1}
