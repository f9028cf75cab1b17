"""Standings and brackets as rows and as forum posts."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.urls import reverse

from pbpsite import posts
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Competitor, Ladder, Match, Rating, Stage, Tournament
from pbpsite.competitions.services import pairing
from pbpsite.dice.proof.receipts import read_body
from pbpsite.web.text import absolute_url

PAGE = 50


class DrawStep(NamedTuple):
    """One step of a draw."""

    sides: int
    face: int
    competitor: Competitor


def standings(ladder: Ladder, page_number: str | None) -> tuple[Page[Rating], list[tuple[int, Rating]]]:
    """With each one's place. Those who are level share it."""
    page = Paginator(ladder.ratings.select_related("character__member__user"), PAGE).get_page(page_number)
    rows: list[tuple[int, Rating]] = []
    for place, rating in enumerate(page, page.start_index()):
        if not rows:
            rows.append((1 + ladder.ratings.filter(points__gt=rating.points).count(), rating))
        else:
            rows.append((rows[-1][0] if rows[-1][1].points == rating.points else place, rating))
    return page, rows


def ladder_post(ladder: Ladder, rows: list[tuple[int, Rating]]) -> dict[str, str]:
    lines: list[posts.Line] = [[posts.Bold(ladder.name)]]
    lines += [
        _standing(place, each.character.name, each.points, each.won, each.drawn, each.lost)
        for place, each in rows
    ]
    link = posts.Link(absolute_url(ladder.get_absolute_url()), "The ladder today")
    return posts.render_each([*lines, [link]], ladder.community.dialect)


def picks(bracket: Bracket) -> list[DrawStep]:
    """Worked out again from the signed dice. The last to be drawn needs none."""
    if (roll := bracket.tournament.draw) is None:
        return []
    dice = read_body(roll.body).dice
    order = pairing.drawn_order(bracket.competitors, [face for _, face in dice])
    return [DrawStep(*die, competitor) for die, competitor in zip([*dice, (1, 1)], order, strict=True)]


def picture_of(tournament: Tournament) -> str:
    """Empty if it cannot be seen from outside."""
    if tournament.withheld or tournament.community.withheld:
        return ""
    if tournament.community.public:
        return reverse("competitions:picture", args=[tournament.pk])
    code = tournament.link_code
    return reverse("competitions:linked_picture", args=[tournament.pk, code]) if code else ""


def picture_code(tournament: Tournament) -> dict[str, str]:
    url, image = absolute_url(tournament.get_absolute_url()), absolute_url(picture_of(tournament))
    return posts.render_each(
        [[posts.LinkedImage(url, image, "tournament")]], tournament.community.dialect
    ) | {"plain": image}


def tournament_post(bracket: Bracket) -> dict[str, str]:
    return posts.render_each(list(_tournament_lines(bracket)), bracket.tournament.community.dialect)


def _tournament_lines(bracket: Bracket) -> Iterator[posts.Line]:
    tournament = bracket.tournament
    yield [posts.Bold(f"{tournament}: {bracket.summary}")]
    if tournament.stage == Stage.SIGN_UP and bracket.competitors:
        yield [", ".join(map(str, bracket.competitors))]
    for row in bracket.table if bracket.matches and not tournament.is_knockout else ():
        yield _standing(row.place, str(row.competitor), row.points, row.won, row.drawn, row.lost)
    for name, matches in bracket.rounds:
        if known := [match for match in matches if match.pair]:
            yield [posts.Bold(name)]
            yield from (_match_line(bracket, match) for match in known)
    if tournament.draw:
        yield [posts.Link(tournament.draw.permalink, "The draw's dice")]
    yield [posts.Link(absolute_url(tournament.get_absolute_url()), "The tournament today")]


def _match_line(bracket: Bracket, match: Match) -> posts.Line:
    losers = [each for each in match.pair if each != match.winner]
    text = f"{match.winner} beats {losers[0]}" if match.winner and losers else str(match)
    note = bracket.note_on(match) or "To come"
    battle = match.battle_id and absolute_url(reverse("battles:room", args=[match.battle_id]))
    return [f"{text}: ", posts.Link(battle, note) if battle else note]


def _standing(place: int, name: str, points: int, won: int, drawn: int, lost: int) -> posts.Line:
    return [
        f"No. {place} ",
        posts.Bold(name),
        f" with {points} points: won {won}, drawn {drawn}, lost {lost}",
    ]
