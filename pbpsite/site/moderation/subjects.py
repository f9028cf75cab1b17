"""What can be withheld, and which stored values each one covers.

Text that stands alone is replaced where it is stored. Text that is signed, hashed or woven into a battle's
state cannot be, so there a flag is set, and the roll, entry, battle or sheet is withheld whole.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from msgspec import structs

from battles.models import Battle, LogEntry, Seat
from battles.rolls.models import Roll, RollRequest
from battles.rolls.presenters.outcome import outcome_of
from characters.models import CatalogEntry, Character, Participation, Version
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Member
from pbpsite.notifications.models import Notice
from pbpsite.rules.battle import stored

NOTICE = "Withheld by the site's administrator."

Swap = tuple[QuerySet[Any], dict[str, Any]]  # rows, and the values that they take


@dataclass(frozen=True)
class Subject:
    kind: str
    text: str
    path: str
    communities: Sequence[int]
    effect: str
    swaps: Sequence[Swap]
    copies: str = ""  # what else carries its name, which may be innocent
    swaps_of_copies: Sequence[Swap] = ()


def of_roll(roll: Roll) -> Subject:
    text, effect = outcome_of(roll).title, "Its names and words are withheld. Its numbers stay."
    return Subject("Roll", text, roll.get_absolute_url(), [roll.community_id], effect, [_rolls(pk=roll.pk)])


def of_request(request: RollRequest) -> Subject:
    path = request.get_absolute_url()
    swaps = [
        (RollRequest.objects.filter(pk=request.pk), {"purpose": NOTICE}),
        _notices(url=path),
        _rolls(request=request),
    ]
    effect = "Its purpose is withheld, and so are the words of the rolls that answered it."
    return Subject("Roll request", request.purpose, path, [request.community_id], effect, swaps)


def of_entry(entry: LogEntry) -> Subject:
    words, log = entry.read_words(), LogEntry.objects.filter(battle=entry.battle_id)
    text = " ".join([*(line.text for line in words.lines), words.reason])
    swaps = [
        (log.filter(pk=entry.pk), {"withheld": True, "forum_url": ""}),
        _rolls(pk=entry.roll_id),
        (entry.battle.disputes.filter(author=entry.author_id, time=entry.time), {"reason": NOTICE}),
        # An undo's reason is repeated on the rolls that it made void.
        (
            Roll.objects.filter(pk__in=log.filter(undone_by=entry.number).values("roll")),
            {"void_reason": NOTICE},
        ),
    ]
    effect = "Its lines, its reason and its link to a post are withheld. The battle goes on."
    return Subject("Battle entry", text, entry.get_absolute_url(), [entry.battle.community_id], effect, swaps)


def of_battle(battle: Battle) -> Subject:
    effect = (
        "It leaves every list, and only its GMs can open it. Its title and the words of its "
        "rolls are withheld, and its deadlines stop."
    )
    swaps = _battles([battle.pk], battle.community_id)
    return Subject("Battle", battle.title, battle.get_absolute_url(), [battle.community_id], effect, swaps)


def of_character(character: Character) -> Subject:
    name, community = "Withheld character", character.community_id
    battles = list(Seat.objects.filter(character=character).values_list("battle", flat=True))
    return Subject(
        "Character",
        f"{character.name}\n{character.current.description}",
        character.get_absolute_url(),
        [community],
        "It is retired, its name and description are withheld, and only its GMs can open it.",
        [
            (Character.objects.filter(pk=character.pk), {"name": name, "withheld": True, "retired": True}),
            (Version.objects.filter(character=character), {"name": name, "description": NOTICE}),
            _notices(url__startswith=character.get_absolute_url()),
        ],
        "its rolls, and the whole of every battle that it is in",
        [_rolls(character=character), *_battles(battles, community)],
    )


def of_catalog_entry(entry: CatalogEntry) -> Subject:
    blank = structs.replace(
        entry.ability,
        name=f"Withheld entry {entry.pk[:6]}",  # names are unique on a sheet and in a battle
        text=NOTICE,
        over_time=[structs.replace(block, name="") for block in entry.ability.over_time],
        cures=[structs.replace(block, effect=block.effect and "Withheld") for block in entry.ability.cures],
    )
    seats = Seat.objects.filter(
        battle__community=entry.community_id, entrant__contains=f'{{"name":{stored.dumps(entry.name)},"kind":'
    )
    return Subject(
        "Catalog entry",
        f"{entry.name}\n{entry.ability.text}",
        entry.get_absolute_url(),
        [entry.community_id],
        "Its name and words are withheld, in the catalog and on every sheet. Its numbers stay.",
        [
            (
                CatalogEntry.objects.filter(pk=entry.pk),
                {"name": blank.name, "definition": stored.plain(blank)},
            ),
            (entry.versions.all(), {"definition": stored.plain(blank)}),
            _notices(url=entry.get_absolute_url()),
        ],
        "the whole of every battle that it was taken into",
        _battles(list(seats.values_list("battle", flat=True)), entry.community_id),
    )


def of_community(community: Community) -> Subject:
    blank = {"name": "Withheld community", "description": NOTICE, "public": False}
    return Subject(
        "Community",
        f"{community.name}\n{community.description}",
        community.get_absolute_url(),
        [community.pk],
        "Its name and description are withheld, and it becomes private. Its members play on.",
        [(Community.objects.filter(pk=community.pk), blank), _notices(url=community.get_absolute_url())],
        "the words of all its rolls, which were signed with its name",
        [_rolls(community=community)],
    )


def of_account(user: User) -> Subject:
    members = user.memberships.all()
    fellows = Member.objects.filter(community__in=members.values("community"))
    naming = Q(author__in=members) | Q(words__contains=stored.dumps(user.username)[1:-1])
    # Sign-up turns a no-break space into a plain one, so nobody can have taken this name.
    name = f"Withheld\N{NO-BREAK SPACE}name {user.pk}"
    return Subject(
        "Account",
        user.username,
        "",
        [member.community_id for member in members],
        "Its name is withheld. Its owner still signs in with it, and nobody else can take it.",
        [(User.objects.filter(pk=user.pk), {"username": name})],
        "the words of its rolls, and the notices, battle entries and titles that hold its name",
        [
            _rolls(stream__member__in=members),
            _notices(user__in=fellows.values("user"), text__contains=user.username),
            (
                LogEntry.objects.filter(naming, battle__in=Battle.objects.involving(members)),
                {"withheld": True},
            ),
            *(
                swap
                for battle in Battle.objects.involving(members).filter(title__contains=user.username)
                for swap in _title([battle.pk], battle.community_id)
            ),
        ],
    )


def _rolls(**which: Any) -> Swap:
    return Roll.objects.rolled().filter(**which), {"withheld": True, "withheld_by_site": True}


def _notices(**which: Any) -> Swap:
    return Notice.objects.filter(**which), {"text": NOTICE}


def _battles(ids: Sequence[str], community: int) -> list[Swap]:
    return [(Battle.objects.filter(pk__in=ids), {"withheld": True}), *_title(ids, community)]


def _title(ids: Sequence[str], community: int) -> list[Swap]:
    """A title is copied into the battle's rolls and notices, and into its characters' records."""
    title = {"title": "Withheld battle"}
    participations = Participation.objects.filter(battle_id__in=ids).exclude(title="")
    causes = Q(
        *(Q(cause__contains=f"“{each}”") for each in {each.title for each in participations}), _connector=Q.OR
    )
    return [
        (Version.objects.filter(causes, character__in=participations.values("character")), {"cause": NOTICE}),
        _notices(url__in=[Battle(pk=pk).get_absolute_url() for pk in ids]),
        (participations, title),
        (Battle.objects.filter(pk__in=ids), title),
        _rolls(community=community, battle__in=ids),
    ]
