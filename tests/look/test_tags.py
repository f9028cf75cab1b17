from datetime import datetime, timedelta, timezone
from fractions import Fraction

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string


def drawn(source, **context):
    return Template("{% load look %}" + source).render(Context(context))


def test_a_dropped_die_says_so_in_words():
    assert 'aria-label="d20: 3, dropped"' in drawn("{% die 20 3 dropped=True %}")


@pytest.mark.parametrize(
    "source",
    [
        "{% die x x %}",
        "{% pool x 1 2 x %}",
        "{% chip x x x %}",
        "{% copy_line x x %}",
        "{% copy_box texts %}",
    ],
)
def test_users_text_stays_text(source):
    text = '"></textarea><script>'
    assert "<script>" not in drawn(source, x=text, texts={"plain": text})


@pytest.mark.parametrize(("value", "maximum", "share"), [(10, 40, 25), (0, 0, 0), ("2.5", Fraction(5), 50)])
def test_a_pool_is_filled_to_its_share(value, maximum, share):
    assert f'value="{share}"' in drawn('{% pool "HP" value maximum %}', value=value, maximum=maximum)


def test_a_time_is_given_in_utc():
    moment = datetime(2030, 3, 1, 1, 5, tzinfo=timezone(timedelta(hours=2)))
    expected = '<time datetime="2030-02-28T23:05:00Z">28 Feb 2030, 23:05 UTC</time>'
    assert drawn("{% when moment %}", moment=moment) == expected


def test_the_communitys_dialect_is_on_the_main_copy_button():
    html = drawn('{% copy_box texts "markdown" %}', texts={"bbcode": "[b]x[/b]", "markdown": "**x**"})
    assert html.index('data-copy="copy-markdown"') < html.index('data-copy="copy-bbcode"')


def test_only_an_owner_has_the_settings_tab(owner_client, gm_client):
    assert ">Settings</a>" in owner_client.get("/c/arena/members/").text
    page = gm_client.get("/c/arena/members/").text
    assert ">Settings</a>" not in page
    assert 'aria-current="page">Members</a>' in page


@pytest.mark.parametrize("name", ["400", "403_csrf", "500"])
def test_pages_for_failures_need_no_request_and_no_database(name):
    assert "Go to the front page" in render_to_string(f"{name}.html")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("/c/arena/members/", "?next=/c/arena/members/"),
        ("/account/sign-up/?next=/c/arena/", "?next=/c/arena/"),
        ("/account/sign-in/", ""),
    ],
)
def test_signing_in_leads_back_but_never_to_itself(client, community, page, query):
    assert f'class="sign-in" href="/account/sign-in/{query}"' in client.get(page).text
