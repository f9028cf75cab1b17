"""Addresses of accounts and communities."""

from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from pbpsite.communities.models import Standing
from pbpsite.communities.views import account, administration, community, entrance, members, recovery

accounts = [
    path("", account.overview, name="settings"),
    path("notices/", account.notices, name="notices"),
    path("password/", account.password, name="password"),
    path("email/", account.email, name="email"),
    path("close/", account.close, name="close"),
    path("sign-in/", entrance.SignIn.as_view(), name="sign_in"),
    path("sign-up/", entrance.sign_up, name="sign_up"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("setup/<token>/", entrance.setup, name="setup"),
    path("forgotten/", recovery.forgotten_password, name="forgotten_password"),
    path("reset/<uidb64>/<token>/", recovery.ResetPassword.as_view(), name="reset_password"),
    path("confirm/<token>/", recovery.confirm_email, name="confirm_email"),
    path("unsubscribe/<token>/", recovery.unsubscribe, name="unsubscribe"),
    path("administration/", administration.page, name="administration"),
]

in_a_community = [
    path("settings/", community.settings, name="settings"),
    path("settings/discord/", community.discord, name="discord"),
    path("join/", members.join, name="join"),
    path("members/", members.listing, name="members"),
    path("members/away/", members.away, name="away"),
    path("members/leave/", members.leave, name="leave"),
    path("members/<int:pk>/", members.manage, name="member"),
    path("members/<int:pk>/remove/", members.expel, {"standing": Standing.REMOVED}, name="remove"),
    path("members/<int:pk>/ban/", members.expel, {"standing": Standing.BANNED}, name="ban"),
    path("members/<int:pk>/lift-ban/", members.lift_ban, name="lift_ban"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<code>/revoke/", members.revoke, name="revoke"),
]

communities: list[URLPattern | URLResolver] = [
    path("c/new/", community.new, name="new"),
    path("c/<slug:slug>/", include(in_a_community)),
    path("join/<code>", entrance.invitation, name="invitation"),
]

urlpatterns = [
    path("account/", include((accounts, "accounts"))),
    path("", include((communities, "communities"))),
]
