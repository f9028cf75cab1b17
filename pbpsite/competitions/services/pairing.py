"""From the dice of a draw to who meets whom. Competitors are known here by their number in the draw."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
Round = list[tuple[int, int]]


def dice_for(competitors: int) -> str:
    return "; ".join(f"1d{left}" for left in range(competitors, 1, -1))


def drawn_order(signed_up: Sequence[T], faces: Sequence[int]) -> list[T]:
    """Each die counts down the list of those who are left."""
    left = list(signed_up)
    return [left.pop(face - 1) for face in faces] + left


def knockout(competitors: int) -> list[Round]:
    """First meets last in a full bracket, so byes go to the first drawn. 0 is nobody, or not yet known."""
    order = [1]
    while len(order) < competitors:
        order = [each for number in order for each in (number, 2 * len(order) + 1 - number)]
    order = [number if number <= competitors else 0 for number in order]
    rounds = [list(zip(order[::2], order[1::2], strict=True))]
    while len(rounds[-1]) > 1:
        rounds.append([(0, 0)] * (len(rounds[-1]) // 2))
    return rounds


def round_robin(competitors: int) -> list[Round]:
    """Number 1 stays put while the rest move round. With an odd number, one sits out each round."""
    ring, rounds = [*range(1, competitors + 1), *[0] * (competitors % 2)], []
    for _ in ring[1:]:
        facing = ((ring[place], ring[-1 - place]) for place in range(len(ring) // 2))
        rounds.append([pair for pair in facing if all(pair)])
        ring = [ring[0], ring[-1], *ring[1:-1]]
    return rounds
