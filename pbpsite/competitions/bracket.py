"""A tournament with all its competitors and matches, read in two queries."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from operator import attrgetter

from pbpsite.competitions.models import Competitor, Match, MatchOutcome, Stage, Tournament
from pbpsite.rules.battle.sides import some_of

WIN, DRAW = 3, 1
LAST_ROUNDS = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}


@dataclass
class TableRow:
    competitor: Competitor
    won: int
    drawn: int
    lost: int
    place: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


class Bracket:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.competitors = list(tournament.competitors.select_related("character", "member__user"))
        self.matches = list(tournament.matches.all())
        by_id = {each.pk: each for each in self.competitors}
        for match in self.matches:
            for side in ("first", "second", "winner"):
                setattr(match, side, by_id.get(getattr(match, f"{side}_id")))

    @property
    def listed(self) -> str:
        """The characters' ids in the order of signing up. Names can change, so the draw signs these."""
        return ",".join(each.character_id for each in self.competitors)

    @property
    def fingerprint(self) -> str:
        return sha256(self.listed.encode()).hexdigest()[:32]

    @property
    def rounds(self) -> list[tuple[str, list[Match]]]:
        grouped = groupby(self.matches, attrgetter("round"))
        return [(self.round_name(number), list(matches)) for number, matches in grouped]

    def round_name(self, number: int) -> str:
        named = self.tournament.is_knockout and LAST_ROUNDS.get(self.matches[-1].round - number)
        return named or f"Round {number}"

    def match(self, pk: int) -> Match:
        return next(each for each in self.matches if each.pk == pk)

    def before(self, match: Match) -> list[Match]:
        """The matches that must be decided first."""
        if self.tournament.is_knockout:
            wanted = (match.round - 1, match.place)
            return [each for each in self.matches if (each.round, each.place // 2) == wanted]
        return [each for each in self.matches if each.round < match.round and {*each.pair} & {*match.pair}]

    def after(self, match: Match) -> Match | None:
        """The match to which its winner goes."""
        wanted = (match.round + 1, match.place // 2) if self.tournament.is_knockout else None
        return next((each for each in self.matches if (each.round, each.place) == wanted), None)

    def is_still_in(self, competitor: Competitor) -> bool:
        to_play = (competitor in each.pair and not each.outcome for each in self.matches)
        in_it = self.tournament.stage == Stage.SIGN_UP or any(to_play)
        return self.tournament.is_live and in_it and not competitor.gone

    @property
    def table(self) -> list[TableRow]:
        """By points, then by the points that those who are level took from each other."""
        rows = [_row(each, self.matches) for each in self.competitors]

        def merit(row: TableRow) -> tuple[int, int]:
            level = {each.competitor for each in rows if each.points == row.points}
            between_them = [each for each in self.matches if {*each.pair} <= level]
            return row.points, _row(row.competitor, between_them).points

        merits = [merit(row) for row in rows]
        for row, own in zip(rows, merits, strict=True):
            row.place = 1 + sum(other > own for other in merits)
        return sorted(rows, key=attrgetter("place"))

    @property
    def champions(self) -> list[Competitor]:
        if self.tournament.stage != Stage.OVER:
            return []
        if self.tournament.is_knockout:
            return [winner] if (winner := self.matches[-1].winner) else []
        return [row.competitor for row in self.table if row.place == 1 and row.points]

    @property
    def summary(self) -> str:
        if champions := self.champions:
            return f"Won by {some_of([str(each) for each in champions])}"
        if self.tournament.stage == Stage.RUNNING:
            return f"{self.round_name(next(each.round for each in self.matches if not each.outcome))} to play"
        return self.tournament.get_stage_display()

    def note_on(self, match: Match) -> str:
        if match.outcome == MatchOutcome.RULED:
            return "Drawn by a ruling" if match.is_drawn else "By a ruling"
        if match.outcome == MatchOutcome.FOUGHT:
            return "Drawn" if match.is_drawn else "Fought"
        if match.outcome:
            return match.outcome.capitalize() if match.winner else "Not played"
        return match.problem or ("Under way" if match.battle_id else "")


def _row(competitor: Competitor, matches: list[Match]) -> TableRow:
    played = [each for each in matches if each.outcome and competitor in each.pair]
    won, drawn = sum(each.winner == competitor for each in played), sum(each.is_drawn for each in played)
    return TableRow(competitor, won, drawn, len(played) - won - drawn)
