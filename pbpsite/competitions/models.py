"""Ladders with their ratings, and tournaments with their matches."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.models import AtDeadline, Battle
from battles.models.battle import timing_in_words
from battles.rolls.models import Roll
from characters.models import BattleResult, Character
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member
from pbpsite.web import withholdable

NAME_LENGTH = 40  # it begins each of a tournament's battles' titles
FIRST_RATING = 1000


class Competition(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    community = models.ForeignKey(Community, models.PROTECT, related_name="%(class)ss")
    name = withholdable.CharField(max_length=NAME_LENGTH, stand_in="Withheld")
    withheld = models.BooleanField(default=False)  # by the administrator, from everyone but GMs
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.name


class Ladder(Competition):
    closed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("competitions:ladder", args=[self.pk])


class Rating(models.Model):
    """The sum of a character's scores on one ladder, so that its page reads no battles."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="ratings")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    points = models.IntegerField(default=FIRST_RATING)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)  # forfeits too

    class Meta:
        ordering = ["-points", "-won", "pk"]
        constraints = [models.UniqueConstraint(fields=["ladder", "character"], name="one_rating_each")]
        indexes = [models.Index(fields=["ladder", "-points", "-won", "id"], name="standings")]

    def __str__(self) -> str:
        return f"{self.character}: {self.points}"

    def count(self, score: "Score", times: int) -> None:
        self.points += times * score.points
        self.won += times * (score.result == BattleResult.WON)
        self.drawn += times * (score.result == BattleResult.DRAW)
        self.lost += times * (score.result in (BattleResult.LOST, BattleResult.FORFEITED))


class Score(models.Model):
    """What one battle did to one rating, kept so that an undo gives back exactly that."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="scores")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="scores")
    result = models.CharField(max_length=10, choices=BattleResult)
    points = models.SmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "battle"], name="one_score_a_battle")]

    def __str__(self) -> str:
        return f"{self.points:+}"


class Format(models.TextChoices):
    KNOCKOUT = "knockout", "Knockout"
    ROUND_ROBIN = "round_robin", "Round robin"


MOST_COMPETITORS: dict[str, int] = {Format.KNOCKOUT: 32, Format.ROUND_ROBIN: 12}


class Stage(models.TextChoices):
    SIGN_UP = "sign_up", "Signing up"
    RUNNING = "running", "Under way"
    OVER = "over", "Finished"
    CANCELLED = "cancelled", "Called off"


class Tournament(Competition):
    organiser = models.ForeignKey(Member, models.PROTECT, related_name="+")
    description = withholdable.TextField(blank=True)
    format = models.CharField(max_length=12, choices=Format)
    deadline_hours = models.PositiveSmallIntegerField(null=True, blank=True)
    at_deadline = models.CharField(max_length=10, choices=AtDeadline, default=AtDeadline.TELL)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.SIGN_UP)
    draw = models.OneToOneField(Roll, models.PROTECT, null=True, blank=True, related_name="+")
    # Opens the picture while the community is private, until it is revoked or its maker leaves.
    link_code = models.CharField(max_length=ID_LENGTH, blank=True)
    link_maker = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("competitions:tournament", args=[self.pk])

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def places(self) -> int:
        return MOST_COMPETITORS[self.format]

    @property
    def timing(self) -> str:
        return timing_in_words(self.deadline_hours, self.at_deadline)

    @property
    def gms(self) -> list[Member]:
        """Whom to tell when it needs a GM."""
        impartial = self.organiser.is_gm and not self.competitors.filter(member=self.organiser).exists()
        return [self.organiser] if impartial else list(self.community.members.gms().named())


class Competitor(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="competitors")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField(null=True, blank=True)  # in the draw
    gone = models.CharField(max_length=30, blank=True)  # why they play no more, such as "withdrew"

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "member"], name="one_place_each")]

    def __str__(self) -> str:
        return self.character.name


class MatchOutcome(models.TextChoices):
    FOUGHT = "fought"
    BYE = "bye"
    WALKOVER = "walkover"
    RULED = "ruled"


class Match(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField()  # from 1
    place = models.PositiveSmallIntegerField()  # in its round, from 0
    first = models.ForeignKey(Competitor, models.PROTECT, null=True, blank=True, related_name="+")
    second = models.ForeignKey(Competitor, models.PROTECT, null=True, blank=True, related_name="+")
    battle = models.OneToOneField(Battle, models.PROTECT, null=True, blank=True, related_name="+")
    outcome = models.CharField(max_length=10, choices=MatchOutcome, blank=True)  # blank until it is decided
    winner = models.ForeignKey(Competitor, models.PROTECT, null=True, blank=True, related_name="+")
    problem = models.CharField(max_length=100, blank=True)  # why it waits for a ruling

    class Meta:
        ordering = ["round", "place"]
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "place"], name="one_match")]

    def __str__(self) -> str:
        return " against ".join(map(str, self.pair))

    @property
    def pair(self) -> list[Competitor]:
        return [each for each in (self.first, self.second) if each]

    @property
    def is_drawn(self) -> bool:
        return self.outcome in (MatchOutcome.FOUGHT, MatchOutcome.RULED) and self.winner_id is None


class Bout(models.Model):
    """A battle that was opened for a match. A replay is another."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="bouts")
    battle = models.OneToOneField(Battle, models.PROTECT, related_name="bout")
    void = models.BooleanField(default=False)  # what led to it was taken back before anyone had moved

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.battle)


class Ruling(models.Model):
    """Never deleted, even when a later one or an undo overtakes it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rulings")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    winner = models.ForeignKey(Competitor, models.PROTECT, null=True, blank=True, related_name="+")
    replay = models.BooleanField(default=False)
    reason = models.TextField()
    time = models.DateTimeField()

    def __str__(self) -> str:
        return "A replay" if self.replay else f"A win for {self.winner}" if self.winner else "A draw"
