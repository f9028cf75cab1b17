"""A tournament as a live card: a knockout's bracket, a round robin's table, or those who have signed up."""

from typing import NamedTuple

from pbpsite.cards.drawing import HEAD, MARGIN, MEDIUM, SMALL, STUDIO, WIDTH, Canvas
from pbpsite.communities.models import Community
from pbpsite.competitions.bracket import Bracket
from pbpsite.competitions.models import Competitor, Match, MatchOutcome

LINE, GAP, FOOT = 44, 28, 92
BOX = "#00000073"


class DrawnName(NamedTuple):
    text: str
    ink: str


class BracketText(NamedTuple):
    """All the words that are drawn, and so what a kept picture is known by."""

    title: str
    note: str
    status: str
    rounds: list[list[tuple[DrawnName, DrawnName]]]
    rows: list[tuple[str, str]]


def contents_of(bracket: Bracket) -> BracketText:
    tournament, rounds, rows = bracket.tournament, [], []
    if not bracket.matches:
        rows = [(str(each), each.member.name) for each in bracket.competitors]
    elif tournament.is_knockout:
        rounds = [[(_name(m, m.first), _name(m, m.second)) for m in matches] for _, matches in bracket.rounds]
    else:
        rows = [
            (
                f"{row.place}. {row.competitor}",
                f"{row.points} points · {row.won} W, {row.drawn} D, {row.lost} L",
            )
            for row in bracket.table
        ]
    note = f"{tournament.get_format_display()} · {tournament.community.name}"
    return BracketText(tournament.name, note, bracket.summary, rounds, rows)


def _name(match: Match, competitor: Competitor | None) -> DrawnName:
    if competitor is None:
        return DrawnName("Bye" if match.outcome == MatchOutcome.BYE else "", "on-deep-muted")
    ink = "bright" if competitor == match.winner else "on-deep-muted" if match.outcome else "on-deep"
    return DrawnName(str(competitor), ink)


def picture(contents: BracketText, community: Community, pictures: dict[str, bytes]) -> bytes:
    return STUDIO.submit(_draw, contents, community, pictures).result()


def _draw(contents: BracketText, community: Community, pictures: dict[str, bytes]) -> bytes:
    rounds = contents.rounds
    height = len(rounds[0]) * (2 * LINE + GAP) if rounds else len(contents.rows) * (LINE + 8) + GAP
    card = _Board(community, pictures, HEAD + height + FOOT)
    card.heading(MARGIN, contents.title, contents.note)
    card.bracket(rounds, height)
    card.table(contents.rows)
    card.status(contents.status)
    return card.png(preview=False)


class _Board(Canvas):
    def bracket(self, rounds: list[list[tuple[DrawnName, DrawnName]]], height: int) -> None:
        for column, matches in enumerate(rounds):
            step, pitch = (WIDTH - 2 * MARGIN + GAP) // len(rounds), height // len(matches)
            left = MARGIN + column * step
            right = left + step - GAP
            for place, pair in enumerate(matches):
                middle = HEAD + 8 + place * pitch + pitch // 2
                self.draw.rounded_rectangle((left, middle - LINE, right, middle + LINE), 10, BOX)
                self.draw.line((left, middle, right, middle), "#ffffff30", 2)
                for name, baseline in zip(pair, (middle - 12, middle + LINE - 12), strict=True):
                    pen = self._pen(MEDIUM if len(rounds) < 4 else SMALL, name.ink, bold=name.ink == "bright")
                    pen.write(left + 12, baseline, name.text, right - left - 24)
                if len(matches) > 1:
                    bend, onward = right + GAP // 2, middle + (-pitch if place % 2 else pitch) // 2
                    path = [(right, middle), (bend, middle), (bend, onward), (right + GAP, onward)]
                    self.draw.line(path, self.colours["on-deep-muted"], 2)

    def table(self, rows: list[tuple[str, str]]) -> None:
        names, notes = self._pen(MEDIUM, "on-deep", bold=True), self._pen(MEDIUM, "on-deep-muted")
        for place, (name, note) in enumerate(rows):
            top, room = HEAD + 16 + place * (LINE + 8), WIDTH // 2 - MARGIN - 24
            self.draw.rounded_rectangle((MARGIN, top, WIDTH - MARGIN, top + LINE), 10, BOX)
            names.write(MARGIN + 12, top + LINE - 12, name, room)
            notes.write(WIDTH // 2, top + LINE - 12, note, room)
