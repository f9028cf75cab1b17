import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

JUNK = st.text(max_size=30) | st.sampled_from(
    ["\0", "9" * 5000, "-1", "٣", "²", "9999-12-31", "a@b.org", "ß" * 40]
)
FORMS = {
    "/account/sign-up/": "username password email next",
    "/account/sign-in/": "username password next",
    "/account/forgotten/": "email",
}
OWNERS_FORMS = {
    "/account/email/": "email wants_email password",
    "/account/password/": "password new_password",
    "/c/new/?system=ezarion": "name slug description dialect visibility",
    "/c/arena/settings/": "name description level_questions min_story_words",
    "/c/arena/settings/discord/": "url",
    "/c/arena/members/away/": "away_from away_until",
    "/c/arena/invitations/": "lifetime",
}


@pytest.mark.parametrize("url", FORMS | OWNERS_FORMS)
@settings(max_examples=12)
@given(data=st.data())
def test_junk_in_a_form_is_never_a_server_error(client, owner_client, url, data):
    client.logout()
    values = {name: data.draw(JUNK) for name in (FORMS | OWNERS_FORMS)[url].split()}
    assert (client if url in FORMS else owner_client).post(url, values).status_code in {200, 302, 429}


@pytest.mark.parametrize("junk", ["9" * 30, "²", "%ff", "%ed%a0%80"])
@pytest.mark.parametrize(
    "url",
    [
        "/account/notices/?after={}",
        "/c/arena/members/?after={}",
        "/c/arena/members/{}/",
        "/join/{}",
        "/account/reset/{0}/{0}/",
        "/account/confirm/{0}:{0}:{0}/",
    ],
)
def test_junk_in_an_address_is_never_a_server_error(owner_client, url, junk):
    assert owner_client.get(url.format(junk)).status_code in {200, 404}
