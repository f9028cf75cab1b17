import pytest

SIGN_IN = 302
ROLES = ["client", "outsider_client", "player_client", "gm_client", "owner_client"]


def statuses(request, method, url):
    return [getattr(request.getfixturevalue(role), method)(url).status_code for role in ROLES]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/c/arena/members/", [200, 200, 200, 200, 200]),
        ("/c/arena/members/away/", [SIGN_IN, 403, 200, 200, 200]),
        ("/c/arena/settings/discord/", [SIGN_IN, 403, 403, 403, 200]),
    ],
)
def test_each_role_reaches_its_own_pages(request, community, url, expected):
    assert statuses(request, "get", url) == expected


def test_only_staff_invite(request, community):
    assert statuses(request, "post", "/c/arena/invitations/") == [SIGN_IN, 403, 403, 302, 302]


def test_a_private_community_does_not_exist_for_outsiders(request, private_community):
    assert statuses(request, "get", "/c/arena/members/") == [SIGN_IN, 404, 200, 200, 200]


def test_its_404_does_not_name_it(private_community, outsider_client):
    assert "Arena" not in outsider_client.get("/c/arena/members/").text


def test_htmx_is_sent_to_sign_in_as_a_whole_page(client, private_community):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/c/arena/"}
    assert (
        client.get("/c/arena/members/", headers=headers)["HX-Redirect"] == "/account/sign-in/?next=/c/arena/"
    )


def test_a_visitors_post_returns_to_the_page_that_held_the_form(client, community):
    response = client.post("/c/arena/join/", headers={"Referer": "http://testserver/c/arena/members/"})
    assert client.get(response.url).context["next"] == "http://testserver/c/arena/members/"
