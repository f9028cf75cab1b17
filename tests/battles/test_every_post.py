"""Over random battles in every system, the posts that the room offers tell each roll and each wound once."""

import html
import re
from collections import Counter
from random import Random

import pytest
from django.utils import timezone

from battles import history
from battles.loaded import LoadedBattle
from battles.models import Kind, gm_actions
from battles.presenters.posts import post_with
from battles.rolls.services import streams
from battles.services import moves
from battles.services.automatic import chain, instructions
from battles.services.gm import powers
from battles.services.log.entry_context import EntryContext
from pbpsite.posts import escape
from pbpsite.rules import engine, systems
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice
from pbpsite.rules.practice import autoplay
from pbpsite.rules.tactics import choosing, left_moves
from tests.battles.room import stage
from tests.characters.cast import use_system

STEPS = 18
NOTE_OR_WORKING = re.compile(
    r"^\[b\](Standing order|Ruling|Automatic|Left in advance).*?\[/b\] | \[i\].*| - \[url=.*view roll.*"
)


def visible(text):
    return text.replace("\N{WORD JOINER}", "")


def offered_to(room, member):
    """The number of the member's post and its BBCode, as the room shows them."""
    page = room.get(member).text
    box = re.search(
        r'data-post="(\d+)".*?<textarea[^>]*id="post-bbcode"[^>]*>(.*?)</textarea>', page, re.DOTALL
    )
    return box and (int(box[1]), html.unescape(box[2]))


def leave_orders(room, system, chance):
    choices = {key: field for key, field in fields_of(system.Orders).items() if type(field) is Choice}
    for seat in room.battle.seats.filter(npc=False):
        orders = {key: chance.choice(list(field.options)) for key, field in choices.items()}
        instructions.set_orders(room.battle, seat.member, seat.name, orders, timezone.now())
        yield seat.member


def leave_a_move(loaded, seat, chance):
    battle = loaded.battle
    if turn := left_moves.coming_turn(battle.system, loaded.state, seat.name):
        command = choosing.choose(battle.system, turn, seat.name, seed=chance.random())
        if isinstance(command, Command):
            move, context = left_moves.LeftMove(command.do, command.args), EntryContext(seat.member)
            instructions.leave_move(battle, seat.name, move, battle.head, context, timezone.now())
            yield seat.member


def play(room, system, gm, chance, *, ahead=False):
    """Yields whoever has just done something, and would now look at their post."""
    for _ in range(STEPS):
        loaded, now = LoadedBattle(room.battle), timezone.now()
        state, head = loaded.state, loaded.battle.head
        if not state.waiting or state.needs_gm:
            return
        skips = [
            each for each in engine.offers(system, state, None) if each.key == "skip" and not each.why_not
        ]
        idle = [seat for seat in loaded.roster.seats if not (seat.npc or seat.name in state.waiting)]
        if ahead and idle and chance.random() < 0.5:
            yield from leave_a_move(loaded, chance.choice(idle), chance)
        elif skips and chance.random() < 0.15:
            command = next(autoplay.commands_for(system, state, None, skips[0], chance))
            powers.use(loaded.battle, gm_actions.Power(command), head, EntryContext(gm, reason="Late"), now)
            yield gm
        else:
            command = autoplay.next_command(system, state, chance)
            member = loaded.roster.seat_of(state[command.by]).member
            moves.act(loaded, command, head, EntryContext(member), now)
            yield member


def wounded(room):
    """Each entry that changed a pool."""
    pools = {}
    for entry, (_, state) in zip(room.entries, history.replay(room.battle, 0, room.battle.head), strict=True):
        now = {each["name"]: repr(each["pools"]) for each in state["fighters"]}
        if any(pools.get(name, text) != text for name, text in now.items()):
            yield entry
        pools = now


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("key", list(systems.MODULES))
def test_every_roll_and_every_change_of_a_pool_is_in_exactly_one_post(
    key, seed, community, gm, player, rival, monkeypatch
):
    community.system_key = key
    community.save()
    system, chance = systems.system(key), Random(seed)
    monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))
    room = stage(system.demo().battles[-seed], gm, [player, rival])
    posts = dict([offered_to(room, gm)])
    for looking in (leave_orders(room, system, chance), play(room, system, gm, chance)):
        posts |= dict(filter(None, (offered_to(room, member) for member in looking)))

    assert_each_is_told_once(room, "\n".join(posts.values()))


@pytest.mark.parametrize("npc_play", ["automatic", "unattended"])
@pytest.mark.parametrize("key", [*systems.MODULES, "skirmish", "creatures"])
def test_the_same_holds_with_automatic_npcs_and_moves_left_in_advance(
    key, npc_play, community, gm, player, rival, monkeypatch
):
    system, chance = use_system(community, key), Random(npc_play)
    monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))
    monkeypatch.setattr(chain, "CPU_SECONDS", 60)
    planned = next(each for each in system.demo().battles if any(entrant.npc for entrant in each.entrants))
    room = stage(planned, gm, [player, rival], npc_play=npc_play)
    list(play(room, system, gm, chance, ahead=True))

    assert Kind.AUTO in {entry.kind for entry in room.entries}
    firsts = [entry for entry in room.entries if entry.post == entry.number]
    assert_each_is_told_once(room, "\n".join(post_with(room.battle, entry)["bbcode"] for entry in firsts))


def assert_each_is_told_once(room, forum):
    links = Counter(re.findall(r"\[url=([^\]]+/r/\w+)\]", forum))
    assert links == Counter(entry.roll.permalink for entry in room.entries if entry.roll)
    changes = list(wounded(room))
    assert changes
    said = Counter(visible(escape(line.text)) for entry in room.entries for line in entry.read_words().lines)
    told = Counter(NOTE_OR_WORKING.sub("", line) for line in visible(forum).splitlines())
    for text in (visible(escape(line.text)) for entry in changes for line in entry.read_words().lines):
        if "incoming" not in text:  # which the closing lines repeat until it is answered
            assert (text, told[text]) == (text, said[text])
