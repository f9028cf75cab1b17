"""Applying for the next level, and a GM's answer."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction

from characters import levels
from characters.levels import LevelStep
from characters.models import Application, Character, Participation, ReviewStatus
from characters.services import reviews, versions
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Invalid, Problem, Refusal

PAGE_OF_WORDS = 250


def step_to_apply_for(character: Character) -> LevelStep:
    if character.retired or character.is_dead:
        raise Refusal(f"{character} is {'retired' if character.retired else 'dead'}.")
    step = None if character.npc else levels.next_step(character.system, character.current.sheet)
    if step is None:
        raise Refusal(f"There is no further level for {character} to apply for.")
    if step.reached_by in ("experience", "gm"):
        raise Refusal(f"Level {step.level} is not reached by applying.")
    if character.approved is None or step.reached_by == "approval":
        raise Refusal(f"{character} needs an approved sheet first.")
    return step


def shortest_story(character: Character) -> int:
    """The rules ask for a page. A community may say how many words that is."""
    return character.community.min_story_words or PAGE_OF_WORDS


def _is_a_trial(character: Character, step: LevelStep, trial: Participation | None) -> bool:
    return trial is not None and character.participations.trials_for(step.level).filter(pk=trial.pk).exists()


def trial_problems(
    character: Character, step: LevelStep, story: str, trial: Participation | None
) -> list[Problem]:
    if not step.is_trial:
        return []
    problems, least = [], shortest_story(character)
    if (words := sum(any(map(str.isalnum, word)) for word in story.split())) < least:
        problems.append(Problem(("story",), f"The story has {words:,} of the {least:,} words that it needs."))
    if not _is_a_trial(character, step, trial):
        below = step.level - 1
        needed = f"a finished battle, fought at level {below}, against a level {below} NPC run by a GM"
        problems.append(Problem(("trial",), f"Level {step.level} needs {needed}."))
    return problems


@transaction.atomic
def apply(
    character: Character,
    answers: list[list[str]],
    now: datetime,
    *,
    story: str = "",
    trial: Participation | None = None,
) -> Application:
    character.lock()
    step, player = step_to_apply_for(character), character.member
    if character.applications.filter(status=ReviewStatus.WAITING).exists():
        raise Refusal(f"{character} already has an application waiting for a GM.")
    if problems := trial_problems(character, step, story, trial):
        raise Invalid(problems)
    application = character.applications.create(
        status=ReviewStatus.WAITING,
        author=player,
        written_at=now,
        level=step.level,
        answers=answers,
        story=story,
        trial=trial,
    )
    reviews.ask_gms(player, f"{player} applied for {step}, for {character}.", application.get_absolute_url())
    return application


@transaction.atomic
def decide(
    application: Application, gm: Member, status: ReviewStatus, now: datetime, *, comment: str = ""
) -> None:
    character = _reload(application, ReviewStatus.WAITING)
    if status == ReviewStatus.APPROVED:
        _grant(character, application, gm, now)
    application.decide(status, gm, now, comment)
    application.save()
    subject = f"{character}'s application for {application.aim}"
    reviews.tell_decision(application, gm, subject, application.get_absolute_url())


@transaction.atomic
def withdraw(application: Application) -> None:
    """One that was returned can be given up too, so that it stops waiting on its player."""
    _reload(application, ReviewStatus.WAITING, ReviewStatus.RETURNED)
    application.status = ReviewStatus.WITHDRAWN
    application.save(update_fields=["status"])


def _reload(application: Application, *expected: ReviewStatus) -> Character:
    character = application.character
    character.lock()
    application.refresh_from_db()
    if application.status not in expected:
        raise Refusal(f"That application is no longer waiting: it has been {application.status}.")
    return character


def _grant(character: Character, application: Application, gm: Member, now: datetime) -> None:
    step = step_to_apply_for(character)
    if step.level != application.level:
        raise Refusal(f"{character}'s next level is now {step.level}, not {application.level}.")
    if step.is_trial and not (application.trial and application.trial.finished_at):
        raise Refusal("The ending of the trial battle has been undone. It must finish first.")
    if step.is_trial and not _is_a_trial(character, step, application.trial):
        raise Refusal(
            f"That battle does not count as the trial for level {step.level}. Return the application."
        )
    versions.amend(
        character,
        lambda old: replace(old, sheet=levels.at_level(character.system, old.sheet, step.level)),
        f"Reached {step}",
        gm,
        now,
    )
