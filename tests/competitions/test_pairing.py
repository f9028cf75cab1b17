from itertools import combinations, permutations, product

import pytest

from pbpsite.competitions.services import pairing
from pbpsite.dice.notation import parse


def test_every_order_comes_from_exactly_one_fall_of_the_dice():
    falls = product(range(1, 5), range(1, 4), range(1, 3))
    assert sorted(tuple(pairing.drawn_order("abcd", faces)) for faces in falls) == list(permutations("abcd"))


def test_the_largest_draw_is_one_roll():
    assert len(parse(pairing.dice_for(32)).parts) == 31


def test_byes_go_to_the_first_drawn():
    assert pairing.knockout(5) == [[(1, 0), (4, 5), (2, 0), (3, 0)], [(0, 0)] * 2, [(0, 0)]]


@pytest.mark.parametrize("size", range(2, 33))
def test_a_knockout_places_everyone_once_and_has_no_empty_match(size):
    first = pairing.knockout(size)[0]
    assert sorted(number for pair in first for number in pair if number) == list(range(1, size + 1))
    assert all(any(pair) for pair in first)


@pytest.mark.parametrize("size", range(2, 13))
def test_in_a_round_robin_everyone_meets_once_and_plays_once_a_round(size):
    rounds = pairing.round_robin(size)
    met = sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs)
    assert met == list(combinations(range(1, size + 1), 2))
    assert all(len({number for pair in pairs for number in pair}) == 2 * len(pairs) for pairs in rounds)
