from pbpsite.accounts.models import User
from pbpsite.accounts.signals import account_closed
from pbpsite.communities.models import Member, Standing
from pbpsite.communities.signals import member_departed
from pbpsite.notifications.services.notices import notify
from tests.communities.pages import errors
from tests.conftest import PASSWORD


def close(client, password=PASSWORD):
    return client.post("/account/close/", {"password": password})


def test_the_account_is_forgotten_but_its_membership_row_stays(owner, subscriber, player_client, client_for):
    phone = client_for(subscriber)
    notify([subscriber], "Your turn.", "/")
    close(player_client)
    member = Member.objects.get(user=subscriber)
    assert (member.name, member.user.email) == (f"Former member {subscriber.pk}", "")
    assert member.standing == Standing.LEFT
    assert not member.user.notices.exists()
    assert not member.user.deliveries.exists()
    assert phone.get("/account/").status_code == 302
    assert not phone.login(username=member.name, password=PASSWORD)


def test_the_other_apps_are_told(player, player_client):
    heard = []

    def listen(sender, signal, now, **subject):
        heard.append(subject)

    member_departed.connect(listen)
    account_closed.connect(listen)
    close(player_client)
    assert heard == [{"member": player}, {"user": player.user}]


def test_it_takes_the_password(player_client):
    assert "password" in errors(close(player_client, "guess"))


def test_an_only_owner_must_hand_over_first(owner_client, player):
    assert "Make someone else an owner" in errors(close(owner_client))["__all__"]
    assert Member.objects.owners().get().name == "Olive"


def test_an_owner_who_is_alone_may_go_and_nobody_joins_after(community, owner_client):
    community.open_to_join = True
    community.save()
    assert close(owner_client).status_code == 302
    community.refresh_from_db()
    assert not community.anyone_can_join


def test_the_only_administrator_must_hand_over_first(make_user, client_for):
    client = client_for(make_user("Ada", is_administrator=True))
    assert "only administrator" in errors(close(client))["__all__"]


def test_nobody_else_can_take_a_closed_accounts_name(player, player_client, client):
    player_client.post("/account/close/", {"password": PASSWORD})
    assert (
        "closed account" in client.post("/account/sign-up/", {"username": "ASH", "password": PASSWORD}).text
    )
    assert not User.objects.named("Ash")
