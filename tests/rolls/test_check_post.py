import textwrap
import time
from urllib.parse import quote

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from battles.rolls.checking import citations
from battles.rolls.presenters import snippets
from battles.rolls.presenters.outcome import outcome_of
from battles.rolls.services.streams import retire_secrets
from tests.rolls.making import make_battle_roll, make_roll, manage

CHECK = "/c/arena/roll/check/"
dialects = pytest.mark.parametrize("dialect", ["bbcode", "markdown", "plain"])


def snippet(roll, dialect="bbcode"):
    return snippets.as_text(outcome_of(roll), roll.permalink)[dialect]


@pytest.fixture
def check(gm_client):
    """For each roll cited, its flags; or "unread" if it has none and no result was found to compare."""

    def run(text):
        found = gm_client.post(CHECK, {"text": text}).context["checked"].citations
        return [list(each.flags) if each.flags or each.compared else "unread" for each in found]

    return run


@dialects
def test_honest_snippets_raise_no_flag(player, check, dialect):
    texts = ["1d20-30", "6#4d6k3", "5d10>=7", "4dF", "1d1/3", "2d6*2+1d4*3", "3d6!!r=1; d1/2", "200d6"]
    texts += [
        "5d10=7",
        "1d20+5 vs 15",
        "2d6+1 {Miss; 7: Weak hit}",
        "1d8 [fire] + 1d6 (cold)",
        "max(1d4, 1d6)",
        "4d6mi3",
    ]
    rolls = [make_roll(player, text, label="Jab [left] x = 5 *hard* @Bo_2 :)") for text in texts]
    thread = "\r\n\r\nShe leaps, with 2 + 2 = 4 feet to spare.\r\n".join(snippet(r, dialect) for r in rolls)
    assert check(thread) == [[]] * len(texts)
    assert check(textwrap.fill(thread, 50, break_long_words=False, break_on_hyphens=False)) == [[]] * len(
        texts
    )


@dialects
@pytest.mark.parametrize(
    ("true", "false", "flag"),
    [
        ("22", "25", "Altered"),
        ("22", "-22", "Altered"),
        ("22", "22.5", "Altered"),
        ("22", "22,5", "Altered"),
        ("22", "22\u200b0", "Altered"),
        ("22", "22+3", "Differs"),
        ("22", "22 25", "Differs"),
        ("17, 3", "20, 3", "Differs"),
        ("kh1+5", "kh1+2", "Differs"),
        ("Climb", "Attack", "Differs"),
    ],
)
def test_an_edited_snippet_is_flagged(player, check, dialect, true, false, flag):
    roll = make_roll(player, "1d20+5 adv Climb", [17, 3])
    assert check(snippet(roll, dialect).replace(true, false, 1)) == [[flag]]


def test_one_altered_total_among_several_is_flagged(player, check):
    roll = make_roll(player, "d20; d20+1", [3, 9])
    assert check(snippet(roll).replace("[b]3[/b]", "[b]13[/b]")) == [["Altered"]]


@dialects
def test_a_battle_post_is_compared_line_by_line(player, check, dialect):
    post = snippet(make_battle_roll(player), dialect)
    assert check(post) == [[]]
    assert check(post.replace("= 15", "= 19")) == check(post.replace("takes 7", "takes 17")) == [["Altered"]]
    assert check(post.replace("takes 7 damage", "is slain")) == [["Differs"]]


def test_a_bare_link_gives_the_true_result_and_claims_no_match(player, check, gm_client):
    roll = make_roll(player, "1d20", [4])
    assert check(f"I made it! ({roll.permalink}).") == ["unread"]
    assert "notice success" not in gm_client.post(CHECK, {"text": roll.permalink}).text
    assert check(f"[url={roll.permalink}]{roll.permalink}[/url]") == ["unread"]
    assert "1d20: 4 = 4" in gm_client.post(CHECK, {"text": roll.permalink}).text


@pytest.mark.parametrize("dialect", ["bbcode", "markdown"])
def test_a_badge_beside_its_snippet_is_one_citation(player, check, dialect):
    roll = make_roll(player)
    badge, text = snippets.as_badge(roll.permalink, dialect), snippet(roll, dialect)
    assert check(f"{badge}\n{text}") == check(f"{text}\n{badge}") == check(f"{text} {badge}") == [[]]
    assert check(f"{text}\n{text}") == check(f"{badge}\n{badge}") == [["Cited twice"]]


def test_a_void_roll_is_flagged(player, gm_client, check):
    roll = make_roll(player)
    manage(gm_client, roll, "void", reason="Out of turn")
    assert check(snippet(roll)) == [["Void"]]


def test_rolls_left_out_are_counted_for_each_member(player, rival, check, gm_client):
    first, theirs = make_roll(player), make_roll(rival)
    retire_secrets(timezone.now())
    second, _, _, last = (make_roll(player, label=label) for label in ("Run", "Jump", "Swim", "Hide"))
    thread = "\n".join(map(snippet, (first, theirs, second, last)))
    assert check(thread) == [[], [], [], ["Rolls left out"]]
    assert "made 2 rolls that are not cited" in gm_client.post(CHECK, {"text": thread}).text


def test_links_that_only_look_right_are_flagged(player, check, make_community, make_member):
    roll, elsewhere = make_roll(player), make_roll(make_member(make_community("other"), "Sly"))
    assert check(snippet(roll).replace("testserver", "testserver.example")) == [["Another site"]]
    assert check(f"[url=http://evil.example/r/{roll.code}]{roll.permalink}[/url]") == [["Another site"]]
    assert check(f"{roll.permalink[:-1]} https://reddit.com/r/rpg") == [["Unknown"]]
    assert check(snippet(elsewhere)) == [["Another community"]]


def test_too_many_links_are_refused(gm_client, monkeypatch):
    monkeypatch.setattr(citations, "MOST_LINKS", 1)
    assert "Check it in parts" in gm_client.post(CHECK, {"text": "testserver/r/a testserver/r/b"}).text


PIECES = [
    "LINK",
    "LINK.png",
    " = ",
    "9" * 5000,
    "[url=",
    "]",
    "\n",
    "&#0;",
    "&#" + "9" * 5000 + ";",
    "view roll",
]


@given(st.lists(st.text(max_size=5) | st.sampled_from(PIECES)))
def test_junk_never_crashes_the_check(player, gm_client, pieces):
    text = "".join(pieces).replace("LINK", " " + make_roll(player).permalink)
    assert gm_client.post(CHECK, {"text": text}).status_code in {200, 400}


@pytest.mark.parametrize(
    ("prose", "flag"),
    [
        ("2d6 = 11 + 30 = 41", "Differs"),
        ("2d6 = 12, so HP = 40", "Altered"),
    ],
)
def test_prose_with_more_sums_is_called_altered_only_without_the_true_total(player, check, prose, flag):
    roll = make_roll(player, "2d6", [5, 6], sides=6)
    assert check(f"{prose} {roll.permalink}") == [[flag]]


LAYOUTS = [
    "1d20+5: 17 = {total} {link}",
    "{link} 1d20+5: 17 = {total}",
    "[url={link}]Climb[/url]: 1d20+5 [b]{total}[/b]",
    "Climb 1d20+5 → {total} {link}",
    "d20 + 5 -> [17] + 5 => {total} ({link})",
    "Climb 1d20+5: 17 = {total}\n\n{link}",
    "{link}\nClimb: 1d20+5 (17) = {total}",
    "1d20+5: 17\nTotal: {total}\n{link}",
    "1d20+5: 17 {link}\nTotal: {total}",
    "1d20+5 to hit = {total} {link}",
    "1d20+5 vs DC 15: {total} {link}",
    "Climb: {total} {link}",
    "[url={link}]{total}[/url]",
    "1d20+5: 17 — {total} {link}",
    "1d20+5: 17 gives {total} {link}",
    "Ash scrambles up: 1d20+5: 17 = {total} >= 15, a hit {link}\nTotal: 3 goblins down",
    "{link} → {total}",
    "17 + 5 = {total} {link}",
    "I got {total}! {link}",
    "[iurl={link}]1d20+5 = {total}[/iurl]",
    '<p><b>Climb</b> 1d20+5: 17 = <b>{total}</b> - <a class="x" href="{link}">view&nbsp;roll</a></p>',
    "| Climb | 1d20+5 | {total} | {link} |",
    "Climb 1d20+5: 17 = {total} vs DC = 15 {link}",
    "Climb 1d20+5: 17 = {total} (success!) - view roll: {link}",
    "HP: 40 - 7 = 33. Climb 1d20+5: 17 = {total} - view roll: {link} HP: 33 - 2 = 31",
    "Her 1d8 axe is heavy. HP: 40 - 7 = 33\nClimb 1d20+5: 17 = {total}, so HP = 40 {link}\n40 - 7 = 33",
]


def test_in_any_layout_a_true_total_is_clear_and_an_edited_one_is_flagged(player, rival, gm_client):
    ours, theirs = make_roll(player, "1d20+5 Climb", [17]), make_roll(rival, "1d20+5 Climb", [17])

    def verdict(layout, *totals):
        posts = (
            layout.format(total=t, link=r.permalink) for t, r in zip(totals, (ours, theirs), strict=False)
        )
        checked = gm_client.post(CHECK, {"text": "\n".join(posts)}).context["checked"]
        return "clear" if checked.all_clear else [list(each.flags) for each in checked.citations]

    expected = ["clear", "clear", [["Altered"]], [["Altered"], []], [[], ["Altered"]]]
    found = {
        layout: [verdict(layout, *totals) for totals in ((22,), (22, 22), (25,), (25, 22), (22, 25))]
        for layout in LAYOUTS
    }
    assert {layout: verdicts for layout, verdicts in found.items() if verdicts != expected} == {}


def test_a_result_without_a_link_is_never_all_clear(player, gm_client):
    page = gm_client.post(CHECK, {"text": f"{snippet(make_roll(player))}\nDamage 2d6+3: 6, 6 = 15"}).text
    assert "1 result has no link" in page
    assert "notice success" not in page


def test_an_edited_outcome_or_name_is_flagged(player, check):
    post = snippet(make_roll(player, "1d20 vs 15 Climb", [3]))
    assert check(post.replace("failure", "success")) == check(post.replace("vs 15", "vs 2")) == [["Altered"]]
    assert check(post.replace("Ash", "Birch")) == [["Differs"]]


@pytest.mark.parametrize(
    "quoted",
    ['[quote="Ash" post_id=4][quote]Hm[/quote]{}[/quote]', "> {}", "<blockquote>{}</blockquote><a href=/>"],
)
def test_a_quotation_is_no_second_use_but_is_still_compared(player, check, quoted):
    post = snippet(make_roll(player, "1d20+5", [17]))
    assert check(f"{post}\n{quoted.format(post)}\nNice roll.") == [[]]
    assert check(f"{post}\n{quoted.format(post.replace(']22[', ']25['))}") == [["Altered"]]


def test_a_roll_is_found_under_the_sites_former_address(player, check, settings):
    post = snippet(make_roll(player))
    settings.SITE_URL = "https://dice.example"
    assert check(post) == [[]]


def test_a_forums_redirect_is_seen_through(player, check):
    roll = make_roll(player, "1d20", [4])
    assert check(f"[url=https://forum.example/go?to={quote(roll.permalink, safe='')}]1d20 = 4[/url]") == [[]]


def test_citing_the_best_of_five_tries_shows_all_five(player, check, gm_client):
    tries = [make_roll(player, "1d20+50 Pick the lock", [face]) for face in (2, 4, 19, 6, 8)]
    assert check(snippet(tries[2])) == [["Other tries"]]
    page = gm_client.post(CHECK, {"text": snippet(tries[2])}).text
    for roll, total in zip(tries, (52, 54, 69, 56, 58), strict=True):
        assert f'"/r/{roll.code}">1d20+50 = {total}<' in page
    assert check("\n".join(map(snippet, tries))) == [[]] * 5


def test_a_battles_lines_are_found_in_another_layout(player, check):
    link = make_battle_roll(player).permalink
    post = f"{link}\n[*]Ash strikes at Bo.\nd20 12 + 3 → 15[*]Bo takes 7 damage.\n20 - 7 → 13 HP"
    assert check(post) == check(f"Ash strikes at Bo. Bo takes 7 damage. {link}") == [[]]
    assert check(post.replace("→ 15", "→ 19")) == [["Altered"]]


def test_an_edited_line_is_flagged_though_the_next_move_has_the_true_one(player, check):
    first, second = (snippet(make_battle_roll(player)) for _ in range(2))
    assert check(f"{first}\n{second.replace('takes 7', 'takes 17')}") == [[], ["Altered"]]


@pytest.mark.parametrize(
    "piece", ["= ", "d1 ", "1=", " ,", "{", "[quote]", "<a ", "1", "\n", "vs ", "total "]
)
def test_a_long_run_of_one_thing_is_checked_quickly(player, gm, piece):
    link = make_roll(player).permalink
    start = time.process_time()
    citations.check_post(f"{link} d1 = {piece * 50_000} {link}", gm)
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("dice", "true", "forged"), [("1d20+1d4", "+", "-"), ("(2d6+3)*2", "×", "+"), ("1d20*2", "×", "/")]
)
def test_a_changed_sign_is_flagged_though_every_figure_is_right(player, check, dice, true, forged):
    text = snippet(make_roll(player, dice))
    assert check(text.replace(true, forged, 1)) == [["Differs"]]


def test_a_long_list_shortens_mild_flags_but_drops_none(player, gm_client, monkeypatch):
    monkeypatch.setattr(citations, "MOST_IN_FULL", 0)
    first, _, second = (make_roll(player, label=label) for label in ("Climb", "Swim", "Hide"))
    made_up = first.permalink.replace(first.code, "A" * 16)

    page = gm_client.post(CHECK, {"text": "\n\n".join([snippet(first), snippet(second), made_up])})

    assert [code for code, *_ in page.context["checked"].in_brief] == [second.code]
    assert "1 roll that is not cited here" in page.content.decode()
    assert "No roll here has this address" in page.content.decode()
