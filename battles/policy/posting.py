"""Whose forum post each entry belongs to. It is decided once, as the entry is made, so each is told once.

A post is everything of one member's since someone else last had to act, with what standing orders answered.
A move left in advance starts its player's next post. A round of NPCs that play themselves is one post of the
GM's, whoever acts in between. With no GM present, their moves go in the post of whoever set them going.
"""

from typing import Any

import msgspec

from battles.models import Battle, Kind, LogEntry, Seat
from battles.policy import npcs
from battles.policy.roster import Roster
from pbpsite.rules.battle.state import AnyState, Fighter

LONGEST = 60  # entries, after which the next turn starts a new post: forums limit a post's length
_ACTS = {Kind.MOVE, Kind.ORDER, Kind.ADVANCE, Kind.AUTO, Kind.PROXY, Kind.DEADLINE}


class OpenPost(msgspec.Struct, omit_defaults=True):
    """A post that its member can still add to. It is known by the number of its first entry."""

    number: int
    turns: dict[str, int] = {}  # the latest that it tells, for each fighter
    sides: set[str] = set()  # that have had a turn in it
    unseen: bool = False  # the opening of a battle that somebody else began
    round: int | None = None  # of the NPCs whose moves it gathers

    def has_room_for(self, fighter: Fighter, number: int) -> bool:
        """Once the other side has had a turn, if only by standing order, going again is a new post."""
        again = self.turns.get(fighter.name, fighter.turns) != fighter.turns
        return not (again and (len(self.sides) > 1 or number - self.number >= LONGEST))


def open_posts(battle: Battle) -> dict[int, OpenPost]:
    """By member."""
    return msgspec.convert(battle.open_posts, dict[int, OpenPost], str_keys=True)


def place(
    entry: LogEntry, roster: Roster, before: AnyState | None, after: AnyState, cause: LogEntry | None
) -> dict[str, Any]:
    """Gives the entry its post, and returns those then open. `cause` is the last entry of the same write."""
    posts = open_posts(roster.battle)
    actor = before[entry.fighter] if before and entry.fighter else None
    taking_turn = actor if actor and before and _has_turn(roster.battle, before, actor) else None
    if poster := _set_going_by(entry, roster, actor, cause, posts):
        post = posts.setdefault(poster, OpenPost(entry.number))
    else:
        poster = _poster(entry, roster, after)
        post = _post_for(
            entry, posts.get(poster), actor and roster.seat_of(actor), taking_turn, before, cause
        )
        opens = entry.kind == Kind.START and poster != entry.author_id
        post.unseen = opens and any(each.member_id == poster for each in roster.seats)
        posts = _left_open(entry, posts, before, after) | {poster: post}
    if taking_turn:
        post.turns[taking_turn.name] = taking_turn.turns
        post.sides.add(taking_turn.side)
    entry.poster_id, entry.post = poster, post.number
    return _stored(posts)


def _set_going_by(
    entry: LogEntry, roster: Roster, actor: Fighter | None, cause: LogEntry | None, posts: dict[int, OpenPost]
) -> int | None:
    """The poster of what needs no post of its own: an order's answer, or a move with no GM present."""
    seat = actor and roster.seat_of(actor)
    unattended = entry.kind in (Kind.AUTO, Kind.ORDER) and seat and npcs.is_unattended(roster.battle, seat)
    if (entry.kind == Kind.ORDER or unattended) and cause and cause.poster_id in posts:
        return cause.poster_id
    return _latest_player(roster) if unattended and roster.players else None


def _post_for(
    entry: LogEntry,
    post: OpenPost | None,
    seat: Seat | None,
    taking_turn: Fighter | None,
    before: AnyState | None,
    cause: LogEntry | None,
) -> OpenPost:
    """The poster's open post if it goes on, or else a new one."""
    if before and seat and entry.kind in (Kind.ADVANCE, Kind.AUTO):
        if post and _goes_on(post, seat, before, cause):
            return post
        return OpenPost(entry.number, round=before.round if seat.npc else None)
    if post and (taking_turn is None or post.has_room_for(taking_turn, entry.number)):
        return post
    return OpenPost(entry.number)


def _left_open(
    entry: LogEntry, posts: dict[int, OpenPost], before: AnyState | None, after: AnyState
) -> dict[int, OpenPost]:
    """An act closes other people's posts, but for an opening that is yet to be seen and the NPCs' round."""
    if entry.kind in _ACTS or (entry.kind == Kind.POWER and before and before.turn != after.turn):
        return {
            key: post for key, post in posts.items() if post.unseen or (before and post.round == before.round)
        }
    return posts


def _stored(posts: dict[int, OpenPost]) -> dict[str, Any]:
    return dict(msgspec.to_builtins(posts, str_keys=True))


def after_copying(battle: Battle, member_id: int, post: int, rest: int | None) -> dict[str, Any]:
    """The posts still open. A copied one takes no more, but `rest` starts what it had gained since."""
    posts = open_posts(battle)
    if member_id in posts and posts[member_id].number == post:
        if rest is None:
            del posts[member_id]
        else:
            posts[member_id].number = rest
    return _stored(posts)


def _latest_player(roster: Roster) -> int:
    posters = roster.battle.entries.filter(poster__in=roster.players).values_list("poster", flat=True)
    return posters.order_by("-number").first() or roster.players[0].pk


def _has_turn(battle: Battle, state: AnyState, fighter: Fighter) -> bool:
    """Where several act at once, the state names nobody's turn."""
    return state.turn == fighter.name if state.turn else battle.system.may_move(state, fighter)


def _goes_on(post: OpenPost, seat: Seat, state: AnyState, cause: LogEntry | None) -> bool:
    """Whether a move made in its poster's absence belongs in this post, which they may have copied."""
    fighter = state[seat.name]
    if not post.has_room_for(fighter, post.number + LONGEST):
        return False
    if post.round is not None:
        return seat.npc and post.round == state.round
    unbroken = cause is not None and cause.post == post.number
    return post.unseen or (unbroken and (seat.npc or seat.name in post.turns))


def gathers_npcs(roster: Roster, state: AnyState, entry: LogEntry) -> bool:
    """Whether NPCs that have yet to move in this round will be added to this entry's post."""
    post = open_posts(roster.battle).get(entry.poster_id or 0)
    if post is None or (post.number, post.round) != (entry.post, state.round) or state.winner is not None:
        return False
    return any(
        seat.npc and seat.member_id == entry.poster_id and npcs.is_seen_to(roster.battle, seat, state)
        for seat in roster.seats
        if seat.name not in post.turns and state[seat.name].standing and state[seat.name].turns < state.round
    )


def grows(roster: Roster, state: AnyState, entry: LogEntry) -> bool:
    """Whether its poster has a move to make now that will be added to this entry's post."""
    battle = roster.battle
    post = open_posts(battle).get(entry.poster_id or 0)
    if post is None or post.number != entry.post:
        return False
    awaited = ((state[name], roster.seat_of(state[name])) for name in state.waiting)
    return any(
        seat and seat.member_id == entry.poster_id and post.has_room_for(fighter, battle.head + 1)
        for fighter, seat in awaited
    )


def _poster(entry: LogEntry, roster: Roster, state: AnyState) -> int:
    battle = roster.battle
    if entry.kind == Kind.START and entry.author_id is None:  # the site began it, so whoever moves first
        first = (roster.seat_of(state[name]) for name in state.waiting)
        return next(filter(None, first), roster.seats[0]).member_id
    if entry.kind == Kind.START and roster.may_propose(battle.host):
        return battle.host_id  # who has the thread to open
    seat = roster.seat_of(state[entry.fighter]) if entry.fighter else None
    return entry.author_id or (seat.member_id if seat else battle.host_id)
