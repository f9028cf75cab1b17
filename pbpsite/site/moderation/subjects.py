"""What can be withheld, and which flags each one raises.

Text that stands alone is a `withholdable` field, which then reads as a stand-in. Text that is signed, hashed
or woven into a battle's state has none, so there the roll, entry, battle or sheet is withheld whole.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from battles.models import Battle, Encounter, LogEntry, Seat
from battles.rewards.models import Loot
from battles.rolls.models import Roll, RollRequest
from battles.rolls.presenters.outcome import outcome_of
from characters.models import CatalogEntry, Character, Participation, Version
from characters.purses.models import Counter, Transfer
from pbpsite.accounts.models import User
from pbpsite.appearance.models import Picture
from pbpsite.communities.models import Community, Member
from pbpsite.competitions.models import Ladder, Tournament
from pbpsite.notifications.models import Notice
from pbpsite.rules.battle import stored
from pbpsite.web.withholdable import original

Flag = tuple[QuerySet[Any], str]  # rows, and the name of the flag to raise on them


@dataclass(frozen=True)
class Subject:
    kind: str
    text: str
    path: str
    communities: Sequence[int]
    effect: str
    flags: Sequence[Flag]
    copies: str = ""  # what else carries its name, which may be innocent
    flags_of_copies: Sequence[Flag] = ()


def of_roll(roll: Roll) -> Subject:
    text, effect = outcome_of(roll).title, "Its names and words are withheld. Its numbers stay."
    return Subject("Roll", text, roll.get_absolute_url(), [roll.community_id], effect, _rolls(pk=roll.pk))


def of_request(request: RollRequest) -> Subject:
    path = request.get_absolute_url()
    flags = [
        (RollRequest.objects.filter(pk=request.pk), "withheld_by_site"),
        _notices(url=path),
        *_rolls(request=request),
    ]
    effect = "Its purpose is withheld, and so are the words of the rolls that answered it."
    return Subject("Roll request", request.purpose, path, [request.community_id], effect, flags)


def of_entry(entry: LogEntry) -> Subject:
    words, log = entry.read_words(), LogEntry.objects.filter(battle=entry.battle_id)
    text = " ".join([*(line.text for line in words.lines), words.reason])
    flags = [
        (log.filter(pk=entry.pk), "withheld"),
        *_rolls(pk=entry.roll_id),
        (entry.battle.disputes.filter(author=entry.author_id, time=entry.time), "withheld"),
        # An undo's reason is repeated on the rolls that it made void.
        (Roll.objects.filter(pk__in=log.filter(undone_by=entry.number).values("roll")), "reason_withheld"),
    ]
    effect = "Its lines, its reason and its link to a post are withheld. The battle goes on."
    return Subject("Battle entry", text, entry.get_absolute_url(), [entry.battle.community_id], effect, flags)


def of_battle(battle: Battle) -> Subject:
    effect = (
        "It leaves every list, and only its GMs can open it. Its title and the words of its "
        "rolls are withheld, and its deadlines stop."
    )
    flags = _battles([battle.pk], battle.community_id)
    return Subject("Battle", battle.title, battle.get_absolute_url(), [battle.community_id], effect, flags)


def of_encounter(encounter: Encounter) -> Subject:
    community = encounter.community_id
    opened = Battle.objects.filter(community=community, title__startswith=original(encounter, "title"))
    return Subject(
        "Encounter",
        f"{encounter.title}\n{encounter.description}",
        encounter.get_absolute_url(),
        [community],
        "Its title and description are withheld, and only its GMs can open it.",
        [(Encounter.objects.filter(pk=encounter.pk), "withheld")],
        "the titles of the battles that are named after it",
        _title(list(opened.values_list("pk", flat=True)), community),
    )


def of_character(character: Character) -> Subject:
    community = character.community_id
    battles = list(Seat.objects.filter(character=character).values_list("battle", flat=True))
    return Subject(
        "Character",
        "\n".join([character.name, character.current.description, *character.current.profile.values()]),
        character.get_absolute_url(),
        [community],
        "It is retired, its name, description, profile and portrait are withheld, and only GMs can open it.",
        [
            (Character.objects.filter(pk=character.pk), "withheld"),
            (Version.objects.filter(character=character), "withheld"),
            _pictures(original(character, "portrait")),
            _notices(url__startswith=character.get_absolute_url()),
        ],
        "its rolls, the notices that name it, and the whole of every battle that it is in",
        [
            *_rolls(character=character),
            _notices_naming(original(character, "name"), community),
            *_battles(battles, community),
        ],
    )


def of_catalog_entry(entry: CatalogEntry) -> Subject:
    name = original(entry, "name")
    seats = Seat.objects.filter(
        battle__community=entry.community_id, entrant__contains=f'{{"name":{stored.dumps(name)},"kind":'
    )
    return Subject(
        "Catalog entry",
        f"{name}\n{entry.ability.text}",
        entry.get_absolute_url(),
        [entry.community_id],
        "Its name and words are withheld, in the catalog and on every sheet. Its numbers stay.",
        [
            (CatalogEntry.objects.filter(pk=entry.pk), "withheld"),
            (entry.versions.all(), "withheld"),
            _notices(url=entry.get_absolute_url()),
        ],
        "the notices that name it, and the whole of every battle that it was taken into",
        [
            _notices_naming(name, entry.community_id),
            *_battles(list(seats.values_list("battle", flat=True)), entry.community_id),
        ],
    )


def of_community(community: Community) -> Subject:
    return Subject(
        "Community",
        f"{community.name}\n{community.description}",
        community.get_absolute_url(),
        [community.pk],
        "Its name, description and pictures are withheld, and only its members can read it. They play on.",
        [
            (Community.objects.filter(pk=community.pk), "withheld"),
            _pictures(original(community, "logo"), original(community, "banner")),
            _notices(url=community.get_absolute_url()),
        ],
        "the words of all its rolls, which were signed with its name",
        _rolls(community=community),
    )


def of_profile_labels(community: Community) -> Subject:
    text = "\n".join(field["label"] for field in community.profile_fields)
    effect = "Numbers take their place on every sheet, and the owner cannot change the fields meanwhile."
    flags = [(Community.objects.filter(pk=community.pk), "labels_withheld")]
    return Subject("Set of profile labels", text, community.get_absolute_url(), [community.pk], effect, flags)


def of_post_heading(community: Community) -> Subject:
    effect = "Posts have no heading, and the owner cannot change their style meanwhile."
    flags, path = (
        [(Community.objects.filter(pk=community.pk), "heading_withheld")],
        community.get_absolute_url(),
    )
    return Subject("Heading of posts", community.style.heading, path, [community.pk], effect, flags)


def of_ladder(ladder: Ladder) -> Subject:
    effect = "Its name is withheld, it leaves every list, and only its GMs can open it."
    flags = [(Ladder.objects.filter(pk=ladder.pk), "withheld")]
    return Subject("Ladder", ladder.name, ladder.get_absolute_url(), [ladder.community_id], effect, flags)


def of_tournament(tournament: Tournament) -> Subject:
    path, community = tournament.get_absolute_url(), tournament.community_id
    battles = Battle.objects.filter(bout__match__tournament=tournament).values_list("pk", flat=True)
    return Subject(
        "Tournament",
        f"{tournament.name}\n{tournament.description}",
        path,
        [community],
        "Its words, its picture and its battles' titles are withheld, and only its GMs can open it.",
        [
            (Tournament.objects.filter(pk=tournament.pk), "withheld"),
            _notices(url=path),
            *_title(list(battles), community),
        ],
    )


def of_transfer(transfer: Transfer) -> Subject:
    path, community = transfer.get_absolute_url(), transfer.community
    counters = Counter.objects.filter(pk__in=transfer.lines.values("counter"))
    names = counters.values_list("name", flat=True)
    return Subject(
        "Ledger entry",
        "\n".join([transfer.reason, transfer.link, *map(str, transfer.lines.in_full())]),
        path,
        [community.pk],
        "Its reason, its link and the names of its gear and loot tables are withheld. Its numbers stay.",
        [
            (Transfer.objects.filter(pk=transfer.pk), "withheld"),
            _notices(url=path),
            *_rolls(pk__in=Loot.objects.filter(reward__transfer=transfer).values("roll")),
        ],
        "the names of its counters, wherever they are shown",
        [(counters, "withheld"), *(_notices_naming(name, community.pk) for name in names)],
    )


def of_picture(picture: Picture) -> Subject:
    text, effect = f"A picture in {picture.community}", "Plain grey takes its place everywhere."
    return Subject(
        "Picture", text, picture.get_absolute_url(), [picture.community_id], effect, [_pictures(picture.pk)]
    )


def of_account(user: User) -> Subject:
    name, members = original(user, "username"), user.memberships.all()
    fellows = Member.objects.filter(community__in=members.values("community"))
    naming = Q(author__in=members) | Q(words__contains=stored.dumps(name)[1:-1])
    return Subject(
        "Account",
        name,
        "",
        [member.community_id for member in members],
        "Its name is withheld. Its owner still signs in with it, and nobody else can take it.",
        [(User.objects.filter(pk=user.pk), "withheld")],
        "the words of its rolls, and the notices, battle entries and titles that hold its name",
        [
            *_rolls(stream__member__in=members),
            _notices(user__in=fellows.values("user"), text__contains=name),
            (LogEntry.objects.filter(naming, battle__in=Battle.objects.involving(members)), "withheld"),
            *(
                flag
                for battle in Battle.objects.involving(members).filter(title__contains=name)
                for flag in _title([battle.pk], battle.community_id)
            ),
        ],
    )


def _rolls(**which: Any) -> list[Flag]:
    rolls = Roll.objects.rolled().filter(**which)
    return [(rolls, "withheld"), (rolls, "withheld_by_site")]


def _pictures(*ids: str) -> Flag:
    return Picture.objects.filter(pk__in=ids), "withheld"


def _notices(**which: Any) -> Flag:
    return Notice.objects.filter(**which), "withheld"


def _notices_naming(name: str, community: int) -> Flag:
    return _notices(user__in=Member.objects.filter(community=community).values("user"), text__contains=name)


def _battles(ids: Sequence[str], community: int) -> list[Flag]:
    return [(Battle.objects.filter(pk__in=ids), "withheld"), *_title(ids, community)]


def _title(ids: Sequence[str], community: int) -> list[Flag]:
    """A title is copied into the battle's rolls and notices, and into its characters' records."""
    participations = Participation.objects.filter(battle_id__in=ids).exclude(title="")
    versions = Version.objects.filter(character__in=participations.values("character"))
    titles = set(participations.values_list("title", flat=True))
    return [
        *((versions.filter(cause__contains=f"“{title}”"), "cause_withheld") for title in titles),
        *(_notices(url__startswith=Battle(pk=pk).get_absolute_url()) for pk in ids),
        (participations, "withheld"),
        (Battle.objects.filter(pk__in=ids), "title_withheld"),
        *_rolls(community=community, battle__in=ids),
    ]
