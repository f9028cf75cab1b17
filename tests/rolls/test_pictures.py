from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from pbpsite.appearance.lettering import MISSING, Pen
from tests.rolls.making import make_battle_roll, make_roll, manage


def written(text, room=400):
    image = Image.new("L", (500, 30))
    Pen(ImageDraw.Draw(image), 17, 255).write(0, 22, text, room)
    return image


@pytest.mark.parametrize(("ending", "size"), [(".png", (480, 96)), ("/card.png", (1200, 630))])
def test_every_kind_of_roll_has_its_pictures(gm, client, ending, size):
    rolls = [make_roll(gm, text) for text in ("1d20", "6#4d6k3", "1000d1000000", "4dF " + "W" * 200)]
    for roll in [*rolls, make_roll(gm, sealed=True), make_battle_roll(gm)]:
        image = Image.open(BytesIO(client.get(roll.get_absolute_url() + ending).content))
        assert (image.format, image.size, image.mode) == ("PNG", size, "P")


@pytest.mark.parametrize(
    "letters", ["Жя", "λΩ", "שם", "عل", "कख", "กข", "桜龍", "さク", "한글", "龙门", "⚔♥"]
)
def test_letters_of_many_scripts_are_drawn_as_themselves(letters):
    shapes = {written(letter).tobytes() for letter in (*letters, MISSING, " ")}
    assert len(shapes) == 4


def test_a_letter_that_no_font_has_is_a_plain_square():
    assert written("அ") == written(MISSING)


def test_long_text_stays_in_its_room():
    assert 150 < written("Wolf 桜 " * 40, room=200).getbbox()[2] <= 200


def test_a_badge_is_drawn_once_until_it_is_withheld(player, client, gm_client, django_assert_num_queries):
    roll = make_roll(player, "1d20 Rude")
    first = client.get(f"/r/{roll.code}.png").content
    with django_assert_num_queries(1):
        assert client.get(f"/r/{roll.code}.png").content == first
    manage(gm_client, roll, "withhold")
    assert client.get(f"/r/{roll.code}.png").content != first
