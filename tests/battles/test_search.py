import pytest
from django.utils import timezone

from battles.models import Battle
from battles.services import forum
from battles.services.seats import Pick
from characters.models import Character
from pbpsite.accounts.models import User
from tests.battles.room import begin
from tests.characters.cast import make_character


@pytest.fixture
def finds(player, rival, vex, client):
    picks = Pick(vex, "A"), Pick(make_character(rival, "Zoë Ørn"), "B")
    room = begin(player, *picks, title="Битва at King’s Ford (2) 다리")
    forum.set_thread(room.battle, player, "https://forum.example/t/crossing/42", timezone.now())
    return lambda text: room.url in client.get("/c/arena/battles/", {"q": text}).text


def test_a_battle_is_found_by_title_fighter_player_or_thread(finds):
    typed = ["ford", "БИТВА", "king's", "(2)", "다리", "zoe orn", "ZOË", "birch", "vex ford", "crossing"]
    typed += ["http://www.forum.example/t/crossing/42/#post-7"]
    assert [text for text in typed if not finds(text)] == []


def test_a_search_is_text_and_every_word_must_match(finds):
    typed = [
        "vex bridge",
        ".*",
        "%",
        "[",
        "\\",
        "(?P<",
        "x\0y",
        "z" * 5000,
        "https://forum.example/t/crossing/43",
    ]
    assert [text for text in typed if finds(text)] == []


def test_withheld_text_finds_nothing(finds):
    Battle.objects.update(title_withheld=True)
    Character.objects.exclude(name="Vex").update(withheld=True)
    User.objects.filter(username="Birch").update(withheld=True)
    typed = "ford", "crossing", "https://forum.example", "zoe", "birch", "vex"
    assert [text for text in typed if finds(text)] == ["vex"]
