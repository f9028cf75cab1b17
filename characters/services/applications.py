"""Applying for the next level, and a GM's answer."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction

from characters import levels
from characters.levels import Step
from characters.models import Application, Character, Participation, Status
from characters.services import reviews, versions
from characters.services.stale import Stale
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Invalid, Problem, Refusal


def step_to_apply_for(character: Character) -> Step:
    if character.retired or character.is_dead:
        raise Refusal(f"{character} is {'retired' if character.retired else 'dead'}.")
    step = None if character.npc else levels.next_step(character.system, character.current.sheet)
    if step is None:
        raise Refusal(f"There is no further level for {character} to apply for.")
    if character.approved is None or step.reached_by == "approval":
        raise Refusal(f"{character} needs an approved sheet first.")
    return step


def trial_problems(
    character: Character, step: Step, story: str, trial: Participation | None
) -> list[Problem]:
    if not step.is_trial:
        return []
    problems, least = [], max(1, character.community.min_story_words)
    if (words := len(story.split())) < least:
        problems.append(Problem(("story",), f"The story has {words:,} of the {least:,} words that it needs."))
    if (
        trial is None
        or not character.participations.against_npc_of(step.level - 1).filter(pk=trial.pk).exists()
    ):
        needed = f"a finished battle against a level {step.level - 1} NPC run by a GM"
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
    if character.applications.filter(status=Status.WAITING).exists():
        raise Refusal(f"{character} already has an application waiting for a GM.")
    if problems := trial_problems(character, step, story, trial):
        raise Invalid(problems)
    application = character.applications.create(
        status=Status.WAITING,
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
def decide(application: Application, gm: Member, status: Status, now: datetime, *, comment: str = "") -> None:
    character = _waiting(application)
    if status == Status.APPROVED:
        _grant(character, application, gm, now)
    application.decide(status, gm, now, comment)
    application.save()
    subject = f"{character}'s application for level {application.level}"
    reviews.tell_decision(application, gm, subject, application.get_absolute_url())


@transaction.atomic
def withdraw(application: Application) -> None:
    _waiting(application)
    application.status = Status.WITHDRAWN
    application.save(update_fields=["status"])


def _waiting(application: Application) -> Character:
    character = application.character
    character.lock()
    application.refresh_from_db()
    if not application.is_waiting:
        raise Stale("That application is no longer waiting.")
    return character


def _grant(character: Character, application: Application, gm: Member, now: datetime) -> None:
    step = step_to_apply_for(character)
    if step.level != application.level:
        raise Refusal(f"{character}'s next level is now {step.level}, not {application.level}.")
    if step.is_trial and not (application.trial and application.trial.finished_at):
        raise Refusal("The ending of the trial battle has been undone. It must finish first.")
    versions.amend(
        character,
        lambda old: replace(old, sheet=levels.at_level(character.system, old.sheet, step.level)),
        f"Reached {step}",
        gm,
        now,
    )
