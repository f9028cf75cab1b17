"""A battle: its terms, and its current state as a cache of its log."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from characters.models import Character
from pbpsite.accounts.models import User
from pbpsite.communities.ids import ID_LENGTH, new_id
from pbpsite.communities.models import Community, Member, PlaysByRules
from pbpsite.rules.battle import sides, stored
from pbpsite.rules.battle.state import AnyState
from pbpsite.rules.commands import Entrant
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Fields
from pbpsite.rules.inputs.summaries import in_words, labelled
from pbpsite.rules.joining import entrants
from pbpsite.rules.numbers import count
from pbpsite.rules.problems import Refusal
from pbpsite.web import withholdable

TITLE_LENGTH = 100


class Status(models.TextChoices):
    GATHERING = "gathering", "Gathering"
    RUNNING = "running", "Under way"
    OVER = "over", "Finished"
    CANCELLED = "cancelled", "Called off"


class AtDeadline(models.TextChoices):
    TELL = "tell", "Tell the GM"
    DEFAULT = "default", "Play the default answer"
    SKIP = "skip", "Skip them"
    FORFEIT = "forfeit", "They forfeit"


class NpcPlay(models.TextChoices):
    AUTOMATIC = "automatic", "Automatic"
    UNATTENDED = "unattended", "Automatic, with no GM present"
    PROPOSED = "proposed", "Proposed, for the GM to confirm"
    BY_HAND = "by_hand", "By hand"


class AutomaticRun(models.TextChoices):
    """How the latest run of automatic moves ended."""

    IDLE = "idle"  # at someone who has to decide
    BUSY = "busy"  # not yet: a periodic job plays the rest
    RESTING = "resting"  # after many moves with nobody watching
    HELD = "held"  # by an undo or a fault


CONSEQUENCES: dict[str, str] = {
    AtDeadline.TELL: "After that, a GM is told.",
    AtDeadline.DEFAULT: "After that, the site plays the default answer.",
    AtDeadline.SKIP: "After that, the move is skipped.",
    AtDeadline.FORFEIT: "After that, a late player forfeits.",
}


def timing_in_words(hours: int | None, at_deadline: str) -> str:
    if hours is None:
        return "No deadlines."
    allowed = count(hours, "hour") if hours % 24 else count(hours // 24, "day")
    return f"Each move is due within {allowed}. {CONSEQUENCES[at_deadline]}"


class BattleQuerySet(models.QuerySet["Battle"]):
    def live(self) -> Self:
        return self.filter(status__in=[Status.GATHERING, Status.RUNNING])

    def fought_by(self, user: User) -> Self:
        members = user.memberships.active()
        return self.filter(pk__in=members.values("seats__battle"))

    def involving(self, members: Iterable[Member]) -> Self:
        """Those in which any of these members has or had a part of any kind."""
        found = models.Q(host__in=members) | models.Q(gm__in=members)
        for part in ("seats__member", "challenges__member", "proposals__author", "entries__author"):
            found |= models.Q(pk__in=Battle.objects.filter(**{f"{part}__in": members}).values("pk"))
        return self.filter(found)

    def listed(self) -> Self:
        """The most recently active first, without the bulk that a list does not show."""
        shown = self.filter(withheld=False).exclude(status=Status.CANCELLED)
        return shown.defer("state").order_by("-active_at", "-id")

    def after(self, last: "Battle") -> Self:
        """The rest of a list that `last` was on."""
        earlier = models.Q(active_at__lt=last.active_at)
        return self.filter(earlier | models.Q(active_at=last.active_at, pk__lt=last.pk))

    @transaction.atomic
    def redraw(self) -> None:
        """After a change outside the battles that their rooms show, such as a player's name."""
        Community.objects.filter(pk__in=self.values("community")).lock()
        self.update(version=models.F("version") + 1)


class Battle(PlaysByRules):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    community = models.ForeignKey(Community, models.PROTECT, related_name="battles", db_index=False)
    title = withholdable.CharField(max_length=TITLE_LENGTH, stand_in="Withheld battle", flag="title_withheld")
    thread_url = withholdable.URLField(max_length=500, blank=True, stand_in="", flag="title_withheld")
    settings = models.JSONField()
    host = models.ForeignKey(Member, models.PROTECT, related_name="+")
    gm = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    set_by_gm = models.BooleanField(default=False)  # a player hosts it, but the NPCs and terms are a GM's
    open_to_join = models.BooleanField(default=False)
    terms_number = models.PositiveIntegerField(default=0)  # so that nobody accepts terms they have not seen
    deadline_hours = models.PositiveSmallIntegerField(null=True, blank=True)
    at_deadline = models.CharField(max_length=10, choices=AtDeadline, default=AtDeadline.TELL)
    npc_play = models.CharField(max_length=10, choices=NpcPlay, default=NpcPlay.BY_HAND)

    status = models.CharField(max_length=10, choices=Status, default=Status.GATHERING)
    # Raised by every change of any kind, so it is both the write lock and the key of every cache.
    version = models.PositiveIntegerField(default=0)
    head = models.IntegerField(default=-1)  # the last entry's number
    head_hash = models.CharField(max_length=64, blank=True)
    state = models.TextField(blank=True)
    hidden = models.JSONField(default=list)  # outlives the state, so that an undone NPC stays hidden
    open_posts = models.JSONField(default=dict)  # see policy.posting
    chain = models.CharField(max_length=10, choices=AutomaticRun, default=AutomaticRun.IDLE)
    unattended = models.PositiveIntegerField(default=0)  # entries since the last that a person chose
    summary = models.CharField(max_length=200, blank=True)
    has_open_requests = models.BooleanField(default=False)  # an open proposal or dispute
    withheld = models.BooleanField(default=False)  # by the administrator, from everyone but GMs
    title_withheld = models.BooleanField(default=False)
    active_at = models.DateTimeField(default=timezone.now)

    objects = BattleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["community", "status", "-active_at"], name="battles_by_activity"),
            models.Index(fields=["active_at"], condition=models.Q(chain="busy"), name="battles_to_play_on"),
            models.Index(
                fields=["community"], condition=models.Q(has_open_requests=True), name="battles_asking"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("battles:room", args=[self.pk])

    @property
    def started(self) -> bool:
        return self.head >= 0

    @property
    def gms(self) -> Iterable[Member]:
        """Whom to tell when it needs a GM."""
        return [self.gm] if self.gm and self.gm.is_gm else self.community.members.gms().named()

    @property
    def settings_in_force(self) -> Any:
        """Once it has begun they are part of the state, where a GM's power can change them."""
        return (
            self.read_state().settings if self.started else stored.typed(self.settings, self.system.Settings)
        )

    @property
    def settings_in_words(self) -> list[tuple[str, str]]:
        return labelled(fields_of(self.system.Settings), stored.plain(self.settings_in_force))

    @property
    def special_terms(self) -> str:
        """Where this battle departs from its community's usual rules."""
        usual = stored.plain(stored.typed(self.community.settings, self.system.Settings))
        changed = {key: value for key, value in self.settings.items() if value != usual.get(key)}
        return in_words(fields_of(self.system.Settings), changed)

    @property
    def stakes(self) -> list[str]:
        """What joining agrees to: each setting that was switched on for this battle, with its meaning."""
        fields = fields_of(self.system.Settings).items()
        chosen = (each for key, each in fields if each.per_battle and self.settings.get(key) is True)
        return [f"{each.label}. {each.help}" for each in chosen if each.help]

    @property
    def consequence(self) -> str:
        return CONSEQUENCES[self.at_deadline]

    @property
    def timing(self) -> str:
        return timing_in_words(self.deadline_hours, self.at_deadline)

    def joining_fields(self, sheet: dict[str, Any], *, npc: bool) -> Fields:
        return self.system.joining(self.settings_in_force, stored.typed(sheet, self.system.Sheet), npc=npc)

    def why_not_admit(self, character: Character) -> str:
        """Their sheet may break its rules, or its kind of fight have no place for them, as for a ship."""
        sheet = character.current.sheet
        if self.ruleset_id != character.current.ruleset_id:
            sheet = character.sheet_under(self.system, sheet)
        entrant = Entrant(name=character.name, side="A", sheet=sheet, npc=character.npc)
        try:
            entrants.enlist(self.system, self.system.State(settings=self.settings_in_force), entrant)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def fixed_sides(self, sheet: dict[str, Any]) -> Sequence[str]:
        """A battle that began under other names for its sides keeps those."""
        wanted = self.system.sides(self.settings_in_force, stored.typed(sheet, self.system.Sheet))
        present = sides.of(self.read_state()) if wanted and self.started else wanted
        return [side for side in wanted if side in present]

    def read_state(self) -> AnyState:
        state: AnyState = stored.loads(self.state, self.system.State)
        return state


NOTES_LENGTH = 10_000


class GmNotes(models.Model):
    battle = models.OneToOneField(Battle, models.PROTECT, primary_key=True, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "GM notes"

    def __str__(self) -> str:
        return f"Notes on {self.battle}"
