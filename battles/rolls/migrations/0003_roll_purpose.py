import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from django.db import migrations, models

BATCH = 1000

# A copy of `battles/rolls/words.py` as it was, so that later changes there cannot alter this migration.
PURPOSE_LENGTH = 16
SEARCHED = ("label", "character", "roller", "expression", "battle_title")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_FILLER = {"a", "an", "the", "to", "at", "my", "his", "her", "their", "again", "retry", "reroll", "roll"}
_WORD = re.compile(r"\w+|[^\w\s!-~]")  # An emoji is a word too.


def folded(text: str) -> str:
    """Without capitals or accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)


def search_words(body: Mapping[str, Any]) -> str:
    return folded(" ".join(filter(None, map(body.get, SEARCHED))))


def purpose(body: Mapping[str, Any]) -> str:
    """Equal for two free rolls that try the same thing, and empty for a battle's roll.

    That is the same label on the same kinds of dice, whatever the bonus. With no label, the same notation.
    """
    if not body.get("expression"):
        return ""
    words = sorted(set(_WORD.findall(folded(body["label"] or ""))) - _FILLER)
    dice = sorted({sides for sides, _ in body["dice"]}) if words else body["expression"]
    return hashlib.sha256(ascii((words, dice)).encode()).hexdigest()[:PURPOSE_LENGTH]


def fill(apps: Any, schema_editor: Any) -> None:
    """Both columns follow from the signed body."""
    rolls = apps.get_model("rolls", "Roll").objects.exclude(body="").order_by("pk")
    last = 0
    while batch := list(rolls.filter(pk__gt=last).values_list("pk", "body")[:BATCH]):
        bodies = [(pk, json.loads(text)) for pk, text in batch]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE rolls_roll SET words = %s, purpose = %s WHERE id = %s",
                [(search_words(body), purpose(body), pk) for pk, body in bodies],
            )
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("rolls", "0002_request_withheld")]

    operations = [
        migrations.AddField("roll", "purpose", models.CharField(blank=True, max_length=16)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
