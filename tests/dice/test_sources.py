import pytest

from pbpsite.dice.sources import FixedDice, WrongDice, practice_dice, proof_dice


@pytest.mark.parametrize(
    ("nonce", "sides", "faces"),
    [
        (b"", [20] * 10, [16, 1, 10, 9, 13, 3, 1, 6, 1, 11]),
        (bytes(range(16)), [1, 2, 6, 15, 100, 1_000_000, 10, 10, 10], [1, 1, 2, 3, 97, 724211, 4, 5, 8]),
        pytest.param((0x29C).to_bytes(16, "big"), [1_000_000, 6], [392394, 3], id="first word is skipped"),
    ],
)
def test_proof_dice_match_the_published_vectors(nonce, sides, faces):
    assert list(map(proof_dice(bytes(range(32)), nonce), sides)) == faces


def test_practice_dice_show_every_face_and_no_other():
    assert {practice_dice(3) for _ in range(200)} == {1, 2, 3}


@pytest.mark.parametrize(("faces", "cause"), [([], "Too few"), ([7], "cannot show"), ([0], "cannot show")])
def test_fixed_dice_refuse_a_die_that_they_have_no_face_for(faces, cause):
    with pytest.raises(WrongDice, match=cause):
        FixedDice(faces)(6)


def test_fixed_dice_must_all_be_used():
    dice = FixedDice([2, 5])
    assert dice(6) == 2
    with pytest.raises(WrongDice, match="5 left over"):
        dice.finish()
